package persist

import (
	bolt "go.etcd.io/bbolt"

	"cmp"
	"slices"
	"sync"
)

// LastResult numbers the run that finished last. The numbers only grow.
func (tx *Tx) LastResult() uint64 { return max(tx.bucket(inOpen).Sequence(), uint64(tx.LastRunID())) }

// Order places a run among all by when it finished. Schema 1 kept only when it began.
func (r Run) Order() uint64 { return cmp.Or(r.result, uint64(r.ID)) }

// Passed returns the nearest run that has overtaken the player's row since they
// were last told. It looks at a bounded number of rows and runs.
func (tx *Tx) Passed(t Table, p Player) (Row, bool) {
	return tx.passed(t, p, func(b *bolt.Bucket, mine rowKey) [][]byte {
		return firstKeys(before(b, at(0, nil), at(0, mine[:])), rowsLookedAt)
	})
}

// PassedAmong is Passed, on a table of some players alone.
func (tx *Tx) PassedAmong(t Table, p Player, players []PlayerID) (Row, bool) {
	return tx.passed(t, p, func(b *bolt.Bucket, mine rowKey) (above [][]byte) {
		for _, row := range slices.Backward(tx.rowsOf(b, players)) {
			if row.key.beats(mine) && len(above) < rowsLookedAt {
				above = append(above, row.key[:])
			}
		}
		return above
	})
}

// passed takes the keys of the rows above the player's, nearest first.
func (tx *Tx) passed(t Table, p Player, above func(*bolt.Bucket, rowKey) [][]byte) (Row, bool) {
	b := tx.table(t)
	mine, stands := standing(b, p.ID)
	if !stands {
		return Row{}, false
	}
	myRuns := sync.OnceValue(func() []Run { return append(tx.latestOn(t, p.ID), tx.indexed(RunID(toNumber(mine[:])))) })
	told := func(run Run) bool { return run.Order() <= p.Told || p.Told == 0 && run.ID <= p.Seen }
	for _, key := range above(b, mine) {
		theirs := tx.indexed(RunID(toNumber(key)))
		if told(theirs) {
			continue
		}
		var then Run // the player's best when that run finished
		for _, run := range myRuns() {
			if run.Order() < theirs.Order() && (then.ID == 0 || run.Beats(then, t.By)) {
				then = run
			}
		}
		wasAhead := func(run Run) bool { return (told(run) || run.Order() < then.Order()) && run.Beats(then, t.By) }
		if then.ID != 0 && !slices.ContainsFunc(tx.latestOn(t, theirs.Player), wasAhead) {
			return tx.Standing(t, theirs.Player)
		}
	}
	return Row{}, false
}

const rowsLookedAt, runsLookedAt = 20, 200

// latestOn returns those of a player's latest runs that count for a table.
func (tx *Tx) latestOn(t Table, player PlayerID) (runs []Run) {
	looked := 0
	for run := range tx.History(player, t.Mode) {
		looked++
		if looked > runsLookedAt {
			break
		}
		if run.Status == Ranked && (t.Period == AllTime || slices.Contains(run.periods(), t.Period)) {
			runs = append(runs, run)
		}
	}
	return runs
}
