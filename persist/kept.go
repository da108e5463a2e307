package persist

import (
	"bytes"
	"slices"
	"time"

	"github.com/arcade/arcade/persist/date"
)

// Each key of KeptBucket starts with one of these bytes.
const (
	keptRun   = 'r' // run → since when
	keptSince = 's' // since when, run
	keptNote  = 'a' // run, then whatever the note's owner chooses
)

func keptKey(id RunID) []byte { return append([]byte{keptRun}, number(id)...) }

func sinceKey(since []byte, id RunID) []byte {
	return slices.Concat([]byte{keptSince}, since, number(id))
}

// NoteKey returns the prefix for the keys of notes about a kept run, in KeptBucket. A note's value must be Marked. Prune
// removes the notes once the run is no longer kept.
func NoteKey(id RunID) []byte { return append([]byte{keptNote}, number(id)...) }

// Keep protects a run's moves from Prune, until Prune is given a horizon later than the date of since.
func (tx *Tx) Keep(id RunID, since time.Time) {
	if id == 0 {
		return
	}
	tx.remove(KeptBucket, sinceKey(tx.get(KeptBucket, keptKey(id)), id))
	tx.put(KeptBucket, keptKey(id), number(int(since.Unix())))
	tx.mark(KeptBucket, sinceKey(number(int(since.Unix())), id))
}

// oldestKept returns the keptSince key of the run that has been kept longest, or nil unless that run was kept from before the horizon.
func (tx *Tx) oldestKept(horizon date.Date) []byte {
	for key := range forwards(tx.bucket(KeptBucket), []byte{keptSince}) {
		if dateInUTC(time.Unix(int64(toNumber(key[:9])), 0)).Before(horizon) {
			return bytes.Clone(key)
		}
		break
	}
	return nil
}

func (tx *Tx) pruneKept(horizon date.Date) (more bool) {
	for range pruneStep {
		key := tx.oldestKept(horizon)
		if key == nil {
			return false
		}
		id := RunID(toNumber(key))
		tx.remove(KeptBucket, key)
		tx.remove(KeptBucket, keptKey(id))
		tx.removeAll(KeptBucket, NoteKey(id))
		if run, found := tx.Run(id); found {
			tx.mark(untidyBucket, number(run.Player))
		}
	}
	return true
}
