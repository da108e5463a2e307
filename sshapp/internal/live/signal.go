package live

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Signal tells its listener that something has changed. Notifications that the
// listener has not got to collapse into one, so a slow listener skips and nobody waits.
// The zero value has nothing to tell.
//
// No goroutine waits for it. One that is started afresh has a stack that was just
// in use, and costs less than waking one of thousands that have left the processor's cache.
type Signal struct {
	mu                  sync.Mutex
	hear                func()
	deliver             func() // callListener, kept since a go statement would allocate it
	unheard, delivering bool
}

// Listen sets the listener, which hears of earlier notifications too, or with nil
// lets go of it. Its calls never overlap, and it may block.
func (s *Signal) Listen(hear func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hear, s.deliver = hear, s.callListener
	s.startDelivery()
}

// Channel is Listen, for a listener that selects.
func (s *Signal) Channel() <-chan struct{} {
	changed := make(chan struct{}, 1)
	s.Listen(func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	return changed
}

// Notify never blocks.
func (s *Signal) Notify() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unheard = true
	s.startDelivery()
}

// startDelivery needs the lock.
func (s *Signal) startDelivery() {
	if s.unheard && s.hear != nil && !s.delivering {
		s.delivering = true
		go s.deliver()
	}
}

func (s *Signal) callListener() {
	for hear := s.nextCall(); hear != nil; hear = s.nextCall() {
		hear()
	}
}

// nextCall returns nil, and ends the delivery, unless there is something to tell and someone to hear it.
func (s *Signal) nextCall() (hear func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.delivering = s.unheard && s.hear != nil; s.delivering {
		s.unheard, hear = false, s.hear
	}
	return hear
}

// Subscribers is a set of signals that follow one thing. The zero value is empty.
type Subscribers struct {
	mu       sync.Mutex
	members  []*Signal
	size     atomic.Int32 // of members; each step asks, and mostly there are none
	next     int          // where the sweep has come to
	owed     int          // how many it has yet to wake
	sweeping bool
}

const fewSubscribers = 8

// Add makes a signal a member.
func (s *Subscribers) Add(signal *Signal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.members, signal) {
		s.members = append(s.members, signal)
		s.size.Add(1)
	}
}

// Remove ends a membership, if there is one.
func (s *Subscribers) Remove(signal *Signal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.members, signal); i >= 0 {
		s.members = slices.Delete(s.members, i, i+1)
		s.size.Add(-1)
		if i < s.next {
			s.next--
		}
	}
}

// Size returns the number of members.
func (s *Subscribers) Size() int { return int(s.size.Load()) }

// Notify tells every member. A crowd is woken a few at a time over about a
// tenth of a second, or its frames would queue in front of everyone's keys.
func (s *Subscribers) Notify() {
	if s.Size() == 0 {
		return
	}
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
