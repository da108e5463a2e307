package persist

import (
	"github.com/arcade/arcade/persist/date"
)

// If the system's clock runs ahead, Prune removes tables too early. Those tables can be rebuilt, because every run's
// summary is still stored.

// PrunedPast reports whether Prune has been given a horizon later than the given date.
func (tx *Tx) PrunedPast(horizon date.Date) bool { return tx.expired(Day(horizon)) }

// Unprune moves the horizon back to an earlier date, and leaves pending work that rebuilds the tables from that date on.
// Moves that were pruned stay lost.
func (tx *Tx) Unprune(horizon date.Date) {
	for _, name := range keysOf(forwards(tx.bucket(tablesBucket), nil)) {
		// An expired table may be half pruned, and has not been given new rows since it expired.
		if tx.expired(Period(name)) {
			tx.setErr(tx.bucket(tablesBucket).DeleteBucket(name))
		}
	}
	prunedBefore.Set(tx, horizon)
	for id := range forwards(tx.bucket(playersBucket), nil) {
		tx.deferWork(PlayerID(toNumber(id)), work{Next: id})
	}
}
