package live

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/arcade/arcade/games"
)

// Phase is where a run stands.
type Phase uint8

// The phases.
const (
	Waiting Phase = iota // a stepped run, before its first move
	Playing
	Paused
	Resuming // counting down
	Over
)

// Ending says why a run is over.
type Ending uint8

// The endings.
const (
	Played Ending = iota // the rules ended it
	GivenUp
	TooLong
	Broken // the game panicked
)

const (
	countFrom = 3
	countStep = 500 * time.Millisecond
)

var errNotHeld = errors.New("the run is open in another window")

// Hooks tell a run's owner what happens. They are called with no lock held.
type Hooks struct {
	Started func() // a Waiting run has had its first move
	Ended   func() // called once
}

// Run is a game in progress. It keeps its own time, whether or not a screen
// shows it, and takes input from the one client that holds it.
type Run struct {
	Mode   *games.Mode
	engine *Engine
	hooks  Hooks

	mu     sync.Mutex
	play   *games.Play
	status games.Status // after the latest change
	phase  Phase
	ending Ending
	zero   time.Time // when a puzzle's clock stood at zero
	steps  ticker
	count  int
	client *Client
	rivals *Subscribers // set in a race, which nothing pauses
}

// NewRun starts the clock of a puzzle at the record's end. A stepped run waits
// for its first move, or is paused if it has had one.
func NewRun(engine *Engine, mode *games.Mode, record games.Record, hooks Hooks) (*Run, error) {
	play, err := mode.Replay(record)
	if err != nil {
		return nil, err
	}
	r := &Run{Mode: mode, engine: engine, hooks: hooks, play: play}
	r.steps = ticker{engine: engine, tick: r.tick}
	switch {
	case !mode.Stepped():
		r.phase, r.zero = Playing, engine.Clock.Now().Add(-mode.Duration(record.End))
	case len(record.Events) > 0:
		r.phase = Paused
	}
	return r, nil
}

// Snapshot is a run at one moment.
type Snapshot struct {
	games.Result
	Phase     Phase
	Ending    Ending
	Countdown int
	Client    *Client
}

// Hidden reports whether the field is kept from the player and from watchers.
func (g Snapshot) Hidden() bool { return g.Phase == Paused }

// Snapshot returns how the run stands.
func (r *Run) Snapshot() Snapshot {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.snapshot()
}

func (r *Run) snapshot() Snapshot {
	r.catchUp()
	return Snapshot{Result: r.play.Result(), Phase: r.phase, Ending: r.ending, Countdown: r.count, Client: r.client}
}

// Paint draws the field, unless it is hidden, and returns how the run stood then.
func (r *Run) Paint(c games.Canvas, view games.View) Snapshot {
	r.mu.Lock()
	defer r.mu.Unlock()
	g := r.snapshot()
	if !g.Hidden() {
		view.Paint(c, r.play.State())
	}
	return g
}

// Record returns the run so far, and how it stood then.
func (r *Run) Record() (games.Record, Snapshot) {
	r.mu.Lock()
	defer r.mu.Unlock()
	g := r.snapshot()
	return r.play.Record(), g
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

func (r *Run) catchUp() {
	if r.phase == Playing && !r.Mode.Stepped() {
		r.play.Advance(r.Mode.Moment(r.engine.Clock.Now().Sub(r.zero)))
	}
}

// change does something to the run under its lock, then tells whoever should know.
func (r *Run) change(do func()) { r.changeFor(nil, do) }

// changeFor leaves out the client that asked, which is about to look anyway.
func (r *Run) changeFor(asker *Client, do func()) {
	r.mu.Lock()
	was, status, oldClient := r.phase, r.status, r.client
	r.guard(do)
	now, client, rivals := r.phase, r.client, r.rivals
	progressed := now != was || status != r.status
	r.mu.Unlock()

	if was == Waiting && now == Playing && r.hooks.Started != nil {
		r.hooks.Started()
	}
	if was != Over && now == Over && r.hooks.Ended != nil {
		r.hooks.Ended()
	}
	if oldClient != client {
		oldClient.Refresh()
	}
	switch {
	case asker == nil:
		client.Refresh()
	case now != was || !r.Mode.Stepped(): // a turn shows only in the next step
		asker.Feed.Watchers.Notify()
	}
	if rivals != nil && progressed {
		rivals.Notify()
	}
}

func (r *Run) guard(do func()) {
	defer func() {
		if cause := recover(); cause != nil {
			r.end(Broken)
			r.engine.Panicked(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
		}
	}()
	r.catchUp()
	do()
	if r.status = r.play.State().Status(); r.status.Outcome != games.Playing {
		r.end(Played)
	} else if len(r.play.Record().Events) >= r.engine.MaxMoves {
		r.end(TooLong)
	}
}

func (r *Run) end(why Ending) {
	if r.phase != Over {
		r.phase, r.ending = Over, why
		r.steps.stop()
	}
}

// Handle makes the moves that a view reads in an input, and returns them. Its
// error tells the player why something was refused.
func (r *Run) Handle(client *Client, view games.View, in games.Input) (made []games.Move, err error) {
	r.changeFor(client, func() {
		var moves []games.Move
		if err = r.admits(client); err == nil {
			moves, err = view.Handle(r.play.State(), in)
		}
		for i, m := range moves {
			if r.play.State().Status().Outcome != games.Playing {
				return
			}
			if err = r.apply(m); err != nil {
				return
			}
			made = moves[:i+1]
		}
	})
	return made, err
}

// Apply makes a move, or notes a mark, on the player's behalf.
func (r *Run) Apply(client *Client, m games.Move) (err error) {
	r.change(func() {
		if err = r.admits(client); err == nil {
			err = r.apply(m)
		}
	})
	return err
}

func (r *Run) admits(client *Client) error {
	switch {
	case r.client != client:
		return errNotHeld
	case r.phase == Over || r.phase == Paused:
		return games.ErrOver
	default:
		return nil
	}
}

func (r *Run) apply(m games.Move) error {
	err := r.play.Apply(m)
	if err == nil && r.phase == Waiting {
		r.startStepping()
	}
	return err
}

func (r *Run) startStepping() {
	r.phase = Playing
	r.steps.start(r.Mode.Step)
}

func (r *Run) tick() {
	r.change(func() {
		switch {
		case r.phase == Playing && r.steps.advance(r.Mode.Step):
			r.play.Advance(r.play.Record().End + 1)
		case r.phase == Resuming && r.steps.advance(countStep):
			if r.count--; r.count == 0 {
				r.startStepping()
			}
		}
	})
}

// Attach gives the run to a client. One that held it before loses it.
func (r *Run) Attach(client *Client) {
	r.change(func() {
		if r.client != nil && r.client != client {
			r.pause()
		}
		r.client = client
	})
}

// Detach lets go of the run, if the client holds it, and reports whether it did.
func (r *Run) Detach(client *Client) (released bool) {
	r.change(func() {
		if released = r.client == client; released {
			r.pause()
			r.client = nil
		}
	})
	return released
}

// Pause stops a stepped run that the client holds, unless it is in a race.
func (r *Run) Pause(client *Client) {
	r.change(func() {
		if r.client == client {
			r.pause()
		}
	})
}

// pause counts during the countdown too, since that shows the field.
func (r *Run) pause() {
	if r.Mode.Stepped() && r.rivals == nil && (r.phase == Playing || r.phase == Resuming) {
		_ = r.play.Apply(games.MarkPause) // refused only when the game is over
		r.phase = Paused
		r.steps.stop()
	}
}

// Resume starts the countdown of a paused run that the client holds.
func (r *Run) Resume(client *Client) {
	r.change(func() {
		if r.client == client && r.phase == Paused {
			r.phase, r.count = Resuming, countFrom
			r.steps.start(countStep)
		}
	})
}

// GiveUp ends the run where it stands.
func (r *Run) GiveUp() { r.change(func() { r.end(GivenUp) }) }

// race starts the run for everyone at once.
func (r *Run) race(rivals *Subscribers) {
	r.change(func() {
		if r.rivals = rivals; r.phase == Waiting {
			r.startStepping()
		}
	})
}
