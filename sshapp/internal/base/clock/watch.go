package clock

import (
	"log/slog"
	"sync"
	"time"
)

const (
	longestStep     = 7 * 24 * time.Hour // a longer one is a jump
	longestStepBack = 24 * time.Hour
	probation       = time.Hour // for which the time after a jump must hold
)

// Watch asks more of a clock than a Guard does, for the sake of what cannot be undone: after a long step,
// nothing is thrown away for an hour. It is safe for concurrent use.
type Watch struct {
	clock *Guard
	log   *slog.Logger

	mu       sync.Mutex
	last     time.Time
	believed time.Time // the latest time at which it was steady
	jumped   time.Time // zero while the clock is steady
}

// NewWatch takes the last time that was believed before this start.
func NewWatch(c *Guard, last time.Time, log *slog.Logger) *Watch {
	return &Watch{clock: c, log: log, last: last, believed: last}
}

// Steady reports whether the clock can be trusted: it is not in doubt, and has gone for an hour without a long step.
// Ask at least hourly.
func (w *Watch) Steady() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	reading, inDoubt := w.clock.Now(), w.clock.InDoubt()
	now := reading.Round(0) // without the monotonic reading, which never jumps
	if step := now.Sub(w.last); step > longestStep || step < -longestStepBack || setBy(w.last, reading).Abs() > probation {
		w.jumped = now
		w.log.Warn("the clock has jumped, or the server was off for over a week; nothing is pruned until the new time has held for an hour",
			"from", w.last.UTC(), "to", now.UTC())
	}
	w.last = reading
	if inDoubt || now.Sub(w.jumped).Abs() < probation {
		return false
	}
	w.jumped, w.believed = time.Time{}, now
	return true
}

// MayRewind reports whether what was done at a later time may be taken back, as the work of a clock that ran ahead.
// The present clock may be the wrong one, so a time before the last that was believed must first hold for an hour.
func (w *Watch) MayRewind() bool {
	w.Steady()
	w.mu.Lock()
	defer w.mu.Unlock()
	const firstYear = 2020 // a machine that has lost its clock starts decades back
	return !w.clock.InDoubt() && w.last.Year() >= firstYear && w.believed.Sub(w.last) <= longestStepBack
}
