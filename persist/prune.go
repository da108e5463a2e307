package persist

import (
	"bytes"

	"github.com/arcade/arcade/persist/date"
)

const (
	recentRecords = 50
	pruneStep     = 200 // how many rows or records one call of Prune deals with
)

// NeedsPruning reports whether Prune has anything to do.
func (tx *Tx) NeedsPruning(horizon date.Date) bool {
	oldest, _ := tx.bucket(tablesBucket).Cursor().First()
	untidy, _ := tx.bucket(untidyBucket).Cursor().First()
	return tx.oldestKept(horizon) != nil || untidy != nil && !tx.Busy() || oldest != nil && Period(oldest) < Day(horizon)
}

// Prune does a small amount of pruning, and reports whether there is more to do. It removes the tables of periods that
// began before the horizon, apart from those of dailies. It also removes the moves of each finished run, unless the run is
// on a table, void, protected by Keep or among its player's latest 50. A banned player's moves are all kept.
func (tx *Tx) Prune(horizon date.Date) (more bool) {
	if !tx.PrunedPast(horizon) {
		prunedBefore.Set(tx, horizon)
	}
	if oldest, _ := tx.bucket(tablesBucket).Cursor().First(); oldest != nil && tx.expired(Period(oldest)) {
		tx.pruneTable(bytes.Clone(oldest))
		return true
	}
	if tx.pruneKept(horizon) {
		return true
	}
	for work := 0; work < pruneStep; {
		player, _ := tx.bucket(untidyBucket).Cursor().First()
		// Pending work may be about to put a run back on a table, so no moves are pruned meanwhile.
		if player == nil || tx.Busy() {
			return false
		}
		work += 1 + tx.pruneRecords(PlayerID(toNumber(player)))
	}
	return true
}

func (tx *Tx) pruneTable(name []byte) {
	b := tx.bucket(tablesBucket).Bucket(name)
	var standings [][]byte
	for key := range forwards(b, []byte{standingPrefix}) {
		standings = append(standings, bytes.Clone(key))
		if len(standings) == pruneStep {
			break
		}
	}
	for _, key := range standings {
		tx.mark(untidyBucket, key[1:])
		tx.setErr(b.Delete(key))
	}
	if len(standings) < pruneStep {
		tx.setErr(tx.bucket(tablesBucket).DeleteBucket(name))
	}
}

// pruneRecords removes the moves that a player's older runs no longer need, and returns how many runs it looked at.
func (tx *Tx) pruneRecords(id PlayerID) int {
	tx.remove(untidyBucket, number(id))
	keys := keysOf(backwards(tx.bucket(recordsBucket), number(id)))
	// A banned player's rows may come back.
	if player, _ := tx.Player(id); len(keys) <= recentRecords || tx.Banned(player) {
		return 0
	}
	older, removed := keys[recentRecords:], 0
	for i, key := range older {
		if removed == pruneStep {
			tx.mark(untidyBucket, number(id))
			return i
		}
		if run := tx.indexedRun(RunID(toNumber(key))); run.Status.Finished() && run.Status != Void &&
			!tx.isOnTable(run) && tx.get(KeptBucket, keptKey(run.ID)) == nil {
			tx.remove(recordsBucket, key)
			removed++
		}
	}
	return len(older)
}
