package solver

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// reference is plain IDA* with the Manhattan distance.
func reference(start *board.Board) int {
	var within func(b board.Board, left int, last games.Move) bool
	within = func(b board.Board, left int, last games.Move) bool {
		if away := b.Manhattan(); away == 0 || away > left {
			return away == 0
		}
		for m := range games.Move(4) {
			if next := b; m != last^2 && next.Apply(m) == nil && within(next, left-1, m) {
				return true
			}
		}
		return false
	}
	moves := start.Manhattan()
	for !within(*start, moves, 99) {
		moves += 2
	}
	return moves
}

func solves(start *board.Board, way []games.Move) bool {
	b := *start
	return !slices.ContainsFunc(way, func(m games.Move) bool { return b.Apply(m) != nil }) && b.Manhattan() == 0
}

func scrambled(side, moves int, r *games.Rand) *board.Board {
	b := board.Solved(side)
	for last := games.Move(99); moves > 0; {
		if m := games.Move(r.IntN(4)); m != last^2 && b.Apply(m) == nil {
			last, moves = m, moves-1
		}
	}
	return b
}

func TestFourByFour(t *testing.T) {
	if raceDetector {
		t.Skip("building the tables takes minutes under the race detector, and shares nothing")
	}
	dir := t.TempDir()
	c := New(dir)
	c.Solve(t.Context(), board.Solved(3), nil)
	if len(must(os.ReadDir(dir))) > 0 {
		t.Fatal("tables were built before anyone needed them")
	}
	t.Run("is as short as the reference", func(t *testing.T) {
		r := games.NewRand(games.Seed{})
		for i := range 400 {
			b := scrambled(4, i/10, r)
			if found := c.Solve(t.Context(), b, nil); !found.Optimal || !solves(b, found.Moves) || len(found.Moves) != reference(b) {
				t.Fatalf("%v: %+v, want %d moves", b.Cells(), found, reference(b))
			}
		}
	})
	t.Run("stops when asked", func(t *testing.T) {
		hard, _ := board.Load([]byte{0, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1})
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, found := c.guide.shortest(ctx, hard, nil); found {
			t.Fatal("the search went on")
		}
	})
	t.Run("mends its cache", func(t *testing.T) {
		path, good := filepath.Join(dir, cacheName), c.guide.patterns
		if !new(patterns).read(path) {
			t.Fatal("no cache was written")
		}
		content := must(os.ReadFile(path))
		content[len(content)/2] ^= 1
		if err := os.WriteFile(path, content, 0o600); err != nil || *obtainPatterns(dir) != *good || !new(patterns).read(path) {
			t.Fatal("a damaged cache was believed, or not replaced", err)
		}
		if *obtainPatterns(filepath.Join(path, "unwritable")) != *good {
			t.Fatal("an unwritable cache changed the tables")
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestStagesSolveBoardsNearTheGoalToo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := games.NewRand(games.Seed{}.Derive(rapid.Uint64().Draw(t, "seed")))
		b := scrambled(rapid.IntRange(3, 5).Draw(t, "side"), rapid.IntRange(0, 40).Draw(t, "moves"), r)
		if !solves(b, byStages(b)) {
			t.Fatal(b.Cells())
		}
	})
}

func BenchmarkBuildTables(b *testing.B) {
	for b.Loop() {
		obtainPatterns("")
	}
}

func BenchmarkSolveDeal(b *testing.B) {
	c, r := New(""), games.NewRand(games.Seed{})
	c.Solve(b.Context(), scrambled(4, 1000, r), nil)
	for b.Loop() {
		c.Solve(b.Context(), scrambled(4, 1000, r), nil)
	}
}
