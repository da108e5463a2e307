package games_test

import (
	"math"
	"testing"

	"github.com/arcade/arcade/games"
)

// lenient is a State that accepts every move.
type lenient struct{}

func (lenient) Apply(games.Move) error { return nil }
func (lenient) Status() games.Status   { return games.Status{} }

func lenientMode(game *games.Game) *games.Mode {
	return &games.Mode{Game: game, Load: func([]byte, games.Seed) (games.State, error) { return lenient{}, nil }}
}

func TestAMoveKeepsItsKindAndItsTarget(t *testing.T) {
	m := games.Move(239).At(7).At(math.MaxUint16)
	if m.Kind() != 239 || m.Target() != math.MaxUint16 || m.IsMark() {
		t.Fatalf("kind %d, target %d, mark %t", m.Kind(), m.Target(), m.IsMark())
	}
}

func TestAStateGetsOnlyTheMovesThatItsGameCanHave(t *testing.T) {
	for name, c := range map[string]struct {
		targets  bool
		move     games.Move
		accepted bool
	}{
		"the largest kind":              {false, 239, true},
		"a target in a game with none":  {false, games.Move(1).At(1), false},
		"a target in a game with them":  {true, games.Move(239).At(math.MaxUint16), true},
		"an unknown mark":               {false, 240, false},
		"a mark with a target":          {true, games.MarkTip.At(1), false},
		"more than a record could hold": {true, 1 << 24, false},
	} {
		play, err := lenientMode(&games.Game{Targets: c.targets}).Begin(games.Record{})
		if err != nil {
			t.Fatal(err)
		}
		if err := play.Apply(c.move); (err == nil) != c.accepted {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
