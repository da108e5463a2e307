package live

import (
	"cmp"
	"errors"
	"slices"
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
	Resuming // counting down to go on after a pause
	Over
)

// Ending says why a run is over.
type Ending uint8

// The endings.
const (
	Played Ending = iota // the rules ended it
	GivenUp
	TooLong
	Overdue // it reached its deadline
	Broken  // the game panicked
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

	mu   sync.Mutex
	play *games.Play
	// result and record are copies, made after each change. Reading them calls none of the game's code, so reading cannot panic, and a
	// run whose game panics ends with its last good result.
	result       games.Result
	record       games.Record
	phase        Phase
	ending       Ending
	openingMoves int       // the number of opening moves, which the arcade made for the player
	clockStart   time.Time // when a puzzle's clock stood at zero
	lastMoveAt   time.Time // when the latest move was made, or the game ended
	steps        Ticker
	pace         pace
	deadline     time.Time // zero if there is none
	count        int
	client       *Client
	race         func(over bool) // called on progress; set only in a race, where a run cannot be paused

	// Spectators are notified of every change to the run, if it is in a race.
	Spectators Subscribers
}

// NewRun replays a record and returns the run at the record's end. A puzzle's clock goes on from there at once. A stepped run waits
// for its first move, or starts paused if the player has already made a move.
func NewRun(engine *Engine, mode *games.Mode, record games.Record, hooks Hooks) (*Run, error) {
	r := &Run{Mode: mode, engine: engine, hooks: hooks}
	err := errors.New("the game failed")
	engine.Try(func() {
		play, failure := mode.Replay(record)
		if failure == nil {
			r.play, r.result, r.record = play, play.Result(), play.Record()
			r.openingMoves = len(record.Events) - len(mode.Game.OwnEvents(record))
		}
		err = failure
	})
	if err != nil {
		return nil, err
	}
	r.steps = engine.NewTicker(r.tick)
	switch {
	case !mode.Stepped():
		r.phase, r.clockStart = Playing, engine.Clock.Now().Add(-mode.Duration(record.End))
	case len(record.Events) > r.openingMoves:
		r.phase = Paused
	}
	return r, nil
}

// catchUp brings a puzzle's clock to the present.
func (r *Run) catchUp() {
	if r.phase == Playing && !r.Mode.Stepped() {
		now := r.engine.Clock.Now()
		if r.overdue(now) {
			now = r.deadline
		}
		r.record.End = max(r.record.End, r.Mode.Moment(now.Sub(r.clockStart)))
		r.result.Time = r.Mode.Duration(r.record.End)
	}
}

// change calls do under the run's lock. It then releases the lock, calls the hooks, and notifies the client, the watchers and the
// race.
func (r *Run) change(do func()) { r.changeFor(nil, do) }

// changeFor is change on behalf of the client asker. That client is not notified, because it is about to redraw anyway.
func (r *Run) changeFor(asker *Client, do func()) {
	r.mu.Lock()
	was, status, oldClient := r.phase, r.result.Status, r.client
	r.runGuarded(do)
	now, client := r.phase, r.client
	race := r.race
	progressed := now != was || status != r.result.Status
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
	case asker == nil && client != nil && client == oldClient && r.Mode.Stepped() && was == Playing && now == Playing:
		client.Stepped.Notify()
		client.Feed.Watchers.Notify()
	case asker == nil:
		client.Refresh()
	case now != was || !r.Mode.Stepped(): // in a stepped run, a move is not visible until the next step
		asker.Feed.Watchers.Notify()
	}
	if race == nil {
		return
	}
	if progressed {
		race(now == Over)
	}
	r.Spectators.Notify()
}

// runGuarded calls do, and then ends the run if the game is over, has reached a limit or has panicked. Every change to the game goes
// through runGuarded. The caller must hold r.mu.
func (r *Run) runGuarded(do func()) {
	r.catchUp()
	if !r.deadline.IsZero() && r.overdue(r.engine.Clock.Now()) {
		r.end(Overdue)
	}
	if r.phase == Over {
		do() // do sees that the run is over, and refuses any move.
		return
	}
	ok := r.engine.Try(func() {
		r.play.Advance(r.record.End)
		do()
		before := r.result
		r.result, r.record = r.play.Result(), r.play.Record()
		if r.result.Outcome != before.Outcome || r.result.Moves+r.result.Notes != before.Moves+before.Notes && !r.Mode.Stepped() {
			r.lastMoveAt = r.engine.Clock.Now()
		}
	})
	switch {
	case !ok:
		r.phase, r.ending = Over, Broken
		r.steps.Stop()
	case r.result.Outcome != games.Playing:
		r.end(Played)
	case len(r.record.Events) >= r.engine.MaxMoves:
		r.end(TooLong)
	}
}

func (r *Run) end(why Ending) {
	if r.phase != Over {
		r.phase, r.ending = Over, why
		r.steps.Stop()
	}
}

// Handle passes an input to the view, makes the moves that the view returns, and returns the moves that were made. Its error tells the
// player why something was refused.
func (r *Run) Handle(client *Client, view games.View, in games.Input) (made Made, err error) {
	r.changeFor(client, func() {
		err = r.acceptsMovesFrom(client)
		if err == nil {
			r.atSeenStep(func() { made, err = r.makeMoves(view, in) })
		}
	})
	return made, err
}

func (r *Run) makeMoves(view games.View, in games.Input) (Made, error) {
	moves, err := view.Handle(r.play.State(), in)
	made, refusal := r.makeAll(moves)
	return made, cmp.Or(refusal, err)
}

func (r *Run) makeAll(moves []games.Move) (_ Made, err error) {
	before := len(r.play.Record().Events)
	for _, m := range moves {
		if err != nil || r.play.State().Status().Outcome != games.Playing {
			break
		}
		err = r.apply(m)
	}
	return slices.Clip(r.play.Record().Events[before:]), err
}

// Made is the events that one input added to a record. It shares memory with the record, so it must not be changed.
type Made []games.Event

// Follow returns the rest of a plan, if these moves have kept to it. Notes never depart from a plan.
func (made Made) Follow(game *games.Game, plan []games.Move) (rest []games.Move, kept bool) {
	for _, e := range made {
		if len(plan) > 0 && e.Move == plan[0] {
			plan = plan[1:]
		} else if !game.IsNote(e.Move) {
			return nil, false
		}
	}
	return plan, true
}

// Apply makes a move, or adds a mark, on the player's behalf.
func (r *Run) Apply(client *Client, m games.Move) (err error) {
	r.change(func() {
		err = r.acceptsMovesFrom(client)
		if err == nil {
			err = r.apply(m)
		}
	})
	return err
}

func (r *Run) acceptsMovesFrom(client *Client) error {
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
	r.phase, r.pace = Playing, pace{steps: r.play.Record().End, latest: r.engine.Clock.Now()}
	r.steps.Start(r.Mode.Step)
	r.advance()
}

func (r *Run) tick() {
	r.change(func() {
		switch {
		case r.phase == Playing && r.steps.Advance(r.Mode.Step):
			r.pace = pace{steps: r.pace.steps + 1, latest: r.steps.latest}
			r.advance()
		case r.phase == Resuming && r.steps.Advance(countStep):
			r.count--
			if r.count == 0 {
				r.startStepping()
			}
		}
	})
}
