package grid

import (
	"math/rand/v2"
	"testing"
)

// fits is the rule of the puzzle, written without the package's sets.
func fits(g *Grid, cell int, digit uint8) bool {
	for other, held := range g {
		sameBox := other/27 == cell/27 && other%9/3 == cell%9/3
		if other != cell && held == digit && (other/9 == cell/9 || other%9 == cell%9 || sameBox) {
			return false
		}
	}
	return true
}

// countByTrial counts solutions up to two, by trying each digit in each blank cell from the given one on.
func countByTrial(g Grid, cell int) (n int) {
	switch {
	case cell == Size:
		return 1
	case g[cell] != 0 && !fits(&g, cell, g[cell]):
		return 0
	case g[cell] != 0:
		return countByTrial(g, cell+1)
	}
	for digit := uint8(1); digit <= Side && n < 2; digit++ {
		g[cell] = digit
		n += countByTrial(g, cell)
	}
	return min(n, 2)
}

func TestCountsAgreeWithTrialAndError(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(1, 0)), map[int]int{}
	for range 300 {
		var puzzle Grid
		digits := random.Perm(Side)
		for _, cell := range random.Perm(Size)[:38+random.IntN(15)] {
			puzzle[cell] = uint8(1 + digits[(cell+3*(cell/9)+cell/27)%Side])
		}
		if random.IntN(3) == 0 {
			puzzle[random.IntN(Size)] = uint8(1 + random.IntN(Side))
		}
		got, solution := Solve(puzzle)
		if want := countByTrial(puzzle, 0); got != want {
			t.Fatalf("%v has %d solutions, not %d", puzzle, want, got)
		}
		for cell, digit := range solution {
			if got > 0 && (digit == 0 || !fits(&solution, cell, digit) || puzzle[cell] != 0 && puzzle[cell] != digit) {
				t.Fatalf("%v does not solve %v", solution, puzzle)
			}
		}
		seen[got]++
	}
	if min(seen[0], seen[1], seen[2]) < 20 {
		t.Errorf("too few puzzles of some kind: %v", seen)
	}
}
