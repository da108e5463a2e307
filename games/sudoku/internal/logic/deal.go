package logic

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// Deal draws a puzzle of a grade, with at least the given number of clues. The puzzle has one solution, and its clues look the same
// after half a turn. What Deal draws depends only on facts about puzzles, and not on the order in which a solver finds them, so the
// solvers can change without changing any seed's deal.
func Deal(r *games.Rand, grade Grade, leastClues int) grid.Grid {
	for {
		if puzzle := thinOut(r, fullGrid(r), leastClues); GradeOf(puzzle) == grade {
			return puzzle
		}
	}
}

// shuffled returns the numbers from 0 to n-1 in a random order.
func shuffled(r *games.Rand, n int) []int {
	order := make([]int, n)
	for i := range order {
		j := r.IntN(i + 1)
		order[i], order[j] = order[j], i
	}
	return order
}

// fullGrid fills the cells row by row with random candidates, and goes back when a cell has none.
func fullGrid(r *games.Rand) (full grid.Grid) {
	var fill func(c grid.Candidates) bool
	fill = func(c grid.Candidates) bool {
		if c.Blank.None() {
			full = c.Grid
			return true
		}
		cell := c.Blank.First()
		for left := c.In(cell); left != 0; {
			rest := left
			for range r.IntN(left.Len()) {
				rest &^= grid.Digit(rest.First())
			}
			next := c
			if next.Place(cell, rest.First()); fill(next) {
				return true
			}
			left &^= grid.Digit(rest.First())
		}
		return false
	}
	fill(grid.NewCandidates(grid.Grid{}))
	return full
}

// thinOut takes opposite clues from a full grid in pairs, in a random order, wherever the solution stays the only one.
func thinOut(r *games.Rand, solution grid.Grid, leastClues int) grid.Grid {
	puzzle := solution
	for _, cell := range shuffled(r, grid.Size/2+1) {
		fewer, opposite := puzzle, grid.Size-1-cell
		fewer[cell], fewer[opposite] = 0, 0
		c := grid.NewCandidates(fewer)
		if grid.Size-c.Blank.Len() >= leastClues &&
			!solvableWithout(c, cell, solution[cell]) && !solvableWithout(c, opposite, solution[opposite]) {
			puzzle = fewer
		}
	}
	return puzzle
}

// solvableWithout reports whether there is a solution that has another digit in a cell. Any second solution must differ from the first in
// a cell that has just lost its clue.
func solvableWithout(c grid.Candidates, cell int, digit uint8) bool {
	c.RuleOut(grid.Digit(digit), grid.Cell(cell))
	return c.Solvable()
}
