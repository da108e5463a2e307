package gametest_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/gametest"
	"github.com/arcade/arcade/games/hanoi"
	"github.com/arcade/arcade/games/mines"
	"github.com/arcade/arcade/games/snake"
)

// The types below each break one promise of a game that otherwise keeps them all.

type shallowClone struct{ games.Cloner }

func (s shallowClone) Clone() games.Cloner { return s }

type namelessStage struct{ games.Puzzle }

func (namelessStage) Stage() (int, string) { return 0, "" }

type silentAdviser struct{ games.Puzzle }

func (silentAdviser) Advice() games.Goal { return games.Goal{} }

type endlessAnimation struct{ games.View }

func (endlessAnimation) Animate(games.Canvas, games.State, time.Duration) time.Duration {
	return time.Second
}

type unlitView struct{ games.LightingView }

func (unlitView) Light(games.Canvas, games.State, int) {}

type idleTeacher struct{ games.Coach }

func (idleTeacher) Goal([]byte) games.Goal { return games.Goal{Text: "Wait"} }

type muteSolver struct {
	games.Coach
	games.Solver
}

func (muteSolver) Usage() string { return "" }

type strayLabels struct{ games.World }

func (strayLabels) Label(games.Size, int, int) (int, int, bool) { return 1000, 0, true }

// wrapped is a view that unwraps each state first, because a game's own view cannot read the wrappers above.
type wrapped struct{ games.View }

func inner(s games.State) games.State { return reflect.ValueOf(s).Field(0).Interface().(games.State) }

func (v wrapped) Paint(c games.Canvas, s games.State) { v.View.Paint(c, inner(s)) }

func (v wrapped) Handle(s games.State, in games.Input) ([]games.Move, error) {
	return v.View.Handle(inner(s), in)
}

func only(game *games.Game, id string) *games.Game {
	game.Modes = slices.DeleteFunc(game.Modes, func(m *games.Mode) bool { return m.ID != id })
	game.Default, game.Lesson = id, nil
	return game
}

func tower() *games.Game { return only(hanoi.Game(), "hanoi-3") }

func withState(game *games.Game, wrap func(games.State) games.State) *games.Game {
	load := game.Modes[0].Load
	game.Modes[0].Load = func(position []byte, seed games.Seed) (games.State, error) {
		s, err := load(position, seed)
		if err != nil {
			return nil, err
		}
		return wrap(s), nil
	}
	return withView(game, func(v games.View) games.View { return wrapped{v} })
}

func withView(game *games.Game, wrap func(games.View) games.View) *games.Game {
	view := game.NewView
	game.NewView = func() games.View { return wrap(view()) }
	return game
}

func withCoach(game *games.Game, wrap func(games.Coach) games.Coach) *games.Game {
	coach := game.NewCoach("")
	game.NewCoach = func(string) games.Coach { return wrap(coach) }
	return game
}

func TestEachOptionalInterfaceIsTried(t *testing.T) {
	arena := only(snake.Game(), "arena")
	world := arena.Modes[0].NewWorld
	arena.Modes[0].NewWorld = func(seed games.Seed) games.World { return strayLabels{world(seed)} }
	undeclaredTargets := only(mines.Game(), "mines-easy")
	undeclaredTargets.Targets = false
	openingNote := only(mines.Game(), "mines-easy")
	openingNote.Notes = []games.Move{0} // the move that opens a cell

	for fault, game := range map[string]*games.Game{
		"a clone shares": withState(only(snake.Game(), "snake-normal"), func(s games.State) games.State {
			return shallowClone{s.(games.Cloner)}
		}),
		"the stage's name":       withState(tower(), func(s games.State) games.State { return namelessStage{s.(games.Puzzle)} }),
		"advice has no Text":     withState(tower(), func(s games.State) games.State { return silentAdviser{s.(games.Puzzle)} }),
		"does not set Targets":   undeclaredTargets,
		"is a note, and changed": openingNote,
		"opening is a note":      openingNote,
		"animation does not end": withView(tower(), func(v games.View) games.View { return endlessAnimation{v} }),
		"shows nothing":          withView(tower(), func(v games.View) games.View { return unlitView{v.(games.LightingView)} }),
		"leads nowhere":          withCoach(tower(), func(c games.Coach) games.Coach { return idleTeacher{c} }),
		"usage is empty":         withCoach(tower(), func(c games.Coach) games.Coach { return muteSolver{c, c.(games.Solver)} }),
		"off a field":            arena,
	} {
		if err := gametest.Check(game); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("%s: got %v", fault, err)
		}
	}
}
