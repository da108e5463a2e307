package persist

import (
	"strings"
	"time"

	"github.com/arcade/arcade/persist/date"
)

// Meta is a single value that the store keeps about the whole arcade.
type Meta[Value any] struct {
	key    string
	encode func(Value) []byte
	decode func([]byte) (Value, bool)
}

// Get returns the stored value, or the zero value if there is none.
func (m Meta[Value]) Get(tx *Tx) (none Value) {
	if value, readable := m.decode(tx.get(metaBucket, []byte(m.key))); readable {
		return value
	}
	return none
}

// Set replaces the stored value.
func (m Meta[Value]) Set(tx *Tx, value Value) { tx.put(metaBucket, []byte(m.key), m.encode(value)) }

// review removes a value that cannot be read. The arcade then sets the value anew, as it does in a new store.
func (m Meta[Value]) review(v *review) {
	stored := v.get(metaBucket, []byte(m.key))
	if _, readable := m.decode(stored); stored != nil && !readable {
		v.drop(metaBucket, []byte(m.key))
	}
}

var (
	// Uptime is how long servers have run on this store in total, as last saved. It is used to work out the clock of a suspended puzzle.
	Uptime = Meta[time.Duration]{
		key:    "uptime",
		encode: func(d time.Duration) []byte { return number(uint64(d.Milliseconds())) },
		decode: func(b []byte) (time.Duration, bool) {
			return time.Duration(toNumber(b)) * time.Millisecond, len(b) == numberSize
		},
	}
	// Believed is a recent time that was taken to be right, so that the next start can tell whether the clock has jumped.
	Believed = Meta[time.Time]{
		key:    "believed",
		encode: func(t time.Time) []byte { return number(uint64(t.Unix())) },
		decode: func(b []byte) (time.Time, bool) { return time.Unix(int64(toNumber(b)), 0), len(b) == numberSize },
	}
	// Settled is the latest day whose places are final.
	Settled = metaDate("settled", "")
	// PlacesBefore is the date before which a deleted player's rows in dailies stay, without a name. While PlacesBefore is not
	// set, those rows stay on every settled day.
	PlacesBefore = metaDate(metaPlaces, "d")
	// prunedBefore is the latest horizon that Prune was given.
	prunedBefore = metaDate(metaHorizon, "d")
)

// metaDate stores a date followed by a suffix. With the suffix "d", the value can be compared with a Period as it is stored.
func metaDate(key, suffix string) Meta[date.Date] {
	return Meta[date.Date]{
		key:    key,
		encode: func(day date.Date) []byte { return []byte(day.String() + suffix) },
		decode: func(b []byte) (date.Date, bool) {
			text, whole := strings.CutSuffix(string(b), suffix)
			day, err := date.Parse(text)
			return day, whole && err == nil
		},
	}
}

func (v *review) metaValues() {
	Uptime.review(v)
	Believed.review(v)
	Settled.review(v)
	PlacesBefore.review(v)
	prunedBefore.review(v)
}
