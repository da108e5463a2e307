package games

import (
	"errors"
	"fmt"
	"math"
	"time"
)

// ErrOver refuses a move in a game that has ended.
var ErrOver = errors.New("the game is over")

// Play is a position together with the record that led to it. Live runs,
// replays and checks all go through it, so they cannot disagree.
type Play struct {
	mode   *Mode
	state  State
	record Record
	result Result
	past   past
}

// Result is the outcome and the totals that a record gives when it is replayed.
type Result struct {
	Status
	Time                       time.Duration
	Moves, Steps, Pauses, Tips int
	// Notes is how many notes were made. They are not among the Moves.
	Notes int
}

// NewRecord deals a run of the mode. Equal seeds give equal runs.
func (m *Mode) NewRecord(seed Seed) Record {
	return Record{Version: m.Game.Version, Mode: m.ID, Position: m.Deal(NewRand(seed)), Seed: seed}
}

// Opened returns the record as it stands when its run begins. Its only event is the game's Opening, if the game has one.
func (g *Game) Opened(r Record) Record {
	r.Events, r.End = nil, 0
	if g.Opening != nil {
		r.Events = []Event{{Move: g.Opening(r.Position)}}
	}
	return r
}

// OwnEvents returns the record's events without the game's Opening.
func (g *Game) OwnEvents(r Record) []Event {
	if opening := g.Opened(r).Events; opening != nil && len(r.Events) > 0 && r.Events[0] == opening[0] {
		return r.Events[1:]
	}
	return r.Events
}

// Begin returns a Play at the record's deal, before any event. It fails if the record is of another mode or version, or if the deal
// does not load.
func (m *Mode) Begin(r Record) (*Play, error) {
	if r.Mode != m.ID {
		return nil, fmt.Errorf("a record of %q does not fit %s", r.Mode, m.ID)
	}
	if r.Version != m.Game.Version {
		return nil, fmt.Errorf("that run was played under rules %d, and this arcade has rules %d", r.Version, m.Game.Version)
	}
	state, err := m.Load(r.Position, r.Seed)
	if err != nil {
		return nil, fmt.Errorf("the record's deal: %w", err)
	}
	r.Events, r.End = nil, 0
	return &Play{mode: m, state: state, record: r}, nil
}

// Replay plays the whole record. It fails if the rules refuse any of it.
func (m *Mode) Replay(r Record) (*Play, error) {
	p, err := m.Begin(r)
	if err != nil {
		return nil, err
	}
	if err := p.Follow(r, r.End); err != nil {
		return nil, err
	}
	if p.record.End != r.End {
		return nil, errors.New("the record goes on after the game is over")
	}
	return p, nil
}

// Follow plays the further events of r, up to the moment at. r must be the record that p was begun from.
func (p *Play) Follow(r Record, at uint32) error {
	for n := len(p.record.Events); n < len(r.Events) && r.Events[n].At <= at; n++ {
		p.Advance(r.Events[n].At)
		if err := p.applyEvent(r.Events[n].Move); err != nil {
			return fmt.Errorf("event %d of the record: %w", n+1, err)
		}
		p.record.Events = r.Events[: n+1 : n+1] // The events are shared and not copied, since a long run has many.
	}
	p.Advance(min(at, r.End))
	return nil
}

// Advance lets time pass up to the moment at, or until the game ends.
func (p *Play) Advance(at uint32) {
	stepper, stepped := p.state.(Stepper)
	for p.record.End < at && p.state.Status().Outcome == Playing {
		if !stepped {
			p.record.End = at
			return
		}
		stepper.Step()
		p.record.End++
		p.advancePast()
	}
}

// usualMoves is the capacity that a record's list of events starts with, which saves growing it six times.
const usualMoves = 64

// Apply makes a move, or adds a mark, at the present moment.
func (p *Play) Apply(m Move) error {
	err := p.applyEvent(m)
	if err != nil {
		return err
	}
	if p.record.Events == nil {
		p.record.Events = make([]Event, 0, usualMoves)
	}
	p.record.Events = append(p.record.Events, Event{At: p.record.End, Move: m})
	return nil
}

// ApplyTo is short for Apply(m.At(target)).
func (p *Play) ApplyTo(m Move, target uint16) error { return p.Apply(m.At(target)) }

func (p *Play) applyEvent(m Move) error {
	switch {
	case p.state.Status().Outcome != Playing:
		return ErrOver
	case m == MarkPause:
		p.result.Pauses++
	case m == MarkTip:
		p.result.Tips++
	case m.IsMark() || m > largestMove:
		return errors.New("that is no move")
	case m.Target() != 0 && !p.mode.Game.Targets:
		return errors.New("this game's moves have no target")
	default:
		if err := p.state.Apply(m); err != nil {
			return err
		}
		if p.mode.Game.IsNote(m) {
			p.result.Notes++
		} else {
			p.result.Moves++
		}
	}
	p.resetPast()
	return nil
}

// State returns the current position. The caller must change it only through the Play.
func (p *Play) State() State { return p.state }

// Record returns the run so far. Later moves do not change the returned record.
func (p *Play) Record() Record { return p.record }

// Result sums up the run so far.
func (p *Play) Result() Result {
	r := p.result
	r.Status = p.state.Status()
	r.Time = p.mode.Duration(p.record.End)
	if p.mode.Stepped() {
		r.Steps = int(p.record.End)
	}
	return r
}

// Duration turns a moment of a record into time played.
func (m *Mode) Duration(at uint32) time.Duration {
	return time.Duration(at) * max(m.Step, time.Millisecond)
}

// Moment turns time played into a moment of a record, rounding down.
func (m *Mode) Moment(d time.Duration) uint32 {
	return uint32(min(max(0, d/max(m.Step, time.Millisecond)), math.MaxUint32))
}
