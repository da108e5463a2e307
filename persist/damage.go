package persist

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
)

// damage remembers the first fault that a store has met.
type damage struct {
	mu    sync.Mutex
	first error
	// found is closed once first is set.
	found chan struct{}
}

func newDamage() *damage { return &damage{found: make(chan struct{})} }

func (d *damage) note(err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.first == nil {
		d.first = err
		close(d.found)
	}
}

func (d *damage) clear() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.first != nil {
		d.first, d.found = nil, make(chan struct{})
	}
}

// Damage returns the first damage that any operation has met since Open or since the last successful Repair, or nil if there is none.
func (s *Store) Damage() error {
	s.damage.mu.Lock()
	defer s.damage.mu.Unlock()
	return s.damage.first
}

// Damaged returns a channel that is closed once Damage has an error. After a successful Repair, call Damaged again for a new channel.
func (s *Store) Damaged() <-chan struct{} {
	s.damage.mu.Lock()
	defer s.damage.mu.Unlock()
	return s.damage.found
}

// guard calls do through catchFaults, and remembers any ErrDamaged for Damage to report.
func (s *Store) guard(do func() error) error {
	err := catchFaults(do)
	if errors.Is(err, ErrDamaged) {
		s.damage.note(err)
	}
	return err
}

// catchFaults calls do, and turns the panics and memory faults that a bad page causes into ErrDamaged.
func catchFaults(do func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrDamaged, cause)
		}
	}()
	return do()
}
