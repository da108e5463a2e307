package fifteen

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

func TestTheMethodSolvesEveryDealAndKeepsWhatIsDone(t *testing.T) {
	traps := 0
	rapid.Check(t, func(t *rapid.T) {
		b := deal(rapid.IntRange(3, 5).Draw(t, "side"), games.NewRand(games.Seed{}.Derive(rapid.Uint64().Draw(t, "seed"))))
		for goals := 0; b.Status().Outcome != games.Won; goals++ {
			goal := new(coach).Goal(b.Position())
			if goals > 60 || len(goal.Moves) == 0 || len(goal.Text) > 38 || len(goal.Why) > 105 {
				t.Fatalf("goal %d is %+v, on %v", goals, goal, b.Cells())
			}
			if strings.Contains(goal.Text, "trap") {
				traps++
			}
			before, _ := b.Stage()
			for _, m := range goal.Moves {
				if err := b.Apply(m); err != nil {
					t.Fatal(err)
				}
				if now, _ := b.Stage(); now < before {
					t.Fatalf("%q breaks a finished row", goal.Text)
				}
			}
		}
	})
	if traps == 0 {
		t.Fatal("no deal ran into a trap")
	}
}

// A goal depends only on where the gap and a group's tiles are, so this tries every case on a 4×4.
func TestFromAnywhereEachGoalsFirstMoveLeadsHome(t *testing.T) {
	for _, g := range groups(4) {
		leads := map[[3]int]bool{}
		for n := range 16 * 16 * 16 {
			at := [3]int{n % 16, n / 16 % 16, n / 256}
			if len(g.tiles) != 2 || at[0] == at[1] || at[0] == at[2] || at[1] == at[2] || g.done&(1<<at[0]|1<<at[1]|1<<at[2]) != 0 {
				continue
			}
			b := &board.Board{Side: 4, Gap: at[0]}
			b.Tiles[at[1]], b.Tiles[at[2]] = byte(g.tiles[0]), byte(g.tiles[1])
			var path [][3]int
			for !g.home(b) && !leads[at] {
				if slices.Contains(path, at) {
					t.Fatalf("tiles %v go round in circles: %v", g.tiles, path)
				}
				path = append(path, at)
				goal := g.pair(4).goal(b)
				if int(b.Tiles[goal.Place-1]) == goal.Piece || len(g.way(b)) == 1 && !strings.HasPrefix(goal.Text, "Slide") {
					t.Fatalf("%q on %v", goal.Text, b.Cells())
				}
				_ = b.Apply(goal.Moves[0]) // A refused move changes nothing, so the loop reports it as a circle.
				at = [3]int{b.Gap, slices.Index(b.Cells(), byte(g.tiles[0])), slices.Index(b.Cells(), byte(g.tiles[1]))}
			}
			for _, passed := range path {
				leads[passed] = true
			}
		}
	}
}

func TestAGoalIsNeverAlreadyReachedAfterAMistake(t *testing.T) {
	r := games.NewRand(games.Seed{1})
	for round := range 12 {
		b := deal(3+round%3, r)
		for moves := 0; b.Status().Outcome != games.Won && moves < 600; moves++ {
			goal := new(coach).Goal(b.Position())
			if goal.Place > 0 && int(b.Tiles[goal.Place-1]) == goal.Piece || len(goal.Moves) == 0 {
				t.Fatalf("%q on %v", goal.Text, b.Cells())
			}
			move := goal.Moves[0]
			if r.IntN(5) == 0 {
				move = games.Move(r.IntN(4))
			}
			_ = b.Apply(move) // A random move may be refused.
		}
	}
}

func TestEveryPositionOfTheLessonCanBeSolved(t *testing.T) {
	for i, step := range Game().Lesson.Steps {
		for _, position := range append([][]byte{step.Position}, step.Drill...) {
			if b, err := board.Load(position); position != nil && (err != nil || !b.Solvable() || step.Way(position) == nil) {
				t.Errorf("step %d: %v", i+1, position)
			}
		}
	}
}
