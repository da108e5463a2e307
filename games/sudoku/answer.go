package sudoku

import (
	"context"
	"iter"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
	"github.com/arcade/arcade/games/sudoku/internal/logic"
	"github.com/arcade/arcade/games/sudoku/internal/notation"
)

// solver answers "arcade solve sudoku".
type solver struct{ grades bool }

func (solver) Usage() string {
	return `81 cells row by row, on one line or as a grid, with 0 or . for a blank.
It says whether the puzzle has no solution, one or many.`
}

func (solver) Read(lines iter.Seq[games.Line]) iter.Seq2[[]byte, error] { return notation.Read(lines) }

func (solver) Variants() []games.Variant {
	return []games.Variant{{Name: "grade", Usage: "also say whether it is easy, medium, hard or beyond those", Solver: solver{grades: true}}}
}

type answer struct {
	Puzzle    string `json:"puzzle"`
	Solutions int    `json:"solutions"` // 2 stands for any more than one
	Solution  string `json:"solution,omitempty"`
	Grade     string `json:"grade,omitempty"`

	clashes grid.Cells
}

func (s solver) Answer(_ context.Context, position []byte, _ func(string)) games.Answer {
	puzzle := grid.Grid(position)
	solutions, solution := grid.Solve(puzzle)
	a := answer{Puzzle: puzzle.String(), Solutions: solutions}
	switch solutions {
	case 0:
		a.clashes = puzzle.Clashes()
	case 1:
		a.Solution = solution.String()
		if s.grades {
			a.Grade = logic.GradeOf(puzzle).String()
		}
	}
	return a
}

func (a answer) String() string {
	switch {
	case !a.clashes.None():
		return a.Puzzle + ": no solution, since the clues at " + names(a.clashes) + " clash"
	case a.Solutions == 0:
		return a.Puzzle + ": no solution"
	case a.Solutions > 1:
		return a.Puzzle + ": more than one solution"
	case a.Grade != "":
		return a.Puzzle + ": one solution, grade " + a.Grade + ": " + a.Solution
	default:
		return a.Puzzle + ": one solution: " + a.Solution
	}
}
