package persist

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// valueReviews mend small values whose damage nothing else would notice. Their order matters, since each may rely on the
// mends of those above it.
var valueReviews = []struct {
	bucket Bucket
	prefix []byte
	look   reviewer
}{
	{openBucket, nil, markValue(openBucket)},
	{untidyBucket, nil, (*review).untidyEntry},
	{collectionsBucket, standIns.key(""), (*review).standInsValue},
	{KeptBucket, []byte{keptSince}, (*review).keptSinceEntry},
	{KeptBucket, nil, (*review).keptEntry},
}

func (r *repairer) mendValues() {
	r.once((*review).metaValues)
	for _, values := range valueReviews {
		r.sweep(inBucket(values.bucket), values.prefix, values.look)
	}
}

func (v *review) wantMark(index Bucket, key []byte) {
	if !bytes.Equal(v.get(index, key), []byte(Marked)) {
		v.set(index, key, []byte(Marked))
	}
}

func markValue(index Bucket) reviewer {
	return func(v *review, key []byte) { v.wantMark(index, key) }
}

const numberSize = 8

func (v *review) untidyEntry(key []byte) {
	if len(key) != numberSize {
		v.drop(untidyBucket, key)
		return
	}
	v.wantMark(untidyBucket, key)
}

// standInsValue removes a list of stand-ins that cannot be read. indexRun later rebuilds the list from the runs.
func (v *review) standInsValue(key []byte) {
	if json.Unmarshal(v.get(collectionsBucket, key), new([]PlayerID)) != nil {
		v.drop(collectionsBucket, key)
	}
}

// The time since which a run is kept is stored twice: as the value under keptKey, and within sinceKey, which sorts the
// runs by that time. So either copy can be mended from the other.

func (v *review) keptSinceEntry(key []byte) {
	if len(key) != 1+2*numberSize {
		v.drop(KeptBucket, key)
		return
	}
	id, since := RunID(toNumber(key)), key[1:1+numberSize]
	switch stored := v.get(KeptBucket, keptKey(id)); {
	case bytes.Equal(stored, since):
		v.wantMark(KeptBucket, key)
	case len(stored) == numberSize && v.get(KeptBucket, sinceKey(stored, id)) != nil: // The run has another entry, which is the right one.
		v.drop(KeptBucket, key)
	default:
		v.set(KeptBucket, keptKey(id), bytes.Clone(since))
		v.wantMark(KeptBucket, key)
	}
}

func (v *review) keptEntry(key []byte) {
	if key[0] == keptSince {
		return
	}
	if len(key) < 1+numberSize || key[0] != keptNote && !bytes.Equal(key, keptKey(RunID(toNumber(key)))) {
		v.drop(KeptBucket, key)
		return
	}
	if key[0] == keptNote {
		v.wantMark(KeptBucket, key)
	}
	id := RunID(toNumber(key[:1+numberSize]))
	if since := v.get(KeptBucket, keptKey(id)); len(since) == numberSize {
		v.wantMark(KeptBucket, sinceKey(since, id))
		return
	}
	// Both copies of the time are lost. Use the latest time that the store knows of, so that the moves are not pruned early.
	newest, _ := v.Run(v.LastRunID())
	now := slices.MaxFunc([]time.Time{newest.Began, Believed.Get(v.Tx)}, time.Time.Compare)
	v.mend(KeptBucket, fmt.Sprintf("the time since which the moves of run %s are kept is missing", id), func() { v.Keep(id, now) })
}
