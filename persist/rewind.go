package persist

import (
	"time"

	"github.com/arcade/arcade/persist/date"
)

// What a clock that ran ahead has moved forward can be moved back, because the runs are all still there.

// Believed returns the time that SetBelieved last recorded, or the zero time.
func (tx *Tx) Believed() time.Time {
	if seconds := tx.get(inMeta, []byte(metaBelieved)); seconds != nil {
		return time.Unix(int64(toNumber(seconds)), 0)
	}
	return time.Time{}
}

// SetBelieved records a time that was taken to be right, so that the next start can tell if the clock has jumped.
func (tx *Tx) SetBelieved(now time.Time) {
	tx.put(inMeta, []byte(metaBelieved), number(int(now.Unix())))
}

// PrunedPast reports whether Prune has been given a later horizon than this one.
func (tx *Tx) PrunedPast(horizon date.Date) bool { return tx.expired(Day(horizon)) }

// Unprune moves the horizon back, and leaves it as pending work to rebuild the
// tables from there on. The moves that were pruned stay lost.
func (tx *Tx) Unprune(horizon date.Date) {
	for _, name := range keysOf(forwards(tx.bucket(inTables), nil)) {
		if tx.expired(Period(name)) { // it may be half pruned, and has missed its latest rows
			tx.note(tx.bucket(inTables).DeleteBucket(name))
		}
	}
	tx.put(inMeta, []byte(metaHorizon), []byte(Day(horizon)))
	for id := range forwards(tx.bucket(inPlayers), nil) {
		tx.putOff(PlayerID(toNumber(id)), work{Next: id})
	}
}
