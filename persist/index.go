package persist

import "slices"

// enter puts a run that has just finished on the tables where it is the player's best.
func (tx *Tx) enter(run Run) {
	var window []Run
	if run.averaged() {
		for earlier := range tx.History(run.Player, run.Mode) {
			if !earlier.averaged() || earlier.series != run.series {
				continue
			}
			if earlier.ID > run.ID {
				// It finished out of order, so it is part of later averages too.
				tx.reindex(run.Player)
				return
			}
			window = append(window, earlier)
			if len(window) == averageOf {
				break
			}
		}
		slices.Reverse(window)
	}
	for _, claim := range run.entries(window) {
		tx.offer(run.Player, claim)
	}
}

// reindex rebuilds all that follows from a player's runs.
func (tx *Tx) reindex(id PlayerID) {
	player, found := tx.Player(id)
	if !found {
		return
	}
	runs := tx.Runs(id)
	tx.unindex(id, runs)
	for i, run := range runs {
		runs[i] = tx.claimAttempt(run)
		if runs[i].Status != run.Status {
			tx.writeRun(runs[i], nil)
		}
	}
	if tx.Banned(player) {
		return
	}
	for _, claim := range bestEntries(runs) {
		tx.offer(id, claim)
	}
	tx.mark(inUntidy, number(id))
}

func (tx *Tx) unindex(id PlayerID, runs []Run) {
	cleared := map[Table]bool{}
	for _, run := range runs {
		for _, table := range run.tables() {
			if !cleared[table] {
				cleared[table] = true
				tx.withdraw(id, table)
			}
		}
	}
	tx.removeAll(inAttempts, number(id))
}
