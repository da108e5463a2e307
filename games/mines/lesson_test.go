package mines

import (
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/mines/internal/field"
)

func TestEachLessonNeedsItsRuleAndNoGuess(t *testing.T) {
	for i, step := range Game().Lesson.Steps {
		for _, picture := range append([][]byte{step.Position}, step.Drill...) {
			state, err := loadPicture(picture, games.Seed{})
			if err != nil || len(step.Text) > 112 {
				t.Fatal(i, err, len(step.Text))
			}
			b := state.(*board)
			if first, _ := b.proof(); i < 2 && first.Rule != field.Full || i == 2 && first.Rule != field.Shared {
				t.Errorf("%s starts with rule %d", picture, first.Rule)
			}
			for !step.Done(b) {
				if proof, found := b.proof(); !found || b.Apply(openMove.At(uint16(proof.Safe))) != nil {
					t.Fatalf("%s needs a guess", picture)
				}
			}
		}
	}
}
