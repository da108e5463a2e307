package live

import "time"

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
