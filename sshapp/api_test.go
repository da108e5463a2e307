package sshapp_test

import (
	"time"

	"github.com/arcade/arcade/sshapp"
)

// apidiff does not look inside the internal types that Clock and Timer stand
// for. Assigning both ways fails to compile if either gains or loses a method.
type (
	releasedClock interface {
		Now() time.Time
		AfterFunc(time.Duration, func()) sshapp.Timer
	}
	releasedTimer interface {
		Stop() bool
		Reset(time.Duration) bool
	}
)

var (
	_ releasedClock = sshapp.Clock(nil)
	_ sshapp.Clock  = releasedClock(nil)
	_ releasedTimer = sshapp.Timer(nil)
	_ sshapp.Timer  = releasedTimer(nil)
)
