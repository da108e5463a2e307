package clock

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist/date"
)

const (
	// Hold is how long the machine's clock must keep a new time, after a jump, before the arcade accepts that time.
	Hold = 5 * time.Minute
	// smallestJump is the smallest change of the clock that counts as a jump. Smaller corrections are accepted at once.
	smallestJump = 5 * time.Second
)

// Guard is the Clock that the whole back end reads. It follows the machine's clock, but when that clock jumps, the Guard accepts the new
// time only after the clock has kept it for Hold. Until then the time is "in doubt". A Guard is safe for concurrent use.
//
// A time.Time carries a monotonic reading, which setting the machine's clock does not change. So while the arcade runs, a Guard can measure
// a jump exactly, and goes on counting from the time before the jump. Waking from sleep looks like a jump too.
//
// When the arcade starts there is no earlier monotonic reading, and a clock that is ahead cannot be told from a server that was switched
// off for a while. Now then returns the machine's time, while Certain counts on from the last time saved in the store.
type Guard struct {
	machine Clock
	log     *slog.Logger
	// steadyAnchor holds a copy of anchor while nothing is in doubt, and nil otherwise. It lets Now run without the lock.
	steadyAnchor atomic.Pointer[time.Time]

	mu          sync.Mutex
	hold        time.Duration
	anchor      time.Time // the reading from which the arcade's time is counted
	jump        time.Time // the first reading after a jump that is not yet accepted, or zero
	stored      time.Time // the last accepted time before this start of the arcade
	start       time.Time
	unconfirmed bool // the time at the start was far from stored, and is not yet accepted
}

// NewGuard returns a Guard over the machine's clock. Stored is the last time that the arcade accepted before this start.
func NewGuard(machine Clock, stored time.Time, log *slog.Logger) *Guard {
	now := machine.Now()
	return &Guard{machine: machine, log: log, hold: Hold, anchor: now, stored: stored.Round(0), start: now, unconfirmed: true}
}

// TrustMachine makes the Guard accept every new time at once. That suits a player's own computer, which often sleeps and restarts.
func (g *Guard) TrustMachine() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.hold = 0
}

// AfterFunc implements Clock.
func (g *Guard) AfterFunc(d time.Duration, f func()) Timer { return g.machine.AfterFunc(d, f) }

// Now implements Clock. Its monotonic reading is always the machine's, so no jump changes the length of a game.
func (g *Guard) Now() time.Time {
	if anchor := g.steadyAnchor.Load(); anchor != nil {
		if now := g.machine.Now(); !jumped(*anchor, now) {
			return now
		}
	}
	return g.read().now
}

// Certain returns the latest time that has certainly been reached. It is earlier than Now only in the first minutes after a start.
func (g *Guard) Certain() time.Time {
	r := g.read()
	if r.expected.Before(r.now) {
		return r.expected
	}
	return r.now
}

// Latest returns the latest time that may have been reached. It is later than Now only after a start with a clock that seems to be behind.
func (g *Guard) Latest() time.Time {
	r := g.read()
	if r.expected.After(r.now) {
		return r.expected
	}
	return r.now
}

// InDoubt reports whether the Guard is still waiting to accept a new time.
func (g *Guard) InDoubt() bool { return g.read().wait > 0 }

// WaitForDate returns how long it will be until today's date is certain, where dateOf gives the date of a time. It returns 0 unless the
// time is in doubt and the possible times fall on different dates.
func (g *Guard) WaitForDate(dateOf func(time.Time) date.Date) time.Duration {
	if r := g.read(); dateOf(r.now) != dateOf(r.machine) || dateOf(r.now) != dateOf(r.expected) {
		return r.wait
	}
	return 0
}

// reading is the present moment according to the Guard, the machine and the store. All three agree unless the time is in doubt.
type reading struct {
	now      time.Time
	machine  time.Time
	expected time.Time     // the stored time plus the time since the start, until the start is confirmed
	wait     time.Duration // how long until the doubt ends, unless the machine's clock jumps again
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
		g.steadyAnchor.Store(nil)
	case g.unconfirmed:
		r.wait = g.hold - machine.Sub(g.anchor)
	default:
		g.steadyAnchor.Store(new(g.anchor))
	}
	if !g.unconfirmed {
		r.expected = r.now
	}
	return r
}

// followJump notices when the machine's clock jumps, when the jump is undone, and when the new time has lasted long enough to be accepted.
// The caller holds the lock.
func (g *Guard) followJump(machine, expected time.Time) {
	if !jumped(g.anchor, machine) {
		if !g.jump.IsZero() {
			g.log.Info("the machine's clock is back where it was")
		}
		g.jump = time.Time{}
		return
	}
	if g.unconfirmed && machine.Sub(expected).Abs() < g.counted(machine).Sub(expected).Abs() {
		// The jump brings the clock closer to the stored time, so the machine started with a wrong clock that has now been corrected.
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

// counted returns what the machine's clock would say if nobody had set it since the anchor. The caller holds the lock.
func (g *Guard) counted(machine time.Time) time.Time { return g.anchor.Add(machine.Sub(g.anchor)) }

func jumped(from, to time.Time) bool { return jumpBetween(from, to).Abs() >= smallestJump }

// jumpBetween returns how far a clock was set forward between two of its readings. Round(0) drops the monotonic reading.
func jumpBetween(from, to time.Time) time.Duration {
	return to.Round(0).Sub(from.Round(0)) - to.Sub(from)
}
