package live

import (
	"slices"
	"sync"
	"time"

	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// Ticker ticks on absolute deadlines, so lateness does not add up. Its
// owner's lock guards it.
type Ticker struct {
	engine *Engine
	tick   func() // must not block: every game's steps share its goroutine
	due    time.Time
	latest time.Time // when the latest tick was due, or after a stall when it came
}

// NewTicker returns a ticker that is stopped.
func (e *Engine) NewTicker(tick func()) Ticker { return Ticker{engine: e, tick: tick} }

// Start plans the first tick. On a busy server that waits a little longer, to fall in with others.
func (t *Ticker) Start(interval time.Duration) {
	t.plan(t.engine.scheduler.nextBeat(t.engine.Clock.Now().Add(interval), interval))
}

func (t *Ticker) plan(due time.Time) { t.due = t.engine.scheduler.add(t.engine.Clock, due, t.tick) }

// Stop leaves a planned tick to come, and to be refused by Advance.
func (t *Ticker) Stop() { t.due = time.Time{} }

// Advance plans the next tick, unless this one is left over from before a stop.
// It skips those that a stall has missed, since nobody can steer a burst of steps.
// The ticker keeps its beat, or all that were stalled would share one from then on.
// So the tick after a stall may follow by as little as half an interval.
func (t *Ticker) Advance(interval time.Duration) bool {
	now := t.engine.Clock.Now()
	late := now.Sub(t.due)
	if t.due.IsZero() || late < 0 {
		return false
	}
	t.engine.Stepped(late)
	missed := late.Round(interval)
	t.latest = t.due
	if missed > 0 {
		t.latest = now
	}
	t.plan(t.due.Add(missed + interval))
	return true
}

// beat is the ticks that share a wake-up.
type beat struct {
	due   time.Time
	ticks []func()
}

// scheduler serves every ticker from one timer. A timer for each would start
// a goroutine, and grow its stack, for every step of every game.
type scheduler struct {
	mu      sync.Mutex
	clock   clock.Clock
	beats   []beat     // soonest first
	planned int        // their ticks
	spare   [][]func() // of beats that are over, so that a step makes no garbage
	timer   clock.Timer
	running bool
}

const (
	// Waking a sleeping core costs more than a step does, so perBeat tickers, or up to twice as many,
	// share a wake-up. More would queue in front of keys. An interval has at least fewestBeats.
	perBeat, fewestBeats = 32, 8
	// sameBeat allows for the rounding in moments that come from different readings of the clock.
	sameBeat = 100 * time.Microsecond
)

// nextBeat moves a moment on to the emptiest of the next beats that divide an interval.
func (s *scheduler) nextBeat(due time.Time, interval time.Duration) time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.planned < 2*fewestBeats {
		return due
	}
	gap, last := interval/fewestBeats, due.Add(interval/fewestBeats)
	for shared := s.planned / fewestBeats; shared >= 2*perBeat; shared /= 2 {
		gap /= 2 // which keeps the beats that others are on
	}
	best := due.Add(gap - time.Duration(due.UnixNano())%gap)
	for next := best.Add(gap); !next.After(last); next = next.Add(gap) {
		// Those who will be on a beat are still planned for an interval before it.
		if s.crowdAt(next.Add(-interval)) < s.crowdAt(best.Add(-interval)) {
			best = next
		}
	}
	return best
}

func (s *scheduler) crowdAt(due time.Time) int {
	if i, found := s.find(due); found {
		return len(s.beats[i].ticks)
	}
	return 0
}

func (s *scheduler) find(due time.Time) (i int, found bool) {
	return slices.BinarySearchFunc(s.beats, due, func(b beat, due time.Time) int { return int(b.due.Sub(due) / sameBeat) })
}

// add returns when the tick will be due, which is the moment of the beat that it joins.
func (s *scheduler) add(c clock.Clock, due time.Time, tick func()) time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	i, found := s.find(due)
	if !found {
		s.clock, s.beats = c, slices.Insert(s.beats, i, beat{due, s.takeSpare()})
		if i == 0 && !s.running {
			s.arm()
		}
	}
	s.beats[i].ticks = append(s.beats[i].ticks, tick)
	s.planned++
	return s.beats[i].due
}

func (s *scheduler) takeSpare() (ticks []func()) {
	if last := len(s.spare) - 1; last >= 0 {
		ticks, s.spare = s.spare[last], s.spare[:last]
	}
	return ticks
}

func (s *scheduler) arm() {
	if wait := s.beats[0].due.Sub(s.clock.Now()); s.timer == nil {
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
	for now := s.clock.Now(); len(s.beats) > 0 && !s.beats[0].due.After(now); {
		ticks := s.beats[0].ticks
		s.beats = slices.Delete(s.beats, 0, 1)
		s.mu.Unlock()
		for _, tick := range ticks {
			tick()
		}
		clear(ticks)
		s.mu.Lock()
		s.planned, s.spare = s.planned-len(ticks), append(s.spare, ticks[:0])
	}
	s.running = false
	if len(s.beats) > 0 {
		s.arm()
	}
}
