package persist

import (
	"cmp"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// Pass holds the options for the operations that go through a whole store, such as Check, Repair and Backup. Those can take minutes.
type Pass struct {
	// Verify is called for each run that still has its moves. Every operation that checks the store needs it.
	Verify Verifier
	// Reviews cover the buckets that packages above the store keep. They run in order, after the store's own.
	Reviews []Review
	// Progress, if set, is called often with how far a step has come. If Progress returns an error, the operation stops.
	Progress func(step string, done, total int) error
}

func (p Pass) report(step string, done, total int) error {
	if p.Progress == nil {
		return nil
	}
	return p.Progress(step, done, total)
}

// copy writes the store's entries and the given files to a new database at path. Free pages are not copied, so deleted
// data is left behind. Unlike bolt.Compact, copy can be stopped.
func (p Pass) copy(s *Store, path string, files map[string][]byte) error {
	db, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true})
	if err != nil {
		return err
	}
	c := &copier{db: db, pass: p}
	err = s.View(func(tx *Tx) error {
		c.total = int(tx.raw.Size())
		return tx.raw.ForEach(func(name []byte, b *bolt.Bucket) error {
			if string(name) == string(filesBucket) {
				return nil
			}
			return c.bucket(b, name)
		})
	})
	if err == nil && files != nil {
		err = c.enter([]byte(filesBucket))
	}
	for name, content := range files {
		if err == nil {
			err = c.target.Put([]byte(name), content)
		}
	}
	if c.tx != nil {
		err = cmp.Or(err, c.tx.Commit())
	}
	return errors.Join(err, db.Close())
}

// copyStep is how many bytes a copy writes in one transaction. It is small because bbolt holds several times as many bytes
// in memory until the commit, and copies them whenever the file grows.
const copyStep = 256 << 10

type copier struct {
	db                   *bolt.DB
	pass                 Pass
	tx                   *bolt.Tx
	target               *bolt.Bucket
	unsaved, done, total int
}

// enter makes the nested bucket at path the target of the copy. It first commits the transaction and begins another, if
// the transaction is full.
func (c *copier) enter(path ...[]byte) (err error) {
	if c.unsaved >= copyStep {
		full := c.tx
		c.tx, c.done, c.unsaved = nil, c.done+c.unsaved, 0
		if err := cmp.Or(full.Commit(), c.pass.report("copying", c.done, c.total)); err != nil {
			return err
		}
	}
	if c.tx == nil {
		c.tx, err = c.db.Begin(true)
		if err != nil {
			return err
		}
	}
	c.target, err = c.tx.CreateBucketIfNotExists(path[0])
	for _, name := range path[1:] {
		if err == nil {
			c.target, err = c.target.CreateBucketIfNotExists(name)
		}
	}
	if err == nil {
		c.target.FillPercent = 1
	}
	return err
}

func (c *copier) bucket(source *bolt.Bucket, path ...[]byte) error {
	if err := c.enter(path...); err != nil {
		return err
	}
	if err := c.target.SetSequence(source.Sequence()); err != nil {
		return err
	}
	return source.ForEach(func(key, value []byte) error {
		if value == nil {
			return c.bucket(source.Bucket(key), append(slices.Clip(path), key)...)
		}
		c.unsaved += len(key) + len(value) + 16
		if err := c.enter(path...); err != nil {
			return err
		}
		return c.target.Put(key, value)
	})
}
