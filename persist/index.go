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
			// A later run of the series has already finished, so this run is part of later averages too.
			tx.rebuildPlayer(run.Player)
			return
		}
		window = append(tx.windowBefore(run), run)
	}
	for claim := range run.entries(window) {
		tx.offer(claim)
	}
}

// series yields the runs of a history that can be in the same averages as the given run.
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

// windowBefore returns the earlier runs that can be in an average which ends with the given run, oldest first.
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

// AveragedUpTo returns the given run and up to eleven runs before it that count towards the same averages, oldest first.
// It returns nil if the run counts towards no average.
func (tx *Tx) AveragedUpTo(run Run) []Run {
	if !run.averaged() {
		return nil
	}
	return append(tx.windowBefore(run), run)
}

// rebuildPlayer rebuilds a player's rows from their runs. What does not fit the transaction's budget is left as pending work.
func (tx *Tx) rebuildPlayer(id PlayerID) {
	if _, found := tx.Player(id); found {
		tx.removeAllRows(id)
		tx.doWork(id, work{Next: number(id)})
	}
}

// rebuildRows offers a player's runs to the tables, beginning at the history key start, until the budget is spent. It
// returns the key at which to continue. An offer only ever improves a row, so runs that finish in between do no harm.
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

// rowsOfMode works out a player's rows in one mode from their runs.
func (tx *Tx) rowsOfMode(player PlayerID, mode string) map[slot]entry {
	best := newBestRows(tx.windowBefore)
	for key := range forwards(tx.bucket(historyBucket), historyPrefix(player, mode)) {
		tx.budget--
		best.add(tx.indexedRun(RunID(toNumber(key))))
	}
	return best.rows
}

// changeStatus stores a finished run whose status has changed, and brings its player's rows up to date. Where it can, it touches only the
// rows that differ, so that whatever is cached of other tables stays valid.
func (tx *Tx) changeStatus(run Run) {
	player, found := tx.Player(run.Player)
	if !found || tx.Banned(player) || tx.Busy() || 2*tx.HistoryLength(run.Player, run.Mode) > min(tx.budget, batchBudget) {
		tx.writeRun(run, nil)
		tx.rebuildPlayer(run.Player)
		return
	}
	before := tx.rowsOfMode(run.Player, run.Mode)
	tx.writeRun(run, nil)
	after := tx.rowsOfMode(run.Player, run.Mode)
	for place, row := range before {
		if now := after[place]; now.key != row.key || !slices.Equal(now.runs, row.runs) {
			tx.removeRow(row.holder, row.tableName())
		} else {
			delete(after, place)
		}
	}
	for _, row := range after {
		tx.offer(row)
	}
	tx.mark(untidyBucket, number(run.Player))
}

// fewRuns is the most runs for which it is quicker to go through a player's runs than through all tables.
const fewRuns = 100

// tablesOf returns the names of the tables on which a player may have a row. For someone with many runs, or with one that cannot be read,
// that is every table.
func (tx *Tx) tablesOf(id PlayerID) (names [][]byte) {
	keys := firstKeys(forwards(tx.bucket(historyBucket), number(id)), fewRuns+1)
	for _, key := range keys {
		runID := RunID(toNumber(key))
		run, readable := decodeRun(runID, tx.get(runsBucket, number(runID)))
		if !readable || len(keys) > fewRuns {
			return keysOf(forwards(tx.bucket(tablesBucket), nil))
		}
		for table := range run.tables {
			names = append(names, entry{slot: slot{table: table}, daily: run.Daily}.tableName())
		}
	}
	return names
}

// removeAllRows removes a player's rows from every table.
func (tx *Tx) removeAllRows(id PlayerID) {
	holders := tx.holders(id)
	for _, name := range tx.tablesOf(id) {
		for _, holder := range holders {
			tx.removeRow(holder, name)
		}
	}
}
