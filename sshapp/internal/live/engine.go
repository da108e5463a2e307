// Package live holds what is going on right now: runs and their clocks, races,
// shared rooms and who watches them. It knows neither terminals nor the store.
package live

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/arcade/arcade/sshapp/internal/clock"
)

// Engine is what all that is live has in common.
type Engine struct {
	Clock    clock.Clock
	MaxMoves int
	// Stepped hears how long after its deadline each step came.
	Stepped func(late time.Duration)
	// Panicked hears of a panic in a game, which ends that game alone.
	Panicked func(cause string)

	scheduler scheduler
}

// Contain is deferred by whatever a timer calls, so that a panic stops only that.
func (v *Engine) Contain() {
	if cause := recover(); cause != nil {
		v.Panicked(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
	}
}
