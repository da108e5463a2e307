// Package clock is the arcade's source of time. Tests replace the Clock to move time forward, and Guard protects the arcade from a system
// clock that jumps.
package clock

import (
	"time"

	"github.com/arcade/arcade/persist/date"
)

// Clock tells the time, and sets timers, for everything that a player can notice.
type Clock interface {
	Now() time.Time
	// AfterFunc calls f on another goroutine once d has passed.
	AfterFunc(d time.Duration, f func()) Timer
}

// Timer is a call that AfterFunc has scheduled. Its methods work like those of time.Timer.
type Timer interface {
	Stop() bool
	Reset(time.Duration) bool
}

// System is the Clock of the operating system.
type System struct{}

// Now implements Clock.
func (System) Now() time.Time { return time.Now() }

// AfterFunc implements Clock.
func (System) AfterFunc(d time.Duration, f func()) Timer { return time.AfterFunc(d, f) }

// UTCDate returns the date of t in UTC. It is for daily quotas and the names of backups. The days that players see come from package
// calendar.
func UTCDate(t time.Time) date.Date { return date.Of(t.UTC()) }
