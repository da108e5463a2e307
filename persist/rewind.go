package persist

import (
	"github.com/arcade/arcade/persist/date"
)

// What a clock that ran ahead has moved forward can be moved back, because the runs are all still there.

// PrunedPast reports whether Prune has been given a later horizon than this one.
func (tx *Tx) PrunedPast(horizon date.Date) bool { return tx.expired(Day(horizon)) }

// Unprune moves the horizon back, and leaves it as pending work to rebuild the
// tables from there on. The moves that were pruned stay lost.
func (tx *Tx) Unprune(horizon date.Date) {
	for _, name := range keysOf(forwards(tx.bucket(tablesBucket), nil)) {
		if tx.expired(Period(name)) { // it may be half pruned, and has missed its latest rows
			tx.setErr(tx.bucket(tablesBucket).DeleteBucket(name))
		}
	}
	prunedBefore.Set(tx, horizon)
	for id := range forwards(tx.bucket(playersBucket), nil) {
		tx.deferWork(PlayerID(toNumber(id)), work{Next: id})
	}
}
