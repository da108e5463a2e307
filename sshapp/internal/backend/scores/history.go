package scores

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
)

// History returns a player's latest finished runs of a mode, newest first.
func (r *Reader) History(player persist.PlayerID, mode *games.Mode, limit int) (runs []persist.Run, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		for run := range tx.History(player, mode.ID) {
			if len(runs) == limit {
				break
			}
			if run.Status.Finished() {
				runs = append(runs, run)
			}
		}
		return nil
	})
	return runs, err
}

// runsSearched bounds the search for a player's ranked runs, so that its work does not grow with the player's history.
const runsSearched = 5000

// Ranked returns a player's latest ranked runs of a mode, newest first. It looks through up to runsSearched runs.
func (r *Reader) Ranked(player persist.PlayerID, mode *games.Mode, limit int) (runs []persist.Run, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		searched := 0
		for run := range tx.History(player, mode.ID) {
			if searched++; len(runs) == limit || searched > runsSearched {
				break
			}
			if run.Status == persist.Ranked {
				runs = append(runs, run)
			}
		}
		return nil
	})
	return runs, err
}

// Replayable reports which of some ranked runs anyone may replay: their moves are kept, and they are not tries at an open daily.
func (r *Reader) Replayable(ranked []persist.Run) (map[persist.RunID]bool, error) {
	replayable := map[persist.RunID]bool{}
	return replayable, r.store.View(func(tx *persist.Tx) error {
		for _, run := range ranked {
			replayable[run.ID] = tx.HasRecord(run) && (!run.Daily || r.calendar.Closed(run.Date()))
		}
		return nil
	})
}

// MonthsTried returns the first days of the latest months in which a player has tried a daily, newest first.
func (r *Reader) MonthsTried(player persist.PlayerID, limit int) (months []date.Date, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		for day := range tx.DaysTried(player) {
			if slices.Contains(months, day.FirstOfMonth()) {
				continue
			}
			if len(months) == limit {
				break
			}
			months = append(months, day.FirstOfMonth())
		}
		return nil
	})
	return months, err
}

const archivePage = 500

// Archive calls visit with all of a player's runs, oldest first, in batches. No transaction is open during a call, so visit may be
// slow.
func (r *Reader) Archive(player persist.PlayerID, visit func([]persist.Run) error) error {
	for after := persist.RunID(0); ; {
		var page []persist.Run
		err := r.store.View(func(tx *persist.Tx) error {
			page = tx.RunsAfter(player, after, archivePage)
			return nil
		})
		if err != nil || len(page) == 0 {
			return err
		}
		if err := visit(page); err != nil {
			return err
		}
		after = page[len(page)-1].ID
	}
}

// OwnRecord returns the record of a run, to be shown to the run's own player. It returns nil if the record is no longer kept, or its
// deal is sealed (see Seal). It also returns nil for an unfinished run, whose seed would reveal the rest of the game.
func (r *Reader) OwnRecord(run persist.Run) (record *games.Record, err error) {
	if !run.Status.Finished() {
		return nil, nil
	}
	err = r.store.View(func(tx *persist.Tx) error {
		if data := tx.Record(run); data != nil {
			record = new(games.Record)
			return record.UnmarshalBinary(data)
		}
		return nil
	})
	if record != nil && r.seals.has(record.Seed) {
		return nil, err
	}
	return record, err
}

// Find looks up a player by name, and returns their id and their name as it is stored. The id is 0 if there is no such player, or the
// player is banned.
func (r *Reader) Find(name string) (id persist.PlayerID, exact string, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		if p, missing := names.Find(tx, name); missing == nil && !tx.Banned(p) {
			id, exact = p.ID, p.Name
		}
		return nil
	})
	return id, exact, err
}

// InARow reports whether runs, given oldest first, are consecutive in the way that an average requires. There must be at least one
// run.
func (r *Reader) InARow(runs []persist.Run) (consecutive bool, err error) {
	err = r.store.View(func(tx *persist.Tx) error {
		window := tx.AveragedUpTo(runs[len(runs)-1])
		consecutive = slices.EqualFunc(window[max(0, len(window)-len(runs)):], runs, func(a, b persist.Run) bool { return a.ID == b.ID })
		return nil
	})
	return consecutive, err
}
