// Package live holds what is going on right now: runs and their clocks, races,
// shared rooms and who watches them. It knows neither terminals nor the store.
package live

import (
	"fmt"
	"runtime/debug"
	"time"
)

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

	beats schedule
}

// Contain is deferred by whatever a timer calls, so that a panic stops only that.
func (v *Venue) Contain() {
	if cause := recover(); cause != nil {
		v.Panicked(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
	}
}
