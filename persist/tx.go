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
	historyBucket     Bucket = "history"     // player, mode, 0, run
	openBucket        Bucket = "open"        // run
	attemptsBucket    Bucket = "attempts"    // player, day, mode → run
	tablesBucket      Bucket = "tables"      // a bucket for each table
	untidyBucket      Bucket = "untidy"      // player
	pendingBucket     Bucket = "pending"     // player → work
	collectionsBucket Bucket = "collections" // collection, 0, key → JSON

	metaSchema  = "schema"
	metaSecret  = "secret"
	metaHorizon = "horizon"
	metaUpgrade = "upgrade"
	metaPlaces  = "places"
)

// Tx is a transaction, valid only inside View or Update. A failure of the
// database sticks to it: methods go on with zero values, and View or Update
// returns the failure in place of whatever was concluded from them.
type Tx struct {
	raw    *bolt.Tx
	err    error
	latest *latestDailies
	// cursors keeps a cursor on each top-level bucket in use, so none of those may be deleted. Without it every lookup
	// would allocate a cursor, and in a View the bucket too.
	cursors map[Bucket]*bolt.Cursor
	// budget is how many more runs it may go through for one player's sake.
	budget   int
	deferred bool // it has left work pending
}

func newTx(raw *bolt.Tx, latest *latestDailies) *Tx {
	return &Tx{raw: raw, latest: latest, cursors: map[Bucket]*bolt.Cursor{}, budget: math.MaxInt}
}

func (tx *Tx) setErr(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

func (tx *Tx) damaged(what string) { tx.setErr(fmt.Errorf("%w: %s", ErrDamaged, what)) }

// bucket returns nil if there is none.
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

// putIfChanged is put for a value that is often there already. bbolt would copy and write its whole page all the same.
func (tx *Tx) putIfChanged(name Bucket, key, value []byte) {
	if old := tx.get(name, key); old == nil || !bytes.Equal(old, value) {
		tx.put(name, key, value)
	}
}

func (tx *Tx) mark(name Bucket, key []byte) { tx.putIfChanged(name, key, []byte(Marked)) }

func (tx *Tx) remove(name Bucket, key []byte) { tx.setErr(tx.bucket(name).Delete(key)) }

// removeAll collects first, because deleting under a cursor skips keys.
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

// walk is from, on a given cursor.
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

// walkBack is before, on a given cursor. Cursor.Prev returns nil on each leaf that this transaction
// has emptied, just as it does at the start of the bucket. So the walk ends at a key found going forwards.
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

// toNumber reads the number that b ends in, or 0.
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
