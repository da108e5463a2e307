package live

import (
	"slices"
	"sync"
	"time"
)

// Signal tells its reader that something has changed. Notifications that the
// reader has not got to collapse into one, so a slow reader skips and nobody waits.
type Signal chan struct{}

// NewSignal returns one with nothing to tell.
func NewSignal() Signal { return make(Signal, 1) }

// Notify never blocks.
func (m Signal) Notify() {
	select {
	case m <- struct{}{}:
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
func (a *Subscribers) Add(m Signal) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !slices.Contains(a.members, m) {
		a.members = append(a.members, m)
	}
}

// Remove ends a membership, if there is one.
func (a *Subscribers) Remove(m Signal) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if i := slices.Index(a.members, m); i >= 0 {
		a.members = slices.Delete(a.members, i, i+1)
		if i < a.next {
			a.next--
		}
	}
}

// Size returns the number of members.
func (a *Subscribers) Size() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.members)
}

// Notify tells every member. A crowd is woken a few at a time over about a
// tenth of a second, or its frames would queue in front of everyone's keys.
func (a *Subscribers) Notify() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.members) <= fewSubscribers {
		for _, m := range a.members {
			m.Notify()
		}
		return
	}
	a.owed = len(a.members)
	if !a.sweeping {
		a.sweeping = true
		go a.sweep()
	}
}

func (a *Subscribers) sweep() {
	for more := true; more; more = a.wakeSome() {
		time.Sleep(time.Millisecond)
	}
}

func (a *Subscribers) wakeSome() (more bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.owed = min(a.owed, len(a.members))
	for range min(a.owed, max(fewSubscribers, len(a.members)/100)) {
		a.next %= len(a.members)
		a.members[a.next].Notify()
		a.next++
		a.owed--
	}
	a.sweeping = a.owed > 0
	return a.sweeping
}
