// Package live holds what is going on right now: runs, their clocks and
// who watches them. It knows neither terminals nor the store.
package live

import (
	"log/slog"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
)

// Engine is what all running games have in common.
type Engine struct {
	Clock    clock.Clock
	MaxMoves int
	MaxDelay time.Duration // of a round trip that is made up for
	// Log hears of a panic in a game, which ends that game alone.
	Log *slog.Logger
	// Stepped hears how long after its deadline each step came.
	Stepped func(late time.Duration)

	scheduler scheduler
	stopping  atomic.Bool
}

// Stopping says that the server is about to end every session. The pauses that follow are not the players' own.
func (e *Engine) Stopping() { e.stopping.Store(true) }

// Try runs a game's code, and reports whether it came back without a panic.
func (e *Engine) Try(do func()) (ok bool) {
	defer panics.Contain(e.Log)
	do()
	return true
}

// dealers leaves a core to the games' timers, however many people deal at once: a deal may take a search.
var dealers = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))

// Deal draws a run's record and opens it, in turn with everyone else's.
func Deal(mode *games.Mode, seed games.Seed) games.Record {
	dealers <- struct{}{}
	defer func() { <-dealers }()
	return mode.Game.Opened(mode.NewRecord(seed))
}
