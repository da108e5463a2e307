package persist

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"maps"
	"math/bits"

	bolt "go.etcd.io/bbolt"
)

// countedSet is a sorted set that finds a key's rank, and the key at a rank, in logarithmic time, which bbolt alone cannot.
//
// It is a skip list laid flat in a bucket. Level 0 holds every key. Each higher level holds one in 64 of the keys of the
// level below, chosen by hash, and starts with the empty key. With each key, a higher level stores how many keys of the
// set lie from there up to the level's next key. The same keys always give the same bucket, whatever their order of
// arrival.
type countedSet struct {
	*bolt.Bucket
	// cursor is shared by all lookups, to save allocations. So no lookup may start during a walk.
	cursor *bolt.Cursor
}

func newCountedSet(table *bolt.Bucket) countedSet { return countedSet{table, table.Cursor()} }

const (
	topLevel  = 3
	levelBits = 6
)

// levelKey returns the bucket's key for a key of the set on one level.
func levelKey(level byte, key []byte) []byte {
	return append(append(make([]byte, 0, 1+len(key)), level), key...)
}

// height returns the highest level on which a key appears.
func height(key []byte) byte {
	hash := sha256.Sum256(key)
	return byte(min(topLevel, bits.LeadingZeros32(binary.BigEndian.Uint32(hash[:]))/levelBits))
}

// weight returns how many keys of the set an entry of a level stands for.
func weight(level byte, value []byte) int {
	if level == 0 {
		return 1
	}
	return int(toNumber(value))
}

func (c countedSet) get(key []byte) []byte { return valueAt(c.cursor, levelKey(0, key)) }

// span returns the last key of a level that is before key, and the count that is stored there.
func (c countedSet) span(level byte, key []byte) (start []byte, count int) {
	for found, value := range walkBack(c.cursor, levelKey(level, nil), levelKey(level, key)) {
		return bytes.Clone(found[1:]), weight(level, value)
	}
	return nil, 0
}

// sum adds up a level's weights from start up to, but not including, end.
func (c countedSet) sum(level byte, start, end []byte) (n int) {
	for key, value := range walk(c.cursor, levelKey(level, nil), levelKey(level, start)) {
		if bytes.Compare(key[1:], end) >= 0 {
			break
		}
		n += weight(level, value)
	}
	return n
}

// insert adds a key that is not in the set.
func (c countedSet) insert(key, value []byte) error {
	err := c.Put(levelKey(0, key), value)
	for level, top := byte(1), height(key); level <= topLevel; level++ {
		start, count := c.span(level, key)
		count++
		if level <= top {
			left := c.sum(level-1, start, key)
			err = errors.Join(err, c.Put(levelKey(level, key), number(count-left)))
			count = left
		}
		err = errors.Join(err, c.Put(levelKey(level, start), number(count)))
	}
	return err
}

// remove takes out a key that is in the set.
func (c countedSet) remove(key []byte) error {
	err := c.Delete(levelKey(0, key))
	for level := byte(1); level <= topLevel; level++ {
		start, count := c.span(level, key)
		if own := valueAt(c.cursor, levelKey(level, key)); own != nil {
			count += weight(level, own)
			err = errors.Join(err, c.Delete(levelKey(level, key)))
		}
		err = errors.Join(err, c.Put(levelKey(level, start), number(count-1)))
	}
	return err
}

func (c countedSet) total() (n int) {
	for _, value := range forwards(c.Bucket, levelKey(topLevel, nil)) {
		n += weight(topLevel, value)
	}
	return n
}

// rank returns the number of keys before key.
func (c countedSet) rank(key []byte) (n int) {
	for level := byte(0); level < topLevel; level++ {
		start, _ := c.span(level+1, key)
		n += c.sum(level, start, key)
		key = start
	}
	return n + c.sum(topLevel, nil, key)
}

// from yields the keys and their values in order, leaving out the first skip of them.
func (c countedSet) from(skip int) entries {
	return func(yield func(key, value []byte) bool) {
		var start []byte
		for level := byte(topLevel); level > 0; level-- {
			found := false
			for key, value := range walk(c.cursor, levelKey(level, nil), levelKey(level, start)) {
				start, found = key[1:], weight(level, value) > skip
				if found {
					break
				}
				skip -= weight(level, value)
			}
			if !found {
				return
			}
		}
		for key, value := range walk(c.cursor, levelKey(0, nil), levelKey(0, start)) {
			skip--
			if skip < 0 && !yield(key[1:], value) {
				return
			}
		}
	}
}

// counts works out the entries of the upper levels from the keys.
func (c countedSet) counts() map[string]int {
	want, starts := map[string]int{}, [topLevel + 1]string{}
	for level := byte(1); level <= topLevel; level++ {
		starts[level] = string(levelKey(level, nil))
		want[starts[level]] = 0
	}
	for key := range forwards(c.Bucket, levelKey(0, nil)) {
		for level, top := byte(1), height(key[1:]); level <= topLevel; level++ {
			if level <= top {
				starts[level] = string(levelKey(level, key[1:]))
			}
			want[starts[level]]++
		}
	}
	return want
}

func (c countedSet) storedCounts() map[string]int {
	stored := map[string]int{}
	for level := byte(1); level <= topLevel; level++ {
		for key, value := range forwards(c.Bucket, levelKey(level, nil)) {
			stored[string(key)] = weight(level, value)
		}
	}
	return stored
}

// countsAgree reports whether every count agrees with the keys.
func (c countedSet) countsAgree() bool { return maps.Equal(c.storedCounts(), c.counts()) }

// recount rebuilds the upper levels from the keys.
func (c countedSet) recount() (err error) {
	for key := range c.storedCounts() {
		err = errors.Join(err, c.Delete([]byte(key)))
	}
	for key, count := range c.counts() {
		err = errors.Join(err, c.Put([]byte(key), number(count)))
	}
	return err
}
