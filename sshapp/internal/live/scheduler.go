package live

import (
	"container/heap"
	"sync"
	"time"
)

// Ticker ticks on absolute deadlines, so lateness does not add up. Its
// owner's lock guards it.
type Ticker struct {
	engine *Engine
	tick   func() // must not block: every game's steps share its goroutine
	due    time.Time
}

// NewTicker returns a ticker that is stopped.
func (e *Engine) NewTicker(tick func()) Ticker { return Ticker{engine: e, tick: tick} }

// Start plans the first tick. On a busy server that waits a little longer, to fall in with others.
func (t *Ticker) Start(interval time.Duration) {
	t.plan(t.engine.scheduler.nextBeat(t.engine.Clock.Now().Add(interval), interval))
}

func (t *Ticker) plan(due time.Time) {
	t.due = due
	t.engine.scheduler.add(t.engine.Clock, planned{due, t})
}

// Stop leaves a planned tick to come, and to be refused by Advance.
func (t *Ticker) Stop() { t.due = time.Time{} }

// Advance plans the next tick, unless this one is left over from before a stop.
// After a stall it carries on from now: nobody can steer a burst of steps that
// catches up.
func (t *Ticker) Advance(interval time.Duration) bool {
	now := t.engine.Clock.Now()
	late := now.Sub(t.due)
	if t.due.IsZero() || late < 0 {
		return false
	}
	t.engine.Stepped(late)
	if late > interval/2 {
		t.due = now
	}
	t.plan(t.due.Add(interval))
	return true
}

type planned struct {
	due time.Time
	*Ticker
}

// scheduler serves every ticker from one timer. A timer for each would start
// a goroutine, and grow its stack, for every step of every game.
type scheduler struct {
	mu      sync.Mutex
	clock   Clock
	queue   tickQueue
	timer   Timer
	running bool
}

// Waking a sleeping core costs more than a step does, so perBeat tickers, or up to twice as many,
// share a wake-up. More would queue in front of keys. An interval has at least fewestBeats.
const perBeat, fewestBeats = 32, 8

// nextBeat moves a moment on to the next of the beats that divide an interval. A ticker that starts on one stays on it.
func (s *scheduler) nextBeat(due time.Time, interval time.Duration) time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) < 2*fewestBeats {
		return due
	}
	beat := interval / fewestBeats
	for shared := len(s.queue) / fewestBeats; shared >= 2*perBeat; shared /= 2 {
		beat /= 2 // which keeps the beats that others are on
	}
	return due.Add(beat - time.Duration(due.UnixNano())%beat)
}

func (s *scheduler) add(clock Clock, p planned) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clock, s.queue = clock, append(s.queue, p)
	heap.Fix(&s.queue, len(s.queue)-1)
	if !s.running && s.queue[0] == p {
		s.arm()
	}
}

func (s *scheduler) arm() {
	if wait := s.queue[0].due.Sub(s.clock.Now()); s.timer == nil {
		s.timer = s.clock.AfterFunc(wait, s.run)
	} else {
		s.timer.Reset(wait)
	}
}

func (s *scheduler) run() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.running {
		return
	}
	s.running = true
	for now := s.clock.Now(); len(s.queue) > 0 && !s.queue[0].due.After(now); {
		tick := s.queue[0].tick
		heap.Pop(&s.queue)
		s.mu.Unlock()
		tick()
		s.mu.Lock()
	}
	s.running = false
	if len(s.queue) > 0 {
		s.arm()
	}
}

// tickQueue is a heap whose Push and Pop carry no value, which would be allocated.
type tickQueue []planned

func (q *tickQueue) Len() int           { return len(*q) }
func (q *tickQueue) Less(i, j int) bool { return (*q)[i].due.Before((*q)[j].due) }
func (q *tickQueue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *tickQueue) Push(any)           {}

func (q *tickQueue) Pop() any {
	last := len(*q) - 1
	(*q)[last] = planned{}
	*q = (*q)[:last]
	return nil
}
