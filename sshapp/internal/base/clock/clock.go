// Package clock is time as the arcade sees it, so that tests can move it.
package clock

import (
	"time"

	"github.com/arcade/arcade/sshapp/internal/live"
)

// These are declared in package live, because the exported sshapp.Clock and
// sshapp.Timer name them there.
type (
	// Clock tells the time to everything that a player can notice.
	Clock = live.Clock
	// Timer is a call that a Clock has yet to make.
	Timer = live.Timer
)

// System is the real time.
type System struct{}

// Now implements Clock.
func (System) Now() time.Time { return time.Now() }

// AfterFunc implements Clock.
func (System) AfterFunc(d time.Duration, f func()) Timer { return time.AfterFunc(d, f) }

// Day returns the start of the UTC day in which t lies.
func Day(t time.Time) time.Time { return t.UTC().Truncate(24 * time.Hour) }
