package clock

import (
	"log/slog"
	"sync"
	"time"
)

const (
	longestStep = 7 * 24 * time.Hour // a longer one is a jump
	probation   = time.Hour          // for which the time after a jump must hold
)

// Watch notices when a clock jumps, so that nothing is thrown away on the word of a wrong one.
// It is safe for concurrent use.
type Watch struct {
	clock Clock
	log   *slog.Logger

	mu     sync.Mutex
	last   time.Time
	jumped time.Time // zero while the clock is steady
}

// NewWatch takes the last time that was believed before this start.
func NewWatch(c Clock, last time.Time, log *slog.Logger) *Watch {
	return &Watch{clock: c, log: log, last: last}
}

// Steady reports whether the clock has gone for an hour without a jump of over a week. Ask at least hourly.
func (w *Watch) Steady() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	now := w.clock.Now().Round(0) // without the monotonic reading, which never jumps
	if now.Sub(w.last).Abs() > longestStep {
		w.jumped = now
		w.log.Warn("the clock has jumped by over a week, or the server was off for that long; nothing is pruned until the new time has held for an hour",
			"from", w.last.UTC(), "to", now.UTC())
	}
	if now.Sub(w.jumped).Abs() >= probation {
		w.jumped = time.Time{}
	}
	w.last = now
	return w.jumped.IsZero()
}

// Plausible reports whether a time may be right. A machine that has lost its clock starts decades back.
func Plausible(t time.Time) bool { return t.Year() >= 2020 }
