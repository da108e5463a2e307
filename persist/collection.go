package persist

import "iter"

// Collection holds records that a package above the store keeps for itself, as JSON under keys of that package's choice.
// The records are written in the same transactions as everything else, and are included in backups. A Collection's string
// is its stored name, and must never change.
//
// The store does not know what the records mean, so their owner must update them when players are merged or deleted.
type Collection[Value any] string

func (c Collection[Value]) key(key string) []byte { return []byte(string(c) + "\x00" + key) }

// Get returns the record under a key.
func (c Collection[Value]) Get(tx *Tx, key string) (value Value, found bool) {
	return GetJSON[Value](tx, collectionsBucket, c.key(key))
}

// Put adds or replaces the record under a key.
func (c Collection[Value]) Put(tx *Tx, key string, value Value) {
	PutJSON(tx, collectionsBucket, c.key(key), value)
}

// Delete removes the record under a key, if there is one.
func (c Collection[Value]) Delete(tx *Tx, key string) { tx.remove(collectionsBucket, c.key(key)) }

// All yields the records whose keys have a prefix, in the order of their keys. The loop may change the collection.
func (c Collection[Value]) All(tx *Tx, prefix string) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, stored := range keysOf(forwards(tx.bucket(collectionsBucket), c.key(prefix))) {
			key := string(stored[len(c)+1:])
			if value, found := c.Get(tx, key); found && !yield(key, value) {
				return
			}
		}
	}
}
