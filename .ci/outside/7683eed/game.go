// Package countdown is a game written from "Adding a game" at the release 7683eed. The player counts a number down to zero.
// The games for later releases build on its exported types.
package countdown

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
)

// Game returns a puzzle, a daily, a mode on a timer and a shared field. Every ID begins with id.
func Game(id string) *games.Game {
	g := &games.Game{
		ID: id, Title: "Countdown", Blurb: "Count down to zero.", Rules: "Press Enter until the number is 0.",
		Keys:    []games.KeyHelp{{Key: "Enter", Does: "count"}},
		Version: 1, Default: id + "-easy", ScoreUnit: "steps", Mouse: true,
		NewView:   func() games.View { return View{} },
		Preview:   Cover,
		Miniature: View{}.Paint,
		NewCoach:  func(string) games.Coach { return Coach{} },
	}
	load := func(position []byte, _ games.Seed) (games.State, error) { return Load(position) }
	loadTimed := func(position []byte, _ games.Seed) (games.State, error) {
		s, err := Load(position)
		return &Timed{State: *s}, err
	}
	g.Modes = []*games.Mode{
		{Game: g, ID: id + "-easy", Label: "easy", Tables: []games.Metric{games.ByTime, games.ByMoves, games.ByAverage}, Deal: deal, Load: load},
		{Game: g, ID: id + "-daily", Daily: true, Tables: []games.Metric{games.ByTime}, Cover: Cover, Deal: deal, Load: load},
		{Game: g, ID: id + "-timed", Label: "timed", Tables: []games.Metric{games.ByScore}, Step: time.Second, Deal: deal, Load: loadTimed},
		{Game: g, ID: id + "-shared", Label: "Shared", Rules: "Count.", Step: time.Second, NewWorld: newWorld},
	}
	g.Lesson = &games.Lesson{Mode: g.Modes[0], Steps: []games.LessonStep{{Text: "Count down.", Position: []byte{3}, Way: Way}}}
	return g
}

func deal(r *games.Rand) []byte { return []byte{byte(5 + r.IntN(5))} }

// Count is the only move. It takes one off the number.
const Count games.Move = 0

// State is the number that is left, and the number that was dealt.
type State struct{ Left, Dealt int }

// Load reads a position, which is one byte. It returns a state even with an error.
func Load(position []byte) (*State, error) {
	if len(position) != 1 {
		return new(State), errors.New("a position is one byte")
	}
	return &State{Left: int(position[0]), Dealt: int(position[0])}, nil
}

func (s *State) Apply(m games.Move) error {
	if m != Count || s.Left == 0 {
		return errors.New("that is no move")
	}
	s.Left--
	return nil
}

func (s *State) Status() games.Status {
	status := games.Status{Outcome: games.Playing, Done: s.Dealt - s.Left, Goal: s.Dealt, Par: s.Dealt}
	if s.Left == 0 {
		status.Outcome = games.Won
	}
	return status
}

func (s *State) Position() []byte { return []byte{byte(s.Left)} }

// Timed is a State that is lost after fifty steps.
type Timed struct {
	State
	steps int
}

func (t *Timed) Step() { t.steps++ }

func (t *Timed) Status() games.Status {
	if t.steps == 50 {
		return games.Status{Outcome: games.Lost, Reason: "Out of time", Score: t.steps}
	}
	return games.Status{Outcome: t.State.Status().Outcome, Score: t.steps}
}

// View shows the number.
type View struct{}

func (View) Handle(_ games.State, in games.Input) ([]games.Move, error) {
	switch {
	case in.Kind == games.Choose, in.Kind == games.Arrow && in.Direction == games.Down, in.Kind == games.Click && in.X >= 0 && in.Y >= 0:
		return []games.Move{Count}, nil
	case in.Kind == games.Digit:
		return slices.Repeat([]games.Move{Count}, in.Digit), nil
	default:
		return nil, nil
	}
}

func (View) Paint(c games.Canvas, s games.State) {
	x, y := c.Middle(games.Size{W: 3, H: 1})
	c.Text(x, y, strconv.Itoa(int(s.(games.Puzzle).Position()[0])), games.Strong)
}

// Cover paints a picture that gives nothing of the deal away.
func Cover(c games.Canvas) { c.Set(0, 0, '?', games.Hue(1)) }

// Way returns the moves that solve a position.
func Way(position []byte) []games.Move { return slices.Repeat([]games.Move{Count}, int(position[0])) }

// Coach also answers "arcade solve".
type Coach struct{}

func (Coach) Solve(_ context.Context, position []byte) games.Solution {
	return games.Solution{Moves: Way(position), Optimal: true}
}

func (Coach) Distance(position []byte) (int, bool) { return int(position[0]), true }
func (Coach) Describe([]byte, games.Move) string   { return "count" }
func (Coach) Usage() string                        { return "Write one number on each line." }

func (Coach) Read(lines iter.Seq[games.Line]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for line := range lines {
			n, err := strconv.ParseUint(line.Text, 10, 8)
			if err != nil {
				err = games.LineError{Line: line.Number, Fault: "that is no number"}
			}
			if !yield([]byte{byte(n)}, err) {
				return
			}
		}
	}
}

type answer int

func (a answer) String() string { return strconv.Itoa(int(a)) + " moves" }

func (Coach) Answer(_ context.Context, position []byte, _ func(string)) games.Answer {
	return answer(position[0])
}

// World has one seat, whose score is the number of steps.
type World struct {
	taken bool
	steps int
}

func newWorld(games.Seed) games.World { return new(World) }

func (*World) Seats() int { return 1 }

func (w *World) Join() (seat int, ok bool) {
	ok, w.taken = !w.taken, true
	return 0, ok
}

func (w *World) Leave(int)                   { w.taken = false }
func (w *World) Handle(int, games.Input)     { w.steps = 0 }
func (w *World) Step()                       { w.steps++ }
func (w *World) Paint(c games.Canvas, _ int) { c.Text(0, 0, strconv.Itoa(w.steps), games.Plain) }

func (w *World) Contender(int) (games.Contender, bool) {
	return games.Contender{Score: w.steps}, w.taken
}

var (
	_ games.Puzzle  = (*State)(nil)
	_ games.Stepper = (*Timed)(nil)
	_ games.Solver  = Coach{}
)
