package live

import (
	"slices"
	"sync"
	"time"

	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// Ticker calls a function at a fixed interval. Its deadlines are absolute, so lateness does not add up. It has no lock of its own: its
// owner's lock must guard it.
type Ticker struct {
	engine *Engine
	tick   func() // must not block: every game's steps share its goroutine
	due    time.Time
	latest time.Time // when the latest tick was due; after a stall, when that tick actually came
}

// NewTicker returns a ticker that is stopped.
func (e *Engine) NewTicker(tick func()) Ticker { return Ticker{engine: e, tick: tick} }

// Start plans the first tick, one interval from now. On a busy server that tick comes a little later, so that it can share a wake-up
// with other tickers.
func (t *Ticker) Start(interval time.Duration) {
	t.plan(t.engine.scheduler.nextBeat(t.engine.Clock.Now().Add(interval), interval))
}

func (t *Ticker) plan(due time.Time) { t.due = t.engine.scheduler.add(t.engine.Clock, due, t.tick) }

// Stop stops the ticker. A tick that is already planned still comes, but Advance returns false for it.
func (t *Ticker) Stop() { t.due = time.Time{} }

// Advance must be called at each tick. It plans the next tick and returns true, unless this tick is left over from before a Stop.
//
// Ticks that were missed during a stall are skipped, since nobody can steer through a burst of steps. The ticker stays on its old
// schedule, because otherwise all the stalled tickers would share one wake-up from then on. So the tick after a stall may follow by as
// little as half an interval.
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

// beat is one wake-up of the timer, with the ticks that share it.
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
	planned int        // the number of ticks in all the beats
	spare   [][]func() // the emptied lists of past beats, which are reused so that a step allocates nothing
	timer   clock.Timer
	running bool
}

const (
	// Waking a sleeping core costs more than a step does, so between perBeat and twice as many tickers share a wake-up. With more than
	// that, players' keys would have to wait behind the steps. An interval is divided into at least fewestBeats beats.
	perBeat, fewestBeats = 32, 8
	// Two moments that are less than sameBeat apart count as the same beat. That allows for rounding between different readings of the
	// clock.
	sameBeat = 100 * time.Microsecond
)

// nextBeat delays the moment due to the least crowded beat within the next 1/fewestBeats of an interval. If there are only a few
// tickers, it returns due unchanged.
func (s *scheduler) nextBeat(due time.Time, interval time.Duration) time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.planned < 2*fewestBeats {
		return due
	}
	gap, last := interval/fewestBeats, due.Add(interval/fewestBeats)
	for shared := s.planned / fewestBeats; shared >= 2*perBeat; shared /= 2 {
		gap /= 2 // Halving the gap adds beats between the existing beats, and moves none of those.
	}
	best := due.Add(gap - time.Duration(due.UnixNano())%gap)
	for next := best.Add(gap); !next.After(last); next = next.Add(gap) {
		// The tickers that will be on a beat are still planned for the beat one interval earlier, so they are counted there.
		if s.ticksAt(next.Add(-interval)) < s.ticksAt(best.Add(-interval)) {
			best = next
		}
	}
	return best
}

func (s *scheduler) ticksAt(due time.Time) int {
	if i, found := s.find(due); found {
		return len(s.beats[i].ticks)
	}
	return 0
}

func (s *scheduler) find(due time.Time) (i int, found bool) {
	return slices.BinarySearchFunc(s.beats, due, func(b beat, due time.Time) int { return int(b.due.Sub(due) / sameBeat) })
}

// add plans a tick. It returns when the tick will be due, which is the moment of the beat that the tick joins.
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
