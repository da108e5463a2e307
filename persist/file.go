package persist

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"
)

// ErrReplaced says that the store's file has been removed, replaced or overwritten since Open, so anything written now
// could be gone at the next Open.
var ErrReplaced = errors.New("the file has been removed or replaced")

// heldFile notices when something else removes, replaces or overwrites an open store's file.
type heldFile struct {
	path string // absolute
	file *os.File

	// writing is locked for the whole of each write transaction.
	writing sync.Mutex
	// committed and tried are the ids of the last transactions that this store committed and tried to commit. If the file's
	// latest transaction is neither, another program has written to the file.
	committed, tried int
	overwritten      atomic.Bool
}

func (h *heldFile) open(name string, flag int, mode fs.FileMode) (_ *os.File, err error) {
	h.file, err = os.OpenFile(name, flag, mode)
	return h.file, err
}

// readable returns ErrReplaced if the file has been overwritten. Call it before any transaction begins: bbolt reads its
// header pages while it holds a lock, and a memory fault there would leave the lock held for ever.
func (h *heldFile) readable() error {
	if info, err := h.file.Stat(); err == nil && info.Size() < 2*int64(os.Getpagesize()) {
		h.overwritten.Store(true)
	}
	if h.overwritten.Load() {
		return fmt.Errorf("%w, by writing over it", ErrReplaced)
	}
	return nil
}

func (h *heldFile) inPlace() error {
	opened, err := h.file.Stat()
	if err != nil {
		return err
	}
	if named, err := os.Stat(h.path); errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(opened, named) {
		return ErrReplaced
	}
	return h.readable()
}

// checkLastWriter returns ErrReplaced unless this store wrote the file's latest transaction, whose id is given. The caller
// must hold h.writing.
func (h *heldFile) checkLastWriter(latest int) error {
	if h.tried != 0 && latest != h.committed && latest != h.tried {
		h.overwritten.Store(true)
	}
	h.committed, h.tried = latest, latest
	return h.readable()
}

// Path returns the absolute path at which the store was opened.
func (s *Store) Path() string { return s.held.path }

// InPlace returns ErrReplaced if the store's file has been removed, replaced or overwritten since Open. Update then fails
// with the same error. A file that was only moved away can be moved back.
func (s *Store) InPlace() error {
	// If a write holds the lock, that write makes the same check.
	if s.held.writing.TryLock() {
		defer s.held.writing.Unlock()
		// checkLastWriter remembers what it finds, and inPlace reports it.
		_ = s.View(func(tx *Tx) error { return s.held.checkLastWriter(tx.raw.ID()) })
	}
	return s.held.inPlace()
}

// write runs a bbolt write transaction, after checking that the file has not been removed, replaced or overwritten.
func (s *Store) write(do func(*bolt.Tx) error) error {
	h := s.held
	h.writing.Lock()
	defer h.writing.Unlock()
	if err := h.inPlace(); err != nil {
		return err
	}
	err := s.db.Update(func(raw *bolt.Tx) error {
		if err := h.checkLastWriter(raw.ID() - 1); err != nil {
			return err
		}
		err := do(raw)
		if err == nil {
			h.tried = raw.ID() // a commit that fails may reach the disk all the same
		}
		return err
	})
	if err == nil {
		h.committed = h.tried
	}
	return err
}

// read runs a bbolt read transaction, after checking that the file has not been overwritten.
func (s *Store) read(do func(*bolt.Tx) error) error {
	if err := s.held.readable(); err != nil {
		return err
	}
	return s.db.View(do)
}
