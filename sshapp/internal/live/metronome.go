package live

import (
	"container/heap"
	"sync"
	"time"

	"github.com/arcade/arcade/sshapp/internal/clock"
)

// metronome beats on absolute deadlines, so lateness does not add up. Its
// owner's lock guards it.
type metronome struct {
	venue *Venue
	beat  func() // must not block: every game's steps share its goroutine
	due   time.Time
}

func (m *metronome) start(after time.Duration) { m.plan(m.venue.Clock.Now().Add(after)) }

func (m *metronome) plan(due time.Time) {
	m.due = due
	m.venue.beats.add(m.venue.Clock, planned{due, m})
}

// stop leaves a planned beat to come, and to be refused by advance.
func (m *metronome) stop() { m.due = time.Time{} }

// advance plans the next beat, unless this one is left over from before a stop.
// After a stall it carries on from now: nobody can steer a burst of steps that
// catches up.
func (m *metronome) advance(interval time.Duration) bool {
	now := m.venue.Clock.Now()
	late := now.Sub(m.due)
	if m.due.IsZero() || late < 0 {
		return false
	}
	if m.venue.Stepped(late); late > interval/2 {
		m.due = now
	}
	m.plan(m.due.Add(interval))
	return true
}

type planned struct {
	due time.Time
	*metronome
}

// schedule serves every metronome from one timer. A timer for each would start
// a goroutine, and grow its stack, for every step of every game.
type schedule struct {
	mu      sync.Mutex
	clock   clock.Clock
	queue   beatQueue
	timer   clock.Timer
	running bool
}

func (s *schedule) add(clock clock.Clock, p planned) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clock, s.queue = clock, append(s.queue, p)
	if heap.Fix(&s.queue, len(s.queue)-1); !s.running && s.queue[0] == p {
		s.arm()
	}
}

func (s *schedule) arm() {
	if wait := s.queue[0].due.Sub(s.clock.Now()); s.timer == nil {
		s.timer = s.clock.AfterFunc(wait, s.run)
	} else {
		s.timer.Reset(wait)
	}
}

func (s *schedule) run() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running {
		return
	}
	s.running = true
	for now := s.clock.Now(); len(s.queue) > 0 && !s.queue[0].due.After(now); {
		beat := s.queue[0].beat
		heap.Pop(&s.queue)
		s.mu.Unlock()
		beat()
		s.mu.Lock()
	}
	if s.running = false; len(s.queue) > 0 {
		s.arm()
	}
}

// beatQueue is a heap whose Push and Pop carry no value, which would be allocated.
type beatQueue []planned

func (q *beatQueue) Len() int           { return len(*q) }
func (q *beatQueue) Less(i, j int) bool { return (*q)[i].due.Before((*q)[j].due) }
func (q *beatQueue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *beatQueue) Push(any)           {}

func (q *beatQueue) Pop() any {
	last := len(*q) - 1
	(*q)[last] = planned{}
	*q = (*q)[:last]
	return nil
}
