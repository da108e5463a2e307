package live

import (
	"time"

	"github.com/arcade/arcade/games"
)

// Snapshot is a run at one moment.
type Snapshot struct {
	games.Result
	Phase     Phase
	Ending    Ending
	Countdown int
	// PausesUsed is the number of pauses, without a last pause from which the player has not resumed.
	PausesUsed int
	Client     *Client
	// OwnMoves is the number of moves, without the opening move that the arcade made for the player.
	OwnMoves int
}

// Hidden reports whether the field is kept from the player and from watchers.
func (s Snapshot) Hidden() bool { return s.Phase == Paused }

// Snapshot returns how the run stands.
func (r *Run) Snapshot() Snapshot {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.snapshot()
}

func (r *Run) snapshot() Snapshot {
	r.catchUp()
	s := Snapshot{Result: r.result, Phase: r.phase, Ending: r.ending, Countdown: r.count, PausesUsed: r.result.Pauses, Client: r.client}
	s.OwnMoves = s.Moves - r.openingMoves
	if r.phase == Paused || r.phase == Over && s.Pauses > 0 {
		if last := r.record.Events[len(r.record.Events)-1]; last == (games.Event{At: r.record.End, Move: games.MarkPause}) {
			s.PausesUsed--
		}
	}
	return s
}

// Paint draws the field, unless it is hidden. It returns how the run stood then,
// and how long the picture lasts if it is part of an animation.
func (r *Run) Paint(c games.Canvas, view games.View) (s Snapshot, lasts time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s = r.snapshot()
	switch animated, animates := view.(games.AnimatedView); {
	case s.Hidden() || s.Ending == Broken:
	// A finished board would show the other racers what they have yet to uncover.
	case s.Phase == Over && r.race != nil && r.Mode.Game.Secret:
	case animates && !r.lastMoveAt.IsZero():
		lasts = animated.Animate(c, r.play.State(), max(0, r.engine.Clock.Now().Sub(r.lastMoveAt)))
	default:
		view.Paint(c, r.play.State())
	}
	return s, lasts
}

// Record returns the run so far, and how it stood then.
func (r *Run) Record() (games.Record, Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.snapshot()
	return r.record, s
}

// Position returns a puzzle's position, or nil.
func (r *Run) Position() []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	if puzzle, ok := r.play.State().(games.Puzzle); ok {
		return puzzle.Position()
	}
	return nil
}

// Look passes an input to the view of a run that is over, so that the player can scroll the field. It makes no move.
func (r *Run) Look(view games.View, in games.Input) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ending != Broken {
		_, _ = view.Handle(r.play.State(), in) // The moves are discarded.
	}
}

// Work returns how much of the work was done in a lost game. It returns zeros unless the game is lost and its state is a
// games.Measured.
func (r *Run) Work() (done, all int, unit string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if measured, is := r.play.State().(games.Measured); is && r.result.Outcome == games.Lost {
		return measured.Work()
	}
	return 0, 0, ""
}

// Advice returns the game's tip. Call it only if Advises returns true.
func (r *Run) Advice() games.Goal {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.play.State().(games.Adviser).Advice()
}

// Advises reports whether the game's state is a games.Adviser.
func (r *Run) Advises() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, advises := r.play.State().(games.Adviser)
	return advises && r.ending != Broken
}

// PaintMiniature draws a small picture of the run. The run's game must have a Miniature.
func (r *Run) PaintMiniature(c games.Canvas) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ending != Broken {
		r.Mode.Game.Miniature(c, r.play.State())
	}
}
