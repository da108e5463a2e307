package live

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Signal tells its listener that something has changed. Notifications that arrive while the listener is busy are merged into one, so a
// slow listener skips ahead and the notifier never waits. The zero value is ready to use.
//
// Each delivery starts a new goroutine, in place of waking a goroutine that waits. A new goroutine reuses a stack that is still in the
// processor's cache, so it costs less than waking one of thousands whose stacks have left the cache.
type Signal struct {
	mu                  sync.Mutex
	hear                func()
	deliver             func() // s.callListener, stored because making the method value would allocate each time
	unheard, delivering bool
}

// Listen sets the listener, or removes it if hear is nil. A notification that is still pending is delivered to the new listener. Calls
// of the listener never overlap, and the listener may block.
func (s *Signal) Listen(hear func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hear, s.deliver = hear, s.callListener
	s.startDelivery()
}

// Channel sets a listener that sends on the returned channel, for use in a select.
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

// Notify arranges for the listener to be called. It never waits for the listener.
func (s *Signal) Notify() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unheard = true
	s.startDelivery()
}

// startDelivery starts a goroutine to call the listener, if one is needed. The caller must hold s.mu.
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

// nextCall returns the listener if a notification is pending. If none is pending, or there is no listener, it ends the delivery and
// returns nil.
func (s *Signal) nextCall() (hear func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.delivering = s.unheard && s.hear != nil; s.delivering {
		s.unheard, hear = false, s.hear
	}
	return hear
}

// Subscribers is a set of signals that are notified together. The zero value is empty.
type Subscribers struct {
	mu         sync.Mutex
	members    []*Signal
	size       atomic.Int32 // len(members), readable without the lock: every step checks it, and it is usually 0
	next       int          // the index of the member that the sweep notifies next
	unnotified int          // how many members the sweep has yet to notify
	sweeping   bool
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

// Remove takes a signal out of the set, if it is a member.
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

// Notify notifies every member. A large set is notified a few members at a time, over about a tenth of a second, because drawing all
// of their frames at once would delay everyone's keys.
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
	s.unnotified = len(s.members)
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
	s.unnotified = min(s.unnotified, len(s.members))
	for range min(s.unnotified, max(fewSubscribers, len(s.members)/100)) {
		s.next %= len(s.members)
		s.members[s.next].Notify()
		s.next++
		s.unnotified--
	}
	s.sweeping = s.unnotified > 0
	return s.sweeping
}
