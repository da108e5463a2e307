package persist

import (
	"encoding/binary"
	"encoding/json"
	"iter"
)

// Bucket names a top-level bucket of the file.
type Bucket string

// Packages above the store keep their own records in these buckets. The store creates the buckets and copies them into
// backups, but does not know what the records mean. The package that owns a bucket must update the records when players
// are merged or deleted, and give a Pass the Reviews that check and repair them. New kinds of record belong in a
// Collection, which needs no change of schema.
const (
	AddressesBucket Bucket = "addresses" // joined, player → address
	LogBucket       Bucket = "log"       // number → JSON
	AuthorsBucket   Bucket = "authors"   // player or 0 for the operator, number
	NewsBucket      Bucket = "news"      // player or 0 for everyone, number → JSON
	MedalsBucket    Bucket = "medals"    // month → JSON
	// KeptBucket lists the runs that were given to Tx.Keep. Other packages use only the keys that start with a NoteKey.
	KeptBucket Bucket = "kept"
)

// Get returns the value under a key, or nil. The value is valid only during the transaction.
func (b Bucket) Get(tx *Tx, key []byte) []byte { return tx.get(b, key) }

// Put adds or replaces the value under a key.
func (b Bucket) Put(tx *Tx, key, value []byte) { tx.put(b, key, value) }

// Mark stores Marked under a key.
func (b Bucket) Mark(tx *Tx, key []byte) { tx.mark(b, key) }

// Marked is the value stored under a key when only the presence of the key matters.
const Marked = "\x01"

// Delete removes the value under a key, if there is one.
func (b Bucket) Delete(tx *Tx, key []byte) { tx.remove(b, key) }

// Keys returns the keys that have a prefix, in order. The caller may change the bucket while it goes through them.
func (b Bucket) Keys(tx *Tx, prefix []byte) [][]byte { return keysOf(forwards(tx.bucket(b), prefix)) }

// FirstKeys returns up to n keys from the start of the bucket.
func (b Bucket) FirstKeys(tx *Tx, n int) [][]byte { return firstKeys(forwards(tx.bucket(b), nil), n) }

// Before yields the entries that have a prefix and lie before the key end, nearest first. End must have the prefix too.
// The loop must not change the bucket.
func (b Bucket) Before(tx *Tx, prefix, end []byte) iter.Seq2[[]byte, []byte] {
	return before(tx.bucket(b), prefix, end)
}

// NextNumber advances the bucket's counter and returns the new value.
func (b Bucket) NextNumber(tx *Tx) uint64 {
	n, err := tx.bucket(b).NextSequence()
	tx.setErr(err)
	return n
}

// Key joins numbers into a key, such that keys sort as the numbers do. Each number takes eight bytes.
func Key(numbers ...uint64) []byte {
	key := make([]byte, 0, numberSize*len(numbers))
	for _, n := range numbers {
		key = binary.BigEndian.AppendUint64(key, n)
	}
	return key
}

// LastNumber returns the number that a key ends in, or 0 if the key is too short.
func LastNumber(key []byte) uint64 { return toNumber(key) }

// PutJSON stores a value as JSON, so that the value may gain fields later.
func PutJSON[Value any](tx *Tx, name Bucket, key []byte, value Value) {
	data, err := json.Marshal(value)
	tx.setErr(err)
	tx.put(name, key, data)
}

// GetJSON reads what PutJSON stored. A value that cannot be read fails the transaction with ErrDamaged.
func GetJSON[Value any](tx *Tx, name Bucket, key []byte) (none Value, found bool) {
	data := tx.get(name, key)
	if data == nil {
		return none, false
	}
	// Declaring value here, and copying the key for the message, means that a miss allocates neither of them.
	var value Value
	if json.Unmarshal(data, &value) != nil {
		tx.damaged(describeEntry(name, string(key)) + " cannot be read")
	}
	return value, true
}

// Review checks the entries of a bucket that a package above the store keeps.
type Review struct {
	Bucket Bucket
	// Look is called with each key, and must change nothing. It returns the mends that the entry needs,
	// or an error that describes a fault which cannot be mended.
	Look func(tx *Tx, key []byte) ([]Mend, error)
}

// Mend sets the value under a key, or removes the key if Value is nil.
type Mend struct {
	Bucket     Bucket
	Key, Value []byte
}

// RemoveUnless returns a review that removes each entry of the bucket for which sound returns false.
func (b Bucket) RemoveUnless(sound func(tx *Tx, key, value []byte) bool) Review {
	return Review{b, func(tx *Tx, key []byte) ([]Mend, error) {
		if sound(tx, key, b.Get(tx, key)) {
			return nil, nil
		}
		return []Mend{{Bucket: b, Key: key}}, nil
	}}
}

func (r Review) look(v *review, key []byte) {
	mends, err := r.Look(v.Tx, key)
	if err != nil {
		v.damaged(err.Error())
	}
	for _, m := range mends {
		if m.Value == nil {
			v.drop(m.Bucket, m.Key)
		} else {
			v.set(m.Bucket, m.Key, m.Value)
		}
	}
}
