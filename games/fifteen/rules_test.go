package fifteen

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
	"github.com/arcade/arcade/games/fifteen/internal/solver"
)

// slid is the oracle for a move. It looks for the tile that has the gap next to it in direction d, and slides that tile.
func slid(tiles []byte, side int, d games.Direction) (after []byte, ok bool) {
	step := map[games.Direction][2]int{games.Up: {0, -1}, games.Right: {1, 0}, games.Down: {0, 1}, games.Left: {-1, 0}}[d]
	for cell := range tiles {
		if x, y := cell%side+step[0], cell/side+step[1]; x >= 0 && x < side && y >= 0 && y < side && tiles[y*side+x] == 0 {
			after = slices.Clone(tiles)
			after[y*side+x], after[cell] = after[cell], 0
			return after, true
		}
	}
	return tiles, false
}

func TestMovesAndWinsMatchTheOracle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(3, 5).Draw(t, "side")
		b, want := board.Solved(side), board.Solved(side).Position()
		for _, d := range rapid.SliceOf(rapid.IntRange(0, 3)).Draw(t, "moves") {
			var legal bool
			want, legal = slid(want, side, games.Direction(d))
			won := slices.IsSorted(want[:len(want)-1]) && want[len(want)-1] == 0
			if (b.Apply(games.Move(d)) == nil) != legal || !slices.Equal(b.Cells(), want) ||
				(b.Status().Outcome == games.Won) != won || !b.Solvable() {
				t.Fatalf("got %v, want %v", b.Cells(), want)
			}
		}
		i := slices.Index(b.Cells(), 1)
		j := slices.Index(b.Cells(), 2)
		b.Tiles[i], b.Tiles[j] = 2, 1
		if b.Solvable() {
			t.Fatal("a swap of two tiles left the board solvable")
		}
	})
}

func permute(tiles []byte, from int, visit func()) {
	if from == len(tiles) {
		visit()
	}
	for i := from; i < len(tiles); i++ {
		tiles[from], tiles[i] = tiles[i], tiles[from]
		permute(tiles, from+1, visit)
		tiles[from], tiles[i] = tiles[i], tiles[from]
	}
}

func TestEverySmallBoardAgainstAFullSearch(t *testing.T) {
	goal := board.Solved(3).Position()
	distances := map[string]int{string(goal): 0}
	for queue := [][]byte{goal}; len(queue) > 0; queue = queue[1:] {
		for d := range games.Direction(4) {
			next, _ := slid(queue[0], 3, d)
			if _, seen := distances[string(next)]; !seen {
				distances[string(next)], queue = distances[string(queue[0])]+1, append(queue, next)
			}
		}
	}
	counts := make([]int, 32)
	permute(goal, 0, func() {
		b, _ := board.Load(goal)
		want, reachable := distances[string(goal)]
		if b.Solvable() != reachable || reachable && solver.Distance3x3(b) != want {
			t.Fatalf("%v is %d moves away (reachable: %t)", goal, want, reachable)
		}
		if reachable {
			counts[solver.Distance3x3(b)]++
		}
	})
	published := []int{ // OEIS A089473
		1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512,
		4485, 5638, 9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
	}
	if !slices.Equal(counts, published) {
		t.Fatal(counts)
	}
}

func TestDealsAreSolvableAndNotEasy(t *testing.T) {
	r := games.NewRand(games.Seed{})
	for side, least := range map[int]int{4: 30, 5: 65} {
		lowest := math.MaxInt
		for range 2000 {
			b, away := deal(side, r), 0.0
			for cell, tile := range b.Cells() {
				if home := int(tile) - 1; tile != 0 {
					away += math.Abs(float64(cell%side-home%side)) + math.Abs(float64(cell/side-home/side))
				}
			}
			lowest = min(lowest, int(away))
			if !b.Solvable() {
				t.Fatal(b.Cells())
			}
		}
		if lowest != least {
			t.Errorf("the easiest deal of side %d is %d away, want %d", side, lowest, least)
		}
	}
}

func TestSmallDealsAreUniform(t *testing.T) {
	const deals = 20_000
	boards := map[int]float64{20: 16993, 21: 17110, 22: 23952, 23: 20224, 24: 24047, 25: 15578, 26: 14560, 27: 6274, 28: 3910 + 760 + 221 + 2}
	dealt, r, total := map[int]float64{}, games.NewRand(games.Seed{}), 0.0
	for range deals {
		dealt[min(28, solver.Distance3x3(deal(3, r)))]++
	}
	for _, n := range boards {
		total += n
	}
	chiSquared := 0.0
	for distance, n := range boards {
		expected := deals * n / total
		chiSquared += (dealt[distance] - expected) * (dealt[distance] - expected) / expected
	}
	if len(dealt) != len(boards) || chiSquared > 26 { // one in a thousand, at 8 degrees of freedom
		t.Fatal(chiSquared, dealt)
	}
}
