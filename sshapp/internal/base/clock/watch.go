package clock

import (
	"log/slog"
	"sync"
	"time"
)

const (
	longestStep     = 7 * 24 * time.Hour // two readings further apart than this count as a jump
	longestStepBack = 24 * time.Hour
	probation       = time.Hour // how long the clock must run normally after a jump
)

// Watch decides whether the clock can be trusted for changes that cannot be undone, such as deleting old data. It is stricter than a Guard:
// after a large jump, it withholds its trust for an hour. It is safe for concurrent use.
type Watch struct {
	clock *Guard
	log   *slog.Logger

	mu         sync.Mutex
	last       time.Time
	lastSteady time.Time // the latest time at which the clock was steady
	jumped     time.Time // zero while the clock is steady
}

// NewWatch returns a Watch over a Guard. Last is the last time that the arcade accepted before this start.
func NewWatch(c *Guard, last time.Time, log *slog.Logger) *Watch {
	return &Watch{clock: c, log: log, last: last, lastSteady: last}
}

// Steady reports whether the clock can be trusted: the time is not in doubt, and has had no large jump for an hour. Call it at least once
// an hour.
func (w *Watch) Steady() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	reading, inDoubt := w.clock.Now(), w.clock.InDoubt()
	now := reading.Round(0) // without the monotonic reading, which never jumps
	if step := now.Sub(w.last); step > longestStep || step < -longestStepBack || jumpBetween(w.last, reading).Abs() > probation {
		w.jumped = now
		w.log.Warn("the clock has jumped, or the server was off for over a week; nothing is pruned until the new time has held for an hour",
			"from", w.last.UTC(), "to", now.UTC())
	}
	w.last = reading
	if inDoubt || now.Sub(w.jumped).Abs() < probation {
		return false
	}
	w.jumped, w.lastSteady = time.Time{}, now
	return true
}

// MayRewind reports whether the arcade may undo things that are dated in the future, on the grounds that the clock was ahead when they were
// done. But the present clock may be the wrong one. So if it is more than a day behind the last steady time, it must first run for an hour.
func (w *Watch) MayRewind() bool {
	w.Steady()
	w.mu.Lock()
	defer w.mu.Unlock()
	const firstYear = 2020 // a machine that has lost its clock starts decades back
	return !w.clock.InDoubt() && w.last.Year() >= firstYear && w.lastSteady.Sub(w.last) <= longestStepBack
}
