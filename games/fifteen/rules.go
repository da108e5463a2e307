package fifteen

import (
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
)

const (
	minSide  = 3
	maxSide  = 5
	maxCells = maxSide * maxSide
)

// board is a position. Tiles lie row by row, and 0 is the gap.
// A move is the games.Direction in which a tile slides.
type board struct {
	side  int
	gap   int
	tiles [maxCells]byte
}

var errNoTile = errors.New("no tile can slide that way")

func solved(side int) *board {
	b := &board{side: side, gap: side*side - 1}
	for cell := range b.gap {
		b.tiles[cell] = byte(cell + 1)
	}
	return b
}

// sideOf returns the side of a board of n cells, or 0 if there is none.
func sideOf(n int) int {
	for side := minSide; side <= maxSide; side++ {
		if side*side == n {
			return side
		}
	}
	return 0
}

func load(position []byte) (*board, error) {
	b := &board{side: sideOf(len(position))}
	if b.side == 0 {
		return nil, fmt.Errorf("%d tiles make no board", len(position))
	}
	for tile := range position {
		if !slices.Contains(position, byte(tile)) {
			return nil, fmt.Errorf("tile %d is missing", tile)
		}
	}
	copy(b.tiles[:], position)
	b.gap = slices.Index(position, 0)
	return b, nil
}

// deal draws whole shuffles until one will do, which keeps the draw uniform.
func deal(side int, r *games.Rand) *board {
	for {
		b := solved(side)
		cells := b.cells()
		for i := len(cells) - 1; i > 0; i-- {
			j := r.IntN(i + 1)
			cells[i], cells[j] = cells[j], cells[i]
		}
		b.gap = slices.Index(cells, 0)
		if b.solvable() && !b.easy() {
			return b
		}
	}
}

func (b *board) easy() bool {
	switch b.side {
	case 3:
		return smallDistance(b) < 20
	case 4:
		return b.manhattan() < 30
	default:
		return b.manhattan() < 65
	}
}

func (b *board) cells() []byte { return b.tiles[:b.side*b.side] }

// Position returns the tiles, row by row.
func (b *board) Position() []byte { return slices.Clone(b.cells()) }

func (b *board) home(cell int) bool { return int(b.tiles[cell]) == cell+1 }

// source returns the cell whose tile would slide into the gap in direction d.
func source(side, gap int, d games.Direction) (cell int, ok bool) {
	dx, dy := d.Delta()
	x, y := gap%side-dx, gap/side-dy
	return y*side + x, x >= 0 && x < side && y >= 0 && y < side
}

func (b *board) Apply(m games.Move) error {
	from, ok := source(b.side, b.gap, games.Direction(m))
	if !ok || m > games.Move(games.Left) {
		return errNoTile
	}
	b.tiles[b.gap], b.tiles[from], b.gap = b.tiles[from], 0, from
	return nil
}

func (b *board) Status() games.Status {
	status := games.Status{Goal: b.side*b.side - 1}
	for cell := range status.Goal {
		if b.home(cell) {
			status.Done++
		}
	}
	if status.Done == status.Goal {
		status.Outcome = games.Won
	}
	return status
}

// inversions counts the pairs of tiles that stand in the wrong order.
func (b *board) inversions() int {
	n := 0
	for i, tile := range b.cells() {
		for _, later := range b.cells()[i+1:] {
			if later != 0 && later < tile {
				n++
			}
		}
	}
	return n
}

// solvable tests the parity that no move changes. A vertical move passes
// side-1 tiles, so on an even side the gap's row is part of it.
func (b *board) solvable() bool {
	parity := b.inversions()
	if b.side%2 == 0 {
		parity += b.gap/b.side + 1
	}
	return parity%2 == 0
}

// manhattan sums how many rows and columns each tile is from home.
func (b *board) manhattan() int {
	sum := 0
	for cell, tile := range b.cells() {
		if tile != 0 {
			sum += b.apart(cell, int(tile)-1)
		}
	}
	return sum
}

func (b *board) apart(cell, other int) int {
	dx, dy := cell%b.side-other%b.side, cell/b.side-other/b.side
	return max(dx, -dx) + max(dy, -dy)
}
