package persist

import (
	"bytes"
	"slices"
	"time"

	"github.com/arcade/arcade/persist/date"
)

// The keys of the bucket of kept runs start with one of these.
const (
	keptRun    = 'r' // run → since when
	keptSince  = 's' // since when, run
	keptAnswer = 'a' // run, then nothing for the challenge itself or else who has answered it
)

func keptKey(id RunID) []byte { return append([]byte{keptRun}, number(id)...) }

func sinceKey(since []byte, id RunID) []byte {
	return slices.Concat([]byte{keptSince}, since, number(id))
}

func challengeKey(id RunID) []byte { return append([]byte{keptAnswer}, number(id)...) }

// keep has Prune spare a run's moves until its horizon passes a moment.
func (tx *Tx) keep(id RunID, since time.Time) {
	if id == 0 {
		return
	}
	tx.remove(inKept, sinceKey(tx.get(inKept, keptKey(id)), id))
	tx.put(inKept, keptKey(id), number(int(since.Unix())))
	tx.mark(inKept, sinceKey(number(int(since.Unix())), id))
}

// Challenge makes a run a challenge, for as long as its moves are kept for that.
func (tx *Tx) Challenge(id RunID, now time.Time) {
	tx.mark(inKept, challengeKey(id))
	tx.keep(id, now)
}

// IsChallenge reports whether Challenge has been called for a run.
func (tx *Tx) IsChallenge(id RunID) bool { return tx.get(inKept, challengeKey(id)) != nil }

// Answer reports whether this is someone's first try at a challenge, and notes that they have had it.
func (tx *Tx) Answer(id RunID, who []byte) (first bool) {
	key := append(challengeKey(id), who...)
	first = tx.IsChallenge(id) && tx.get(inKept, key) == nil
	if first {
		tx.mark(inKept, key)
	}
	return first
}

func (tx *Tx) oldestKept(horizon date.Date) []byte {
	for key := range forwards(tx.bucket(inKept), []byte{keptSince}) {
		if dateOf(time.Unix(int64(toNumber(key[:9])), 0)).Before(horizon) {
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
		tx.remove(inKept, key)
		tx.remove(inKept, keptKey(id))
		tx.removeAll(inKept, challengeKey(id))
		if run, found := tx.Run(id); found {
			tx.mark(inUntidy, number(run.Player))
		}
	}
	return true
}
