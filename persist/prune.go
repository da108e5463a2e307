package persist

import (
	"bytes"

	"github.com/arcade/arcade/persist/date"
)

const (
	recentRecords = 50
	pruneStep     = 200 // rows of an old table, or records looked at
)

// NeedsPruning reports whether Prune has anything to do.
func (tx *Tx) NeedsPruning(horizon date.Date) bool {
	oldest, _ := tx.bucket(inTables).Cursor().First()
	untidy, _ := tx.bucket(inUntidy).Cursor().First()
	return tx.oldestKept(horizon) != nil || untidy != nil && !tx.Busy() || oldest != nil && Period(oldest) < Day(horizon)
}

// Prune takes one small step at removing the tables of periods that began
// before the horizon, and the moves of runs that are neither on a table, nor
// void, nor kept since the horizon, nor among their player's latest 50. It reports whether there is more to do.
func (tx *Tx) Prune(horizon date.Date) (more bool) {
	if !tx.PrunedPast(horizon) {
		prunedBefore.Set(tx, horizon)
	}
	if oldest, _ := tx.bucket(inTables).Cursor().First(); oldest != nil && tx.expired(Period(oldest)) {
		tx.pruneTable(bytes.Clone(oldest))
		return true
	}
	if tx.pruneKept(horizon) {
		return true
	}
	for work := 0; work < pruneStep; {
		player, _ := tx.bucket(inUntidy).Cursor().First()
		if player == nil || tx.Busy() { // a run may be about to get its row back
			return false
		}
		work += 1 + tx.pruneRecords(PlayerID(toNumber(player)))
	}
	return true
}

func (tx *Tx) pruneTable(name []byte) {
	b := tx.bucket(inTables).Bucket(name)
	var standings [][]byte
	for key := range forwards(b, []byte{standingPrefix}) {
		standings = append(standings, bytes.Clone(key))
		if len(standings) == pruneStep {
			break
		}
	}
	for _, key := range standings {
		tx.mark(inUntidy, key[1:])
		tx.note(b.Delete(key))
	}
	if len(standings) < pruneStep {
		tx.note(tx.bucket(inTables).DeleteBucket(name))
	}
}

// pruneRecords returns how many runs it had to look at.
func (tx *Tx) pruneRecords(id PlayerID) int {
	tx.remove(inUntidy, number(id))
	keys := keysOf(backwards(tx.bucket(inRecords), number(id)))
	// A banned player's rows may come back.
	if player, _ := tx.Player(id); len(keys) <= recentRecords || tx.Banned(player) {
		return 0
	}
	older, removed := keys[recentRecords:], 0
	for i, key := range older {
		if removed == pruneStep {
			tx.mark(inUntidy, number(id))
			return i
		}
		if run := tx.indexed(RunID(toNumber(key))); run.Status.Finished() && run.Status != Void &&
			!tx.stands(run) && tx.get(KeptBucket, keptKey(run.ID)) == nil {
			tx.remove(inRecords, key)
			removed++
		}
	}
	return len(older)
}
