package solver

import (
	"math/bits"
	"sync"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// Distance3x3 returns the fewest moves that solve a solvable 3×3 board.
func Distance3x3(b *board.Board) int { return int(smallDistances()[smallIndex(b)]) - 1 }

// Solve3x3 returns a shortest way from a solvable 3×3 board.
func Solve3x3(start *board.Board) (way []games.Move) {
	for b, left := *start, Distance3x3(start); left > 0; left-- {
		for m := range games.Move(4) {
			if next := b; next.Apply(m) == nil && Distance3x3(&next) < left {
				b, way = next, append(way, m)
				break
			}
		}
	}
	return way
}

// smallDistances returns, for every 3×3 board, its distance from the goal plus one, or 0 if it cannot be solved. The table never
// changes, but is so quick to compute that it is not worth embedding.
var smallDistances = sync.OnceValue(func() []uint8 {
	const permutations = 362880
	distances := make([]uint8, permutations)
	layer, next := []board.Board{*board.Solved(3)}, []board.Board(nil)
	distances[smallIndex(&layer[0])] = 1
	for depth := uint8(2); len(layer) > 0; depth++ {
		for _, from := range layer {
			for m := range games.Move(4) {
				to := from
				if to.Apply(m) != nil {
					continue
				}
				if i := smallIndex(&to); distances[i] == 0 {
					distances[i] = depth
					next = append(next, to)
				}
			}
		}
		layer, next = next, layer[:0]
	}
	return distances
})

// smallIndex is the board's place among all permutations, in dictionary order.
func smallIndex(b *board.Board) int {
	index, used := 0, uint(0)
	for cell, tile := range b.Tiles[:9] {
		index = index*(9-cell) + int(tile) - bits.OnesCount(used&(1<<tile-1))
		used |= 1 << tile
	}
	return index
}
