// Package countdown adds the optional parts that "Adding a game" first named at the release 3c9a9d2, apart from targets.
package countdown

import (
	"strconv"
	"time"

	earlier "example.com/outside/7683eed"
	"github.com/arcade/arcade/games"
)

// Game returns the earlier release's game with those parts. Every ID begins with id.
func Game(id string) *games.Game {
	g := earlier.Game(id)
	g.Actions = []games.Action{{Key: 'c', Name: "count", Does: "count, as Enter does"}}
	g.RightButton, g.Secret, g.MoveUnit = true, true, "counts"
	g.Figures = []games.Figure{{
		Name: "left", Shown: games.InPlay | games.OnResult | games.InTable,
		Of: func(r games.Result) string { return strconv.Itoa(r.Counts[0]) },
	}}
	g.NewView = func() games.View { return View{} }
	g.NewCoach = func(string) games.Coach { return Coach{} }
	g.Lesson.Steps[0].Help, g.Lesson.Then = games.GoalsAndMoves, g.Modes[0]

	easy, timed, shared := g.Modes[0], g.Modes[2], g.Modes[3]
	easy.Width, easy.Preview = 60, earlier.Cover
	easy.Load = func(position []byte, _ games.Seed) (games.State, error) {
		s, err := earlier.Load(position)
		return State{s}, err
	}
	timed.Load = func(position []byte, _ games.Seed) (games.State, error) {
		s, err := earlier.Load(position)
		return &cloner{earlier.Timed{State: *s}}, err
	}
	shared.NewWorld = func(games.Seed) games.World { return new(world) }
	return g
}

// State has a count for its figure, stages and advice.
type State struct{ *earlier.State }

func (s State) Status() games.Status {
	status := s.State.Status()
	status.Counts[0] = s.Left
	return status
}

func (s State) Stage() (int, string) { return s.Dealt - s.Left, "Count " + strconv.Itoa(s.Left) }
func (State) Advice() games.Goal {
	return games.Goal{Text: "Count", Why: "There is no other move.", Piece: 1}
}

type cloner struct{ earlier.Timed }

func (c *cloner) Clone() games.Cloner { return &cloner{c.Timed} }

// View takes the new inputs, is animated, and lights the number for a tip.
type View struct{ earlier.View }

func (v View) Handle(s games.State, in games.Input) ([]games.Move, error) {
	if in.Kind == games.RightClick || in.Kind == games.Act && in.Action == 0 {
		return []games.Move{earlier.Count}, nil
	}
	return v.View.Handle(s, in)
}

func (v View) Animate(c games.Canvas, s games.State, since time.Duration) time.Duration {
	v.Paint(c, s)
	if since < time.Second {
		c.Set(0, 0, '*', games.Accent)
	}
	return max(0, time.Second-since)
}

func (View) Piece(games.State, games.Move) int          { return 1 }
func (View) Light(c games.Canvas, _ games.State, _ int) { c.Set(0, 0, '>', games.Lit) }

// Coach teaches a method.
type Coach struct{ earlier.Coach }

func (Coach) Goal(position []byte) games.Goal {
	return games.Goal{Text: "Reach zero", Moves: earlier.Way(position), Piece: 1}
}

// world has no deadly step, so there is nothing for Forgive to hold back.
type world struct{ earlier.World }

func (*world) Forgive(_, _ int) {}

var (
	_ games.Staged         = State{}
	_ games.Adviser        = State{}
	_ games.Cloner         = (*cloner)(nil)
	_ games.AnimatedView   = View{}
	_ games.LightingView   = View{}
	_ games.Teacher        = Coach{}
	_ games.ForgivingWorld = (*world)(nil)
)
