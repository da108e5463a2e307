// Package live holds what is going on right now: the runs in progress, their clocks, and who watches them. It knows nothing of
// terminals or of the store.
//
// A stepped run is a run of a mode that moves on a timer, such as Snake. A run of any other mode is called a puzzle here.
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
	MaxDelay time.Duration // the longest round trip that is made up for
	// Log records a panic in a game's code. Such a panic ends only the run or the field in which it happened.
	Log *slog.Logger
	// Stepped is called for each step, with how late the step came.
	Stepped func(late time.Duration)

	scheduler scheduler
	stopping  atomic.Bool
}

// Stopping tells the engine that the server is about to end every session. The pauses that follow are not counted against the players.
func (e *Engine) Stopping() { e.stopping.Store(true) }

// Try runs a game's code, and reports whether it came back without a panic.
func (e *Engine) Try(do func()) (ok bool) {
	defer panics.Contain(e.Log)
	do()
	return true
}

// dealers limits how many deals are drawn at once. A deal may need a search, and one core must stay free for the games' timers.
var dealers = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))

// Deal returns the record of a new run, with the game's opening move if it has one. It waits if too many deals are being drawn.
func Deal(mode *games.Mode, seed games.Seed) games.Record {
	dealers <- struct{}{}
	defer func() { <-dealers }()
	return mode.Game.Opened(mode.NewRecord(seed))
}
