package fifteen

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
	"github.com/arcade/arcade/games/fifteen/internal/solver"
)

// deal shuffles the whole board until the result is solvable and not easy. That makes every acceptable board equally likely.
func deal(side int, r *games.Rand) *board.Board {
	for {
		b := board.Solved(side)
		cells := b.Cells()
		for i := len(cells) - 1; i > 0; i-- {
			j := r.IntN(i + 1)
			cells[i], cells[j] = cells[j], cells[i]
		}
		b.Gap = slices.Index(cells, 0)
		if b.Solvable() && !easy(b) {
			return b
		}
	}
}

func easy(b *board.Board) bool {
	switch b.Side {
	case 3:
		return solver.Distance3x3(b) < 20
	case 4:
		return b.Manhattan() < 30
	default:
		return b.Manhattan() < 65
	}
}
