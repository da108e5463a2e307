// Package persist keeps the arcade's players, runs and tables in one bbolt file.
//
// It knows no game: a run's record is opaque bytes. Players, run summaries and
// bans are the facts, and everything else is an index that can be rebuilt from
// them. Packages above keep their own records in a Bucket or a Collection.
// docs/storage.md describes the format.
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

const schema = 3

// The reasons for which a file is refused. The file is then left as it was.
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
	latest   latestDailies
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

// Open is Pass.Open, for a caller who needs no report of an upgrade's progress.
func Open(path string) (*Store, error) { return Pass{}.Open(path) }

// Open opens an existing database. One of an earlier release is first copied,
// beside path, and then upgraded; Upgraded says so. Besides the file system's
// errors it returns ErrLocked, ErrDamaged, ErrForeign, ErrNewer and ErrNoCopy.
func (p Pass) Open(path string) (*Store, error) {
	return p.open(path, func(s *Store) error { return s.keepCopy(path) })
}

// open calls prepare with the store while that is still read-only.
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
	if err := cmp.Or(s.InPlace(), p.upgrade(s, path)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// checkHeaders looks at bbolt's two meta pages. It falls back from a bad one to
// the older in silence, and the next write hides that it did.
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

// Peek returns the error that Open would for a file that it cannot take for a store, and changes nothing.
func Peek(path string) error {
	s, err := openReadOnly(path)
	if err != nil {
		return err
	}
	return s.Close()
}

// openReadOnly makes sure that the file is ours and whole before anything writes to it.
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
	s := &Store{held: &heldFile{path: absolute}, damage: newDamage()}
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

// View reads one consistent state. Do no network I/O inside it.
func (s *Store) View(do func(*Tx) error) error { return s.transact(s.read, do) }

// Update makes all of do's changes durable, or none of them.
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

// Sign returns bytes that depend on the text and on a secret that was drawn
// when the database was made.
func (s *Store) Sign(text string) [sha256.Size]byte {
	mac := hmac.New(sha256.New, s.secret)
	mac.Write([]byte(text))
	return [sha256.Size]byte(mac.Sum(nil))
}

// writeViaTemp has fill write a temporary file, and gives it its name once it is on disk.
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
	_ = folder.Sync() // not every file system can
	return nil
}
