// Package live holds what is going on right now: runs and their clocks, races,
// shared rooms and who watches them. It knows neither terminals nor the store.
package live

import "time"

// Clock tells the time to everything that a player can notice.
type Clock interface {
	Now() time.Time
	// AfterFunc calls f on another goroutine once d has passed.
	AfterFunc(d time.Duration, f func()) Timer
}

// Timer is a call that a Clock has yet to make.
type Timer interface {
	Stop() bool
	Reset(time.Duration) bool
}

// SystemClock is the real time.
type SystemClock struct{}

// Now implements Clock.
func (SystemClock) Now() time.Time { return time.Now() }

// AfterFunc implements Clock.
func (SystemClock) AfterFunc(d time.Duration, f func()) Timer { return time.AfterFunc(d, f) }

// Venue is what all that is live has in common.
type Venue struct {
	Clock    Clock
	MaxMoves int
	// Stepped hears how long after its deadline each step came.
	Stepped func(late time.Duration)
	// Panicked hears of a panic in a game, which ends that game alone.
	Panicked func(cause string)
}

// metronome beats on absolute deadlines, so lateness does not add up. Its
// owner's lock guards it.
type metronome struct {
	venue *Venue
	beat  func()
	timer Timer
	due   time.Time
}

func (m *metronome) start(after time.Duration) {
	m.due = m.venue.Clock.Now().Add(after)
	m.arm(after)
}

func (m *metronome) arm(after time.Duration) {
	if m.timer == nil {
		m.timer = m.venue.Clock.AfterFunc(after, m.beat)
	} else {
		m.timer.Reset(after)
	}
}

func (m *metronome) stop() {
	if m.timer != nil {
		m.timer.Stop()
	}
}

// advance sets the next deadline. It returns false for a call left over from
// before a restart. After a stall it carries on from now: nobody can steer a
// burst of steps that catches up.
func (m *metronome) advance(interval time.Duration) bool {
	now := m.venue.Clock.Now()
	late := now.Sub(m.due)
	if late < 0 {
		m.arm(-late)
		return false
	}
	m.venue.Stepped(late)
	if m.due = m.due.Add(interval); late > interval/2 {
		m.due = now.Add(interval)
	}
	m.arm(m.due.Sub(now))
	return true
}
