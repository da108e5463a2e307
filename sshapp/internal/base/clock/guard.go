package clock

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist/date"
)

const (
	// Hold is how long a new time must last before the arcade acts on it.
	Hold = 5 * time.Minute
	// smallestJump lets small corrections through at once.
	smallestJump = 5 * time.Second
)

// Guard is the clock that the whole back end reads. It follows the machine's clock, but believes no new time until that has held.
// It is safe for concurrent use.
//
// A time.Time carries a monotonic reading, which setting the machine's clock does not change. So while the arcade runs, a guard
// sees a jump exactly, and goes on counting from the time before the jump. A machine that wakes from sleep looks the same.
//
// At a start there is no such reading to compare with, and a clock that is ahead looks like a server that was switched off.
// Now then gives the machine's time, while Certain goes on from the last time that the store knows.
type Guard struct {
	machine Clock
	log     *slog.Logger
	// calm points to the anchor while nothing is in doubt, so that Now takes no lock.
	calm atomic.Pointer[time.Time]

	mu          sync.Mutex
	hold        time.Duration
	anchor      time.Time // the reading from which the arcade's time is counted
	jump        time.Time // the first reading after a jump that has yet to hold, or zero
	stored      time.Time // the last time that was believed before this start
	start       time.Time
	unconfirmed bool // the time of the start is far from the stored one, and has yet to hold
}

// NewGuard takes the last time that was believed before this start.
func NewGuard(machine Clock, stored time.Time, log *slog.Logger) *Guard {
	now := machine.Now()
	return &Guard{machine: machine, log: log, hold: Hold, anchor: now, stored: stored.Round(0), start: now, unconfirmed: true}
}

// TrustMachine makes the guard believe every new time at once. That suits a player's own computer, which sleeps and starts often.
func (g *Guard) TrustMachine() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.hold = 0
}

// AfterFunc implements Clock.
func (g *Guard) AfterFunc(d time.Duration, f func()) Timer { return g.machine.AfterFunc(d, f) }

// Now implements Clock. Its monotonic reading is always the machine's, so no jump changes the length of a game.
func (g *Guard) Now() time.Time {
	if anchor := g.calm.Load(); anchor != nil {
		if now := g.machine.Now(); !jumped(*anchor, now) {
			return now
		}
	}
	return g.read().now
}

// Certain returns the latest time that is known to have come. It is earlier than Now only in the first minutes after a start.
func (g *Guard) Certain() time.Time {
	r := g.read()
	if r.expected.Before(r.now) {
		return r.expected
	}
	return r.now
}

// Latest returns the latest time that may have come. It is later than Now only after a start with a clock that seems behind.
func (g *Guard) Latest() time.Time {
	r := g.read()
	if r.expected.After(r.now) {
		return r.expected
	}
	return r.now
}

// InDoubt reports whether a new time has yet to hold.
func (g *Guard) InDoubt() bool { return g.read().wait > 0 }

// WaitForDate returns how long it will take to know which day it is. That is 0 unless a doubt is between two days,
// as dateOf tells them apart.
func (g *Guard) WaitForDate(dateOf func(time.Time) date.Date) time.Duration {
	if r := g.read(); dateOf(r.now) != dateOf(r.machine) || dateOf(r.now) != dateOf(r.expected) {
		return r.wait
	}
	return 0
}

// reading is one moment by three accounts, which agree unless something is in doubt.
type reading struct {
	now      time.Time
	machine  time.Time
	expected time.Time     // counted on from the stored time, until the start is confirmed
	wait     time.Duration // until the doubt ends, if the machine's clock holds
}

func (g *Guard) read() reading {
	g.mu.Lock()
	defer g.mu.Unlock()
	machine := g.machine.Now()
	expected := g.stored.Add(machine.Sub(g.start))
	g.followJump(machine, expected)
	if g.jump.IsZero() && (machine.Sub(expected).Abs() <= g.hold || machine.Sub(g.anchor) >= g.hold) {
		g.unconfirmed = false
	}

	r := reading{now: machine, machine: machine, expected: expected}
	switch {
	case !g.jump.IsZero():
		r.now, r.wait = g.counted(machine), g.hold-machine.Sub(g.jump)
		g.calm.Store(nil)
	case g.unconfirmed:
		r.wait = g.hold - machine.Sub(g.anchor)
	default:
		g.calm.Store(new(g.anchor))
	}
	if !g.unconfirmed {
		r.expected = r.now
	}
	return r
}

// followJump notices a jump of the machine's clock, and ends it when it has been undone or has held. It needs the lock.
func (g *Guard) followJump(machine, expected time.Time) {
	if !jumped(g.anchor, machine) {
		if !g.jump.IsZero() {
			g.log.Info("the machine's clock is back where it was")
		}
		g.jump = time.Time{}
		return
	}
	if g.unconfirmed && machine.Sub(expected).Abs() < g.counted(machine).Sub(expected).Abs() {
		// The machine started with a wrong clock, and has now been told the time.
		g.anchor, g.jump = machine, time.Time{}
		return
	}
	if g.jump.IsZero() || jumped(g.jump, machine) {
		g.jump = machine
		g.log.Warn("the machine's clock has jumped; the arcade keeps its own time until the new time has held",
			"from", g.counted(machine).UTC(), "to", machine.UTC(), "hold", g.hold)
	}
	if machine.Sub(g.jump) >= g.hold {
		g.anchor, g.jump, g.unconfirmed = machine, time.Time{}, false
		g.log.Info("the new time has held, and the arcade now goes by it")
	}
}

// counted returns what the machine's clock would say if nobody had set it since the anchor. It needs the lock.
func (g *Guard) counted(machine time.Time) time.Time { return g.anchor.Add(machine.Sub(g.anchor)) }

func jumped(from, to time.Time) bool { return setBy(from, to).Abs() >= smallestJump }

// setBy returns how far a clock was set forward between two of its readings. Round(0) drops the monotonic reading.
func setBy(from, to time.Time) time.Duration { return to.Round(0).Sub(from.Round(0)) - to.Sub(from) }
