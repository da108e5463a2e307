package persist

import (
	"bytes"
	"encoding/json"
	"net/netip"
	"slices"
	"time"

	"github.com/arcade/arcade/persist/date"
)

// valueReviews look at the values that can be mended from what lies around them, and that nothing else would notice
// to be damaged.
// Their order matters, since each may rely on the mends of those above it.
var valueReviews = []struct {
	bucket bucketName
	prefix []byte
	look   reviewer
}{
	{inMeta, nil, (*review).metaValue},
	{inOpen, nil, markValue(inOpen)},
	{inAuthors, nil, markValue(inAuthors)},
	{inUntidy, nil, (*review).untidyEntry},
	{inAddresses, nil, (*review).addressValue},
	{inNews, nil, (*review).newsValue},
	{inMedals, nil, (*review).podiumValue},
	{inCollections, standIns.key(""), (*review).standInsValue},
	{inKept, []byte{keptSince}, (*review).keptSinceEntry},
	{inKept, nil, (*review).keptEntry},
}

func (r *repairer) mendValues() {
	for _, values := range valueReviews {
		r.sweep(named(values.bucket), values.prefix, values.look)
	}
}

// marked is the value of an entry whose key says everything.
var marked = []byte{1}

func (v *review) wantMark(index bucketName, key []byte) {
	if !bytes.Equal(v.get(index, key), marked) {
		v.set(index, key, marked)
	}
}

func markValue(index bucketName) reviewer {
	return func(v *review, key []byte) { v.wantMark(index, key) }
}

// metaValue removes a date or a time that cannot be read. The arcade then sets it anew, as it does in a new store.
func (v *review) metaValue(key []byte) {
	switch value := v.get(inMeta, key); string(key) {
	case metaHorizon, metaPlaces:
		if _, err := time.Parse(time.DateOnly+"d", string(value)); err != nil { // as Day writes it
			v.drop(inMeta, key)
		}
	case metaSettled:
		if _, err := time.Parse(time.DateOnly, string(value)); err != nil {
			v.drop(inMeta, key)
		}
	case metaUptime, metaBelieved:
		if len(value) != numberSize {
			v.drop(inMeta, key)
		}
	}
}

const numberSize = 8

func (v *review) untidyEntry(key []byte) {
	if len(key) != numberSize {
		v.drop(inUntidy, key)
		return
	}
	v.wantMark(inUntidy, key)
}

func (v *review) addressValue(key []byte) {
	if _, valid := netip.AddrFromSlice(v.get(inAddresses, key)); !valid {
		v.drop(inAddresses, key)
	}
}

func (v *review) newsValue(key []byte) {
	if json.Unmarshal(v.get(inNews, key), new(News)) != nil {
		v.drop(inNews, key)
	}
}

// podiumValue removes a podium that cannot be right, and leaves it to the season's keeper to work the month out again.
func (v *review) podiumValue(month []byte) {
	const medals = 3
	var p Podium
	first, err := date.Parse(string(month) + "-01")
	if err != nil || json.Unmarshal(v.get(inMedals, month), &p) != nil || p.Month != first || len(p.Places) > medals ||
		!slices.IsSortedFunc(p.Places, func(a, b Medallist) int { return b.Points - a.Points }) {
		v.drop(inMedals, month)
	}
}

// standInsValue removes a list that cannot be read. The review of the runs then makes it again.
func (v *review) standInsValue(key []byte) {
	if json.Unmarshal(v.get(inCollections, key), new([]PlayerID)) != nil {
		v.drop(inCollections, key)
	}
}

// The moment since which a run is kept is stored twice: under the run, and in the key
// of an entry that orders the runs by it. So either can be mended from the other.

func (v *review) keptSinceEntry(key []byte) {
	if len(key) != 1+2*numberSize {
		v.drop(inKept, key)
		return
	}
	id, since := RunID(toNumber(key)), key[1:1+numberSize]
	switch stored := v.get(inKept, keptKey(id)); {
	case bytes.Equal(stored, since):
		v.wantMark(inKept, key)
	case len(stored) == numberSize && v.get(inKept, sinceKey(stored, id)) != nil: // The run has another entry, which is the right one.
		v.drop(inKept, key)
	default:
		v.set(inKept, keptKey(id), bytes.Clone(since))
		v.wantMark(inKept, key)
	}
}

func (v *review) keptEntry(key []byte) {
	if key[0] == keptSince {
		return
	}
	if len(key) < 1+numberSize || key[0] != keptAnswer && !bytes.Equal(key, keptKey(RunID(toNumber(key)))) {
		v.drop(inKept, key)
		return
	}
	if key[0] == keptAnswer {
		v.wantMark(inKept, key)
	}
	id := RunID(toNumber(key[:1+numberSize]))
	if since := v.get(inKept, keptKey(id)); len(since) == numberSize {
		v.wantMark(inKept, sinceKey(since, id))
		return
	}
	// The moment is lost. The newest run's start stands in for the present, so that the moves are not pruned early.
	newest, _ := v.Run(v.LastRunID())
	v.mend(inKept, func() { v.keep(id, slices.MaxFunc([]time.Time{newest.Began, v.Believed()}, time.Time.Compare)) })
}

// hasSoundHint reports whether a run's entry in the history has the right value. Schema 1 left a mark there, which is never wrong.
func (tx *Tx) hasSoundHint(run Run) bool {
	value := tx.get(inHistory, run.historyKey())
	return bytes.Equal(value, run.historyHint()) || bytes.Equal(value, marked)
}
