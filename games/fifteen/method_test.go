package fifteen

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/arcade/arcade/games"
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
