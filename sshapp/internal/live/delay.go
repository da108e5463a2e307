package live

import (
	"time"

	"github.com/arcade/arcade/games"
)

// NearLine is the round trip below which a player's delay is too small to make up for.
const NearLine = 20 * time.Millisecond

// delayOf returns how much of a client's round trip is made up for. It is
// capped, since a client can feign delay.
func (e *Engine) delayOf(c *Client) time.Duration {
	if c == nil || c.RoundTrip() < NearLine {
		return 0
	}
	return min(c.RoundTrip(), e.MaxDelay)
}

// StepsOfDelay returns how many steps of a client's round trip are made up for.
func (e *Engine) StepsOfDelay(c *Client, step time.Duration) int { return stepsIn(e.delayOf(c), step) }

// stepsIn returns the number of steps in d, rounded up.
func stepsIn(d, step time.Duration) int { return int((max(0, d) + step - 1) / step) }

// pace is how far a stepped run's clock has come. The game itself may be behind the clock, while a fatal step is held back for a move
// that may be on its way.
type pace struct {
	steps  uint32
	latest time.Time // when the latest step was due
}

// seenStep returns the step that was on the player's screen when they pressed a key that arrives now. That step is one round trip old:
// the frame had to reach the player, and the key had to come back.
func (r *Run) seenStep() uint32 {
	behind := r.engine.delayOf(r.client) - r.engine.Clock.Now().Sub(r.pace.latest)
	return r.pace.steps - min(r.pace.steps, uint32(stepsIn(behind, r.Mode.Step)))
}

// advance steps the game until it has caught up with its clock. If the game is then lost at a step that the player cannot have seen
// yet, advance holds the game one step before the loss.
func (r *Run) advance() {
	delay := r.engine.delayOf(r.client)
	depth := 0
	if delay > 0 {
		depth = stepsIn(r.engine.MaxDelay, r.Mode.Step) + 1
	}
	remembers := r.play.Remember(depth)
	r.play.Advance(r.pace.steps)
	if death := r.play.Record().End; remembers && r.play.State().Status().Outcome == games.Lost && r.seenStep() < death {
		r.play.Rewind(death - 1)
	}
}

// atSeenStep rewinds the game to the step that the player saw, calls do, and then catches up with the clock again. If the player had
// already seen the game end, do finds the game over.
func (r *Run) atSeenStep(do func()) {
	if r.phase != Playing || !r.Mode.Stepped() {
		do()
		return
	}
	seen := r.seenStep()
	r.play.Rewind(seen)
	r.play.Advance(seen)
	do()
	if r.phase == Playing {
		r.advance()
	}
}
