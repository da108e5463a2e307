package mines

import (
	"regexp"
	"strings"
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
			checkMarks(t, b)
			if first, _ := b.proof(); i < 2 && first.Rule != field.Full || i == 2 && first.Rule != field.Shared {
				t.Errorf("%v starts with rule %d", picture, first.Rule)
			}
			for !step.Done(b) {
				if proof, found := b.proof(); !found || b.Apply(openMove.At(uint16(proof.Safe))) != nil {
					t.Fatalf("%v needs a guess", picture)
				}
			}
		}
	}
}

func TestFollowingTheTasksFinishesAStep(t *testing.T) {
	for i, p := range patterns[:2] {
		state, _ := loadPicture([]byte{byte(i), 0}, games.Seed{})
		b := state.(*board)
		for _, task := range p.tasks {
			if len(task.text) > 38 || len(task.why) > 112 {
				t.Errorf("%q or its reason is too long", task.text)
			}
		}
		for range 2 {
			text, move := b.Advice().Text, openMove
			mark := text[len("Go to ")]
			if strings.Contains(text, "the lit") {
				mark = '#'
			}
			if strings.HasSuffix(text, "press f") {
				move = flagMove
			}
			if err := b.Apply(move.At(uint16(strings.IndexByte(b.exercise.marks, mark)))); err != nil {
				t.Fatal(text, err)
			}
		}
		if !wantedAreOpen(b) {
			t.Errorf("two tasks do not finish %q", p.title)
		}
	}
}

func checkMarks(t *testing.T, b *board) {
	e := b.exercise
	if len(e.marks) != len(b.open) || !b.open[b.latest] || b.Near[b.latest] > 0 || len(e.tip) > 38 || len(e.why) > 112 {
		t.Errorf("%q has marks that do not fit, a cursor that is not on blank ground, or too long a tip", e.title)
	}
	for _, letter := range regexp.MustCompile(`\b[B-D]\b`).FindAllString(e.text+" "+e.tip+" "+e.why, -1) {
		if cell := strings.Index(e.marks, letter); cell < 0 || b.open[cell] {
			t.Errorf("%q names %s, which is no closed cell", e.title, letter)
		}
	}
}
