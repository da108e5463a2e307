package persist

import (
	"bytes"
	"iter"
	"slices"
)

// addToTables puts a run that has just finished on the tables where it is the player's best.
func (tx *Tx) addToTables(run Run) {
	var window []Run
	if run.averaged() {
		for range tx.series(run, from(tx.bucket(historyBucket), historyPrefix(run.Player, run.Mode), append(run.historyKey(), 0))) {
			// It finished out of order, so it is part of later averages too.
			tx.rebuildPlayer(run.Player)
			return
		}
		window = append(tx.windowBefore(run), run)
	}
	for claim := range run.entries(window) {
		tx.offer(claim)
	}
}

// series yields those runs of a history that share their averages with one.
func (tx *Tx) series(of Run, history entries) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for key, hint := range history {
			if hintRulesOut(hint, of.series) {
				continue
			}
			if run := tx.indexedRun(RunID(toNumber(key))); run.averaged() && run.series == of.series && !yield(run) {
				return
			}
		}
	}
}

// windowBefore returns the runs that an average ending in this one can hold, oldest first.
func (tx *Tx) windowBefore(run Run) (window []Run) {
	for earlier := range tx.series(run, before(tx.bucket(historyBucket), historyPrefix(run.Player, run.Mode), run.historyKey())) {
		window = append(window, earlier)
		if len(window) == longestAverage-1 {
			break
		}
	}
	slices.Reverse(window)
	return window
}

// AveragedUpTo returns the runs in a row that an average ending in one run can be of, oldest first.
func (tx *Tx) AveragedUpTo(run Run) []Run {
	if !run.averaged() {
		return nil
	}
	return append(tx.windowBefore(run), run)
}

// rebuildPlayer rebuilds a player's rows from their runs.
func (tx *Tx) rebuildPlayer(id PlayerID) {
	if _, found := tx.Player(id); found {
		tx.removeAllRows(id)
		tx.doWork(id, work{Next: number(id)})
	}
}

// rebuildRows offers the runs from a key of the history on. An offer only ever
// improves a row, so runs that finish meanwhile do no harm.
func (tx *Tx) rebuildRows(id PlayerID, start []byte) (next []byte, done bool) {
	if player, _ := tx.Player(id); tx.Banned(player) {
		return nil, true
	}
	best := newBestRows(tx.windowBefore)
	for key := range from(tx.bucket(historyBucket), number(id), start) {
		if tx.budget <= 0 {
			next = bytes.Clone(key)
			break
		}
		tx.budget--
		best.add(tx.indexedRun(RunID(toNumber(key))))
	}
	for _, claim := range best.rows {
		tx.offer(claim)
	}
	tx.mark(untidyBucket, number(id))
	return next, next == nil
}

// removeAllRows goes by the tables, which are few beside some players' runs.
func (tx *Tx) removeAllRows(id PlayerID) {
	holders := tx.holders(id)
	for _, name := range keysOf(forwards(tx.bucket(tablesBucket), nil)) {
		for _, holder := range holders {
			tx.removeRow(holder, name)
		}
	}
}
