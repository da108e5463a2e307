package logic

import (
	"slices"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

func dealt(n int, grade Grade) grid.Grid {
	return Deal(games.NewRand(games.Seed{byte(n), byte(n >> 8), byte(grade)}), grade, 0)
}

// solvedBy reports whether the techniques up to a grade solve a puzzle, in an order other than the one that GradeOf takes. It fails the
// test if a step contradicts the solution, and counts the steps of each technique.
func solvedBy(t *testing.T, grade Grade, puzzle grid.Grid, used *[techniques]int) bool {
	_, solution := grid.Solve(puzzle)
	c := grid.NewCandidates(puzzle)
	for before := (grid.Candidates{}); c != before; {
		before = c
		for technique := techniques; technique > 0; {
			if technique--; technique.Grade() > grade {
				continue
			}
			for _, step := range slices.Collect(technique.steps(&before)) {
				if used[technique]++; !step.IsSingle() || c.Blank.Has(step.Cells.First()) {
					step.apply(&c)
				}
			}
			for cell, digit := range solution {
				if c.Grid[cell] != digit && !c.In(cell).Has(digit) {
					t.Fatalf("%v loses the solution of %v at %s", technique, puzzle, grid.Name(cell))
				}
			}
		}
	}
	return c.Blank.None()
}

func TestADealHasOneSolutionAndNeedsItsGradeAndNoMore(t *testing.T) {
	var used [techniques]int
	for grade := range Beyond {
		for n := range 40 {
			puzzle := dealt(n, grade)
			if solutions, _ := grid.Solve(puzzle); solutions != 1 {
				t.Errorf("%v has %d solutions", puzzle, solutions)
			}
			if !solvedBy(t, grade, puzzle, &used) || grade > Easy && solvedBy(t, grade-1, puzzle, &used) {
				t.Errorf("%v is not %v", puzzle, grade)
			}
			for cell := range puzzle {
				if (puzzle[cell] == 0) != (puzzle[grid.Size-1-cell] == 0) {
					t.Fatalf("the clues of %v are not symmetric", puzzle)
				}
			}
		}
	}
	if slices.Contains(used[:], 0) {
		t.Errorf("a technique was never tried: %v", used)
	}
}

func TestProofsAloneSolveEveryDeal(t *testing.T) {
	for n := range 20 {
		g := dealt(n, Hard)
		for _, solution := grid.Solve(g); g != solution; {
			proof := Proof(g)
			if proof == nil {
				t.Fatalf("no proof for %v", g)
			}
			last := proof[len(proof)-1]
			if g[last.Cells.First()] = last.Digits.First(); g[last.Cells.First()] != solution[last.Cells.First()] {
				t.Fatalf("%v has a wrong digit from %v", g, proof)
			}
		}
	}
}

func BenchmarkHardDeal(b *testing.B) {
	var took []time.Duration
	for b.Loop() {
		start := time.Now()
		dealt(len(took), Hard)
		took = append(took, time.Since(start))
	}
	slices.Sort(took)
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "ms/p99")
}
