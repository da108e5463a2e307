package persist

import (
	"cmp"
	"errors"
	"fmt"
	"os"
)

// ErrNoCopy says that a store of an earlier release was left as it was, because no copy of it could be kept.
var ErrNoCopy = errors.New("it needs an upgrade, but no copy of it could be kept first")

// Upgrading is the step that a Pass reports while it upgrades a store.
const Upgrading = "upgrading"

// Upgrade describes how Open upgraded a store of an earlier release.
type Upgrade struct {
	From, To int // schemas
	// Copy is the path of a copy of the store from before the upgrade. The earlier release can still open the copy.
	Copy string
}

// Upgraded reports whether Open upgraded the store, or finished an upgrade that had been cut short.
func (s *Store) Upgraded() (Upgrade, bool) { return s.upgraded, s.upgraded.From != 0 }

func (tx *Tx) schema() uint64 { return toNumber(tx.get(metaBucket, []byte(metaSchema))) }

// upgradingFrom returns the old schema if the store needs an upgrade or has an unfinished one, and otherwise 0.
func (tx *Tx) upgradingFrom() uint64 {
	if tx.schema() < schema {
		return tx.schema()
	}
	return toNumber(tx.get(metaBucket, []byte(metaUpgrade)))
}

func copyPath(path string, from uint64) string { return fmt.Sprintf("%s.schema-%d", path, from) }

// keepCopy saves a copy of the store beside path, if the store has an earlier schema. The store may be read-only.
func (s *Store) keepCopy(path string) error {
	return s.View(func(tx *Tx) error {
		if tx.schema() == schema {
			return nil
		}
		fill := func(temp string) error {
			file, err := os.OpenFile(temp, os.O_WRONLY, 0)
			if err == nil {
				_, err = tx.raw.WriteTo(file)
			}
			return cmp.Or(err, file.Close())
		}
		if err := writeViaTemp(copyPath(path, tx.schema()), fill, os.Rename); err != nil {
			return fmt.Errorf("%w: %w", ErrNoCopy, err)
		}
		return nil
	})
}

// upgrade brings a store to the current schema. It leaves players, runs and bans as they are, and mends the tables: schema
// 1 had other rules for averages and dailies, and the releases of schemas 1 and 2 could miscount rows. If an upgrade is
// cut short, the next Open repeats it.
func (p Pass) upgrade(s *Store, path string) error {
	var from uint64
	err := s.View(func(tx *Tx) error {
		from = tx.upgradingFrom()
		return nil
	})
	if err != nil || from == 0 {
		return err
	}
	err = s.Update(func(tx *Tx) error {
		for _, name := range bucketsOf(schema) {
			if _, err := tx.raw.CreateBucketIfNotExists([]byte(name)); err != nil {
				return err
			}
		}
		if tx.schema() == 2 {
			tx.markBlanked()
		}
		tx.put(metaBucket, []byte(metaSchema), number(schema))
		tx.put(metaBucket, []byte(metaUpgrade), number(from))
		return nil
	})
	if err != nil {
		return err
	}
	if from < 3 {
		r := newRepairer(s, p, Upgrading, 3)
		// A damaged run or player does not stop the upgrade. Check reports such damage.
		if r.mendTables(); r.err != nil {
			return r.err
		}
	}
	s.upgraded = Upgrade{From: int(from), To: schema, Copy: copyPath(path, from)}
	return s.Update(func(tx *Tx) error {
		tx.remove(metaBucket, []byte(metaUpgrade))
		return nil
	})
}
