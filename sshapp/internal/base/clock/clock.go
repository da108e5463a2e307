// Package clock is time as the arcade sees it, so that tests can move it.
package clock

import (
	"time"

	"github.com/arcade/arcade/persist/date"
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

// System is the real time.
type System struct{}

// Now implements Clock.
func (System) Now() time.Time { return time.Now() }

// AfterFunc implements Clock.
func (System) AfterFunc(d time.Duration, f func()) Timer { return time.AfterFunc(d, f) }

// UTCDate returns the date in UTC. It serves quotas and the names of backups; the days that players see come from the calendar.
func UTCDate(t time.Time) date.Date { return date.Of(t.UTC()) }
