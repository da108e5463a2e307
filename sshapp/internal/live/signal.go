package live

import (
	"slices"
	"sync"
	"time"
)

// Signal tells its reader that something has changed. Notifications that the
// reader has not got to collapse into one, so a slow reader skips and nobody waits.
type Signal chan struct{}

// NewSignal returns a signal with nothing to tell.
func NewSignal() Signal { return make(Signal, 1) }

// Notify never blocks.
func (s Signal) Notify() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Subscribers is a set of signals that follow one thing. The zero value is empty.
type Subscribers struct {
	mu       sync.Mutex
	members  []Signal
	next     int // where the sweep has come to
	owed     int // how many it has yet to wake
	sweeping bool
}

const fewSubscribers = 8

// Add makes a signal a member.
func (s *Subscribers) Add(signal Signal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.members, signal) {
		s.members = append(s.members, signal)
	}
}

// Remove ends a membership, if there is one.
func (s *Subscribers) Remove(signal Signal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.members, signal); i >= 0 {
		s.members = slices.Delete(s.members, i, i+1)
		if i < s.next {
			s.next--
		}
	}
}

// Size returns the number of members.
func (s *Subscribers) Size() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.members)
}

// Notify tells every member. A crowd is woken a few at a time over about a
// tenth of a second, or its frames would queue in front of everyone's keys.
func (s *Subscribers) Notify() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.members) <= fewSubscribers {
		for _, signal := range s.members {
			signal.Notify()
		}
		return
	}
	s.owed = len(s.members)
	if !s.sweeping {
		s.sweeping = true
		go s.sweep()
	}
}

func (s *Subscribers) sweep() {
	for more := true; more; more = s.wakeSome() {
		time.Sleep(time.Millisecond)
	}
}

func (s *Subscribers) wakeSome() (more bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.owed = min(s.owed, len(s.members))
	for range min(s.owed, max(fewSubscribers, len(s.members)/100)) {
		s.next %= len(s.members)
		s.members[s.next].Notify()
		s.next++
		s.owed--
	}
	s.sweeping = s.owed > 0
	return s.sweeping
}
