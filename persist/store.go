// Package persist keeps the arcade's players, runs and high score tables in one bbolt file.
//
// It knows the rules of no game: a run's record, which holds the moves, is opaque bytes. Players, runs and bans are the
// primary data, and the tables and indexes can be rebuilt from them. Other packages keep their own records in a Bucket or
// a Collection. docs/storage.md describes the format.
package persist

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const schema = 4

// These are the errors with which a file is refused, and left as it was. Any later operation that meets damage also returns ErrDamaged.
var (
	ErrLocked  = errors.New("another arcade is using it")
	ErrDamaged = errors.New("it is damaged")
	ErrForeign = errors.New("it is not an arcade database")
	ErrNewer   = errors.New("a newer arcade wrote it")
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db       *bolt.DB
	held     *heldFile
	secret   []byte
	damage   *damage
	upgraded Upgrade
	latest   latestResults
}

// Create makes an empty database, unless the path exists. A crash leaves
// either no file or a whole one.
func Create(path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	fill := func(temp string) error {
		db, err := bolt.Open(temp, 0o600, nil)
		if err != nil {
			return err
		}
		return errors.Join(db.Update(initialise), db.Close())
	}
	// Unlike a rename, a link cannot replace what another process just made.
	return writeViaTemp(path, fill, func(temp, path string) error {
		if err := os.Link(temp, path); err == nil || errors.Is(err, fs.ErrExist) {
			return nil
		}
		return os.Rename(temp, path)
	})
}

func initialise(raw *bolt.Tx) error {
	for _, name := range bucketsOf(schema) {
		if _, err := raw.CreateBucket([]byte(name)); err != nil {
			return err
		}
	}
	secret := make([]byte, sha256.Size)
	_, _ = rand.Read(secret) // never fails
	tx := newTx(raw, nil)
	tx.put(metaBucket, []byte(metaSchema), number(schema))
	tx.put(metaBucket, []byte(metaSecret), secret)
	return tx.err
}

// Open opens an existing database as Pass.Open does, without reporting the progress of an upgrade.
func Open(path string) (*Store, error) { return Pass{}.Open(path) }

// Open opens an existing database. If an earlier release wrote the database, Open first saves a copy beside path and then
// upgrades the original; Store.Upgraded reports that. Besides the file system's errors, Open returns ErrLocked,
// ErrDamaged, ErrForeign, ErrNewer and ErrNoCopy.
func (p Pass) Open(path string) (*Store, error) {
	return p.open(path, func(s *Store) error { return s.keepCopy(path) })
}

// open opens the database read-only and calls prepare, and then opens it for writing and upgrades it.
func (p Pass) open(path string, prepare func(*Store) error) (*Store, error) {
	trial, err := openReadOnly(path)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(prepare(trial), trial.Close()); err != nil {
		return nil, err
	}
	// Remapping waits for every reader, so map far more than the file holds, if the system allows.
	var s *Store
	for _, size := range []int{min(math.MaxInt/4, 16<<30), 256 << 20, 0} {
		s, err = openBolt(path, bolt.Options{InitialMmapSize: size, FreelistType: bolt.FreelistMapType})
		if !errors.Is(err, syscall.ENOMEM) {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	s.db.AllocSize, s.secret = 1<<20, trial.secret
	_ = s.guard(func() error { return checkHeaders(path, s.db.Info().PageSize) }) // Damage reports it
	_ = s.View(func(tx *Tx) error {                                               // Damage reports a failure
		s.latest.opened = tx.LastResult()
		return nil
	})
	if err := cmp.Or(s.InPlace(), p.upgrade(s, path)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// checkHeaders returns ErrDamaged if either of bbolt's two meta pages is bad. bbolt silently falls back to the other page,
// which may lose the last transaction, and the next write removes the evidence.
func checkHeaders(path string, pageSize int) error {
	const magic, magicAt = 0xED0CDAED, 16
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for page := range 2 {
		var found [4]byte
		if _, err := file.ReadAt(found[:], int64(page*pageSize+magicAt)); err == nil && binary.NativeEndian.Uint32(found[:]) != magic {
			return fmt.Errorf("%w: header page %d was bad at this start, so the last change may be lost; "+
				"if check passes, a restart is enough", ErrDamaged, page)
		}
	}
	return nil
}

// Peek checks that a file is an arcade database which this release can open, and changes nothing. If the file is not, Peek
// returns the same error as Open.
func Peek(path string) error {
	s, err := openReadOnly(path)
	if err != nil {
		return err
	}
	return s.Close()
}

// openReadOnly opens a file without writing to it, and checks that it is an arcade database of a known schema and full length.
func openReadOnly(path string) (*Store, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() == 0 {
		return nil, fmt.Errorf("%w: the file is empty", ErrDamaged)
	}
	s, err := openBolt(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	if err := s.View(func(tx *Tx) error { return s.identify(tx, info.Size()) }); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Store) identify(tx *Tx, fileSize int64) error {
	if need := tx.raw.Size(); fileSize < need {
		return fmt.Errorf("%w: it is cut short, at %d of %d bytes", ErrDamaged, fileSize, need)
	}
	if tx.bucket(metaBucket) == nil || len(tx.get(metaBucket, []byte(metaSchema))) != 8 {
		return ErrForeign
	}
	found := tx.schema()
	if found > schema {
		return fmt.Errorf("%w, in schema %d; this one reads up to %d", ErrNewer, found, schema)
	}
	for _, name := range bucketsOf(found) {
		if tx.bucket(name) == nil {
			return fmt.Errorf("%w: its %s are missing", ErrDamaged, name)
		}
	}
	s.secret = bytes.Clone(tx.get(metaBucket, []byte(metaSecret)))
	return nil
}

func openBolt(path string, options bolt.Options) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	s := &Store{held: &heldFile{path: absolute}, damage: newDamage(), latest: newLatestResults()}
	options.Timeout, options.OpenFile = 300*time.Millisecond, s.held.open
	err = catchFaults(func() (err error) {
		s.db, err = bolt.Open(path, 0o600, &options)
		return err
	})
	var system *fs.PathError
	switch {
	case err == nil:
		return s, nil
	case errors.As(err, &system), errors.As(err, new(syscall.Errno)), errors.Is(err, ErrDamaged):
		return nil, err
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrLocked
	case errors.Is(err, bolterrors.ErrInvalid):
		return nil, fmt.Errorf("%w, or only the start of one", ErrForeign)
	default:
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
}

// Close waits for open transactions and releases the file.
func (s *Store) Close() error { return s.db.Close() }

// View calls do in a read transaction, which sees one consistent state. do must not wait for the network.
func (s *Store) View(do func(*Tx) error) error { return s.transact(s.read, do) }

// Update calls do in a write transaction. Either all of do's changes reach the disk, or none of them do.
func (s *Store) Update(do func(*Tx) error) error { return s.transact(s.write, do) }

func (s *Store) transact(within func(func(*bolt.Tx) error) error, do func(*Tx) error) error {
	return s.guard(func() error {
		return within(func(raw *bolt.Tx) error {
			tx := newTx(raw, &s.latest)
			if err := do(tx); tx.err == nil {
				return err
			}
			return tx.err
		})
	})
}

// Sign returns the HMAC-SHA256 of text, under a random secret that was made with the database.
func (s *Store) Sign(text string) [sha256.Size]byte {
	mac := hmac.New(sha256.New, s.secret)
	mac.Write([]byte(text))
	return [sha256.Size]byte(mac.Sum(nil))
}

// writeViaTemp calls fill to write a temporary file beside path, syncs that file, and calls name to move it into place.
func writeViaTemp(path string, fill func(temp string) error, name func(temp, path string) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := fill(file.Name()); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := name(file.Name(), path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer folder.Close()
	_ = folder.Sync() // Some file systems cannot sync a folder.
	return nil
}
