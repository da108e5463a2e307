package sudoku

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
	"github.com/arcade/arcade/games/sudoku/internal/logic"
)

// sampleBoard has the first row 7 4 . . . 6 . 2 8. In its solution, c1 is 9.
func sampleBoard(t *testing.T) *board {
	b, err := load(sample.clues[:])
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// hear plays lines of text, and returns the last answer or refusal.
func hear(b *board, lines ...string) (answer string) {
	v := new(view)
	for _, line := range lines {
		reply, err := v.Hear(b, strings.Fields(line))
		for _, m := range reply.Moves {
			if err == nil {
				err = b.Apply(m)
			}
		}
		if err != nil {
			answer = err.Error()
		} else {
			answer = reply.Answer()
		}
	}
	return answer
}

func TestRules(t *testing.T) {
	for lines, want := range map[string]string{
		"b1 3":                              "b1 is the clue 4",
		"c1 9":                              "c1 is 9.",
		"c1 1":                              "c1 is 1.", // wrong, but it does not clash
		"c1 4":                              "c1 is 4, which clashes with b1",
		"c1 3; clear c1":                    "c1 is blank.",
		"note c1 3 9":                       "c1 is blank, marked 3 and 9.",
		"note c1 6":                         "row 1 has its 6",
		"note c1 3 9; d1 3; c1":             "c1 is blank, marked 9.",
		"note c1 3 9; d1 3; clear d1; c1":   "c1 is blank, marked 3 and 9.",
		"note c1 3; c1 9; undo":             "c1 is blank, marked 3.",
		"fill; c1":                          "c1 is blank, marked 1, 3, 5 and 9.",
		"note c1 3; fill; undo; c1":         "c1 is blank, marked 3.",
		"fill; fill; c1":                    "c1 is blank. ",
		"c1 3; undo; undo":                  "nothing to undo",
		"c1 9; d1 2; e1 2; tip":             "first at d1",
		"c1 9; d1 2; e1 2; tip; tip; row 1": "Row 1: 7, 4, 9, blank, blank",
	} {
		if got := hear(sampleBoard(t), strings.Split(lines, "; ")...); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", lines, got, want)
		}
	}
}

func TestUndoRetracesEveryPositionBackToTheStart(t *testing.T) {
	type position struct {
		digits grid.Grid
		marks  [grid.Size]grid.Digits
		status games.Status
	}
	b, random := sampleBoard(t), rand.New(rand.NewPCG(1, 0))
	var earlier []position
	for range 1000 {
		before, move := position{b.digits, b.marks, b.status}, games.Move(random.IntN(2))
		if move = onCell(move, random.IntN(grid.Size), uint8(random.IntN(10))); random.IntN(20) == 0 {
			move = b.fillOrWipeMove()
		}
		if b.Apply(move) == nil {
			earlier = append(earlier, before)
		}
	}
	for _, want := range slices.Backward(earlier) {
		digits, undo := b.digits, b.undoMove()
		if err := b.Apply(undo); err != nil || (position{b.digits, b.marks, b.status}) != want {
			t.Fatalf("undo gave %v and %v, not %v", b.digits, err, want.digits)
		}
		if Game().IsCounted(undo) != (digits != b.digits) {
			t.Fatal("an undo counts as a move unless it changes only marks")
		}
	}
	if b.Apply(b.undoMove()) == nil {
		t.Error("undo went past the start")
	}
}

func TestAWrongDigitLooksLikeARightOne(t *testing.T) {
	right, wrong := sampleBoard(t), sampleBoard(t)
	hear(right, "c1 9")
	hear(wrong, "c1 1")
	rightFace, wrongFace := right.face(2, 0, right.digits.Clashes()), wrong.face(2, 0, wrong.digits.Clashes())
	if wrongFace.sign = '9'; right.Status() != wrong.Status() || rightFace != wrongFace {
		t.Errorf("%v and %v, %v and %v", right.Status(), wrong.Status(), rightFace, wrongFace)
	}
}

func TestEachLessonsPuzzleNeedsItsTechniqueFirst(t *testing.T) {
	for _, topic := range topics {
		for _, puzzle := range topic.puzzles {
			proof := logic.Proof(mustParse(puzzle))
			if len(proof) == 0 || len(proof) > 2 || proof[0].Technique != topic.technique {
				t.Errorf("%v: %s has the proof %v", topic.technique, puzzle, proof)
			}
		}
	}
}

func TestACellWithADigitIsNeverErased(t *testing.T) {
	for _, line := range []string{"clear c1 d1 5", "clear c1 d15"} {
		b, moves := sampleBoard(t), new(view).Split(strings.Fields(line))
		if hear(b, "d1 1", strings.Join(moves[1], " ")); b.digits[3] == 0 {
			t.Errorf("%q erased d1", line)
		}
	}
	if got := hear(sampleBoard(t), "note c1 3 9", "clear c1 3", "c1"); !strings.Contains(got, "marked 3 and 9") {
		t.Errorf("a line about one mark left %q", got)
	}
}

func TestFillingAndWipingAddLittleToTheHistory(t *testing.T) {
	b := sampleBoard(t)
	hear(b, "c1 1", "d1 3", "note e1 9")
	for range 1000 {
		hear(b, "fill")
	}
	if len(b.history) > 1010 || len(b.tip().back) != 1003 {
		t.Errorf("1,003 moves left %d changes, and take %d undos", len(b.history), len(b.tip().back))
	}
}

// BenchmarkTipAfterManyMoves measures work that every frame does while a tip is on show.
func BenchmarkTipAfterManyMoves(b *testing.B) {
	long, _ := load(sample.clues[:])
	_ = long.Apply(onCell(writeMove, 2, 1))
	for range 99_000 {
		_ = long.Apply(long.fillOrWipeMove())
	}
	for b.Loop() {
		long.tip()
	}
}
