// Package countdown adds the optional parts that "Adding a game" first named at the release cd72c6c.
// It leaves out Game.Opening and the Moves of a Reply: their type was TargetedMove, which the changelog says how to replace.
package countdown

import (
	"fmt"
	"time"

	earlier "example.com/outside/3c9a9d2"
	"github.com/arcade/arcade/games"
)

// Game returns the earlier release's game with those parts. Every ID begins with id.
func Game(id string) *games.Game {
	g := earlier.Game(id)
	g.Streaks, g.MiddleButton = true, true
	g.NewView = func() games.View { return view{} }

	easy, daily := g.Modes[0], g.Modes[1]
	easy.RaceLimit = 10 * time.Minute
	easy.Milestones = []games.Milestone{{Name: "three", Cheer: "Three counted", Reached: func(r games.Result) bool { return r.Moves >= 3 }}}
	load := easy.Load
	easy.Load = func(position []byte, seed games.Seed) (games.State, error) {
		s, err := load(position, seed)
		return state{s.(earlier.State)}, err
	}
	daily.Standard = games.Standard{Time: 5 * time.Second}
	return g
}

type state struct{ earlier.State }

func (state) Stages(first, last int) string        { return fmt.Sprintf("Counts %d-%d", first, last) }
func (s state) Work() (done, all int, unit string) { return s.Dealt - s.Left, s.Dealt, "counts" }

type view struct{ earlier.View }

func (v view) Handle(s games.State, in games.Input) ([]games.Move, error) {
	if in.Kind == games.MiddleClick {
		in.Kind = games.Click
	}
	return v.View.Handle(s, in)
}

func (v view) Paint(c games.Canvas, s games.State) {
	v.View.Paint(c, s)
	c.Focus(c.W/2, c.H/2)
}

func (view) Mark(c games.Canvas, _ games.State, _, _ int) { c.Set(1, 0, 'v', games.Strong) }

func (view) Words() []games.KeyHelp { return []games.KeyHelp{{Key: "number", Does: "says the number"}} }

func (view) Board(s games.State) []string {
	return []string{fmt.Sprintf("The number is %d.", s.(games.Puzzle).Position()[0])}
}

func (v view) Hear(s games.State, words []string) (games.Reply, error) {
	switch words[0] {
	case "number":
		return games.Reply{Answer: func() string { return v.Board(s)[0] }}, nil
	case "tip":
		return games.Say("Count."), nil
	default:
		return games.Reply{}, games.ErrUnheard
	}
}

var (
	_ games.Spanning     = state{}
	_ games.Measured     = state{}
	_ games.MarkingView  = view{}
	_ games.SpeakingView = view{}
)
