package persist

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"slices"

	bolt "go.etcd.io/bbolt"
)

const (
	metaBucket        Bucket = "meta"
	playersBucket     Bucket = "players"     // player → JSON
	keysBucket        Bucket = "keys"        // fingerprint → player
	namesBucket       Bucket = "names"       // claim → player
	bansBucket        Bucket = "bans"        // target → JSON
	runsBucket        Bucket = "runs"        // run → summary
	recordsBucket     Bucket = "records"     // player, run → moves
	historyBucket     Bucket = "history"     // player, mode, 0, run → see Run.historyHint
	openBucket        Bucket = "open"        // run, for each unfinished run
	attemptsBucket    Bucket = "attempts"    // player, day, mode → run
	tablesBucket      Bucket = "tables"      // a bucket for each table
	untidyBucket      Bucket = "untidy"      // player, for each whose moves may need pruning
	pendingBucket     Bucket = "pending"     // player → work
	collectionsBucket Bucket = "collections" // collection, 0, key → JSON

	metaSchema  = "schema"
	metaSecret  = "secret"
	metaHorizon = "horizon"
	metaUpgrade = "upgrade"
	metaPlaces  = "places"
)

// Tx is a transaction, valid only inside View or Update. Most of its methods return no error. If the database fails, the
// Tx remembers the first failure and its methods carry on with zero values. View or Update then returns that failure, in
// place of the result of the caller's function.
type Tx struct {
	raw    *bolt.Tx
	err    error
	latest *latestResults
	// cursors caches a cursor for each top-level bucket in use, so those buckets must not be deleted. Without the cache, every
	// lookup would allocate a cursor, and in a View a bucket too.
	cursors map[Bucket]*bolt.Cursor
	// budget is how many more runs the transaction may go through before it leaves the rest as pending work.
	budget int
	// deferred is set once the transaction has left work pending.
	deferred bool
}

func newTx(raw *bolt.Tx, latest *latestResults) *Tx {
	return &Tx{raw: raw, latest: latest, cursors: map[Bucket]*bolt.Cursor{}, budget: math.MaxInt}
}

// Version returns a number that grows with every commit. Two read transactions of one version see the same data.
func (tx *Tx) Version() int { return tx.raw.ID() }

// Failed reports whether the transaction has met an error, after which its methods return zero values.
func (tx *Tx) Failed() bool { return tx.err != nil }

// setErr remembers the transaction's first error.
func (tx *Tx) setErr(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

func (tx *Tx) damaged(what string) { tx.setErr(fmt.Errorf("%w: %s", ErrDamaged, what)) }

// bucket returns a top-level bucket, or nil if the bucket does not exist.
func (tx *Tx) bucket(name Bucket) *bolt.Bucket {
	if c := tx.cursor(name); c != nil {
		return c.Bucket()
	}
	return nil
}

func (tx *Tx) cursor(name Bucket) *bolt.Cursor {
	if tx.cursors[name] == nil {
		if b := tx.raw.Bucket([]byte(name)); b != nil {
			tx.cursors[name] = b.Cursor()
		}
	}
	return tx.cursors[name]
}

func (tx *Tx) get(name Bucket, key []byte) []byte { return valueAt(tx.cursor(name), key) }

func valueAt(c *bolt.Cursor, key []byte) []byte {
	if found, value := c.Seek(key); bytes.Equal(found, key) {
		return value
	}
	return nil
}

func (tx *Tx) put(name Bucket, key, value []byte) { tx.setErr(tx.bucket(name).Put(key, value)) }

// putIfChanged stores a value unless the same value is already there. bbolt would otherwise rewrite the whole page for no change.
func (tx *Tx) putIfChanged(name Bucket, key, value []byte) {
	if old := tx.get(name, key); old == nil || !bytes.Equal(old, value) {
		tx.put(name, key, value)
	}
}

func (tx *Tx) mark(name Bucket, key []byte) { tx.putIfChanged(name, key, []byte(Marked)) }

func (tx *Tx) remove(name Bucket, key []byte) { tx.setErr(tx.bucket(name).Delete(key)) }

// removeAll removes every key that has the prefix. It collects the keys first, because deleting under a cursor skips keys.
func (tx *Tx) removeAll(name Bucket, prefix []byte) {
	for _, key := range keysOf(forwards(tx.bucket(name), prefix)) {
		tx.remove(name, key)
	}
}

type entries = iter.Seq2[[]byte, []byte]

func keysOf(all entries) [][]byte { return firstKeys(all, math.MaxInt) }

func forwards(b *bolt.Bucket, prefix []byte) entries { return from(b, prefix, prefix) }

// from yields the entries that have the prefix, from start on.
func from(b *bolt.Bucket, prefix, start []byte) entries { return walk(b.Cursor(), prefix, start) }

// walk uses a cursor to yield the entries that have the prefix, from start on.
func walk(c *bolt.Cursor, prefix, start []byte) entries {
	return func(yield func(key, value []byte) bool) {
		for key, value := c.Seek(start); key != nil && bytes.HasPrefix(key, prefix) && yield(key, value); {
			key, value = c.Next()
		}
	}
}

// before yields the entries that have the prefix and lie before end, nearest
// first. End must have the prefix too.
func before(b *bolt.Bucket, prefix, end []byte) entries { return walkBack(b.Cursor(), prefix, end) }

// walkBack uses a cursor to yield the same entries as before does. Cursor.Prev returns nil on each leaf that this
// transaction has emptied, just as it does at the start of the bucket. So walkBack first seeks the earliest key, and stops
// there rather than at a nil.
func walkBack(c *bolt.Cursor, prefix, end []byte) entries {
	return func(yield func(key, value []byte) bool) {
		first, _ := c.Seek(prefix)
		if first == nil || bytes.Compare(first, end) >= 0 {
			return
		}
		step := c.Prev
		if after, _ := c.Seek(end); after == nil {
			step = c.Last
		}
		for key, value := step(); key != nil || c.Bucket().Writable(); key, value = c.Prev() {
			if key != nil && (!yield(key, value) || bytes.Compare(key, first) <= 0) {
				return
			}
		}
	}
}

func backwards(b *bolt.Bucket, prefix []byte) entries {
	return before(b, prefix, slices.Concat(prefix, []byte{0xff}))
}

// number encodes n so that bytes sort as numbers do.
func number[N ~uint64 | ~int](n N) []byte {
	return binary.BigEndian.AppendUint64(make([]byte, 0, numberSize), uint64(n))
}

// toNumber returns the number in the last eight bytes of b, or 0 if b is shorter.
func toNumber(b []byte) uint64 {
	if len(b) < 8 {
		return 0
	}
	return binary.BigEndian.Uint64(b[len(b)-8:])
}

// firstKeys returns up to n keys.
func firstKeys(all entries, n int) (keys [][]byte) {
	for key := range all {
		if len(keys) >= n {
			break
		}
		keys = append(keys, bytes.Clone(key))
	}
	return keys
}
