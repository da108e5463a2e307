package live

import (
	"slices"
	"sync"
	"time"
)

// Mailbox tells its reader that something has changed. Posts that the reader
// has not got to collapse into one, so a slow reader skips and nobody waits.
type Mailbox chan struct{}

// NewMailbox returns an empty mailbox.
func NewMailbox() Mailbox { return make(Mailbox, 1) }

// Post never blocks.
func (m Mailbox) Post() {
	select {
	case m <- struct{}{}:
	default:
	}
}

// Audience is a set of mailboxes that follow one thing. The zero value is empty.
type Audience struct {
	mu       sync.Mutex
	members  []Mailbox
	next     int // where the sweep has come to
	owed     int // how many it has yet to wake
	sweeping bool
}

const smallAudience = 8

// Add makes a mailbox a member.
func (a *Audience) Add(m Mailbox) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !slices.Contains(a.members, m) {
		a.members = append(a.members, m)
	}
}

// Remove ends a membership, if there is one.
func (a *Audience) Remove(m Mailbox) {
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
func (a *Audience) Size() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.members)
}

// Notify posts to every member. A crowd is woken a few at a time over about a
// tenth of a second, or its frames would queue in front of everyone's keys.
func (a *Audience) Notify() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.members) <= smallAudience {
		for _, m := range a.members {
			m.Post()
		}
		return
	}
	if a.owed = len(a.members); !a.sweeping {
		a.sweeping = true
		go a.sweep()
	}
}

func (a *Audience) sweep() {
	for more := true; more; more = a.wakeSome() {
		time.Sleep(time.Millisecond)
	}
}

func (a *Audience) wakeSome() (more bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.owed = min(a.owed, len(a.members))
	for range min(a.owed, max(smallAudience, len(a.members)/100)) {
		a.next %= len(a.members)
		a.members[a.next].Post()
		a.next++
		a.owed--
	}
	a.sweeping = a.owed > 0
	return a.sweeping
}
