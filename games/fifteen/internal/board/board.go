// Package board is the rules of the sliding puzzle.
package board

import (
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
)

// The sizes of a board.
const (
	MinSide  = 3
	MaxSide  = 5
	MaxCells = MaxSide * MaxSide
)

// Board is a position. Tiles lie row by row, and 0 is the gap.
// A move is the games.Direction in which a tile slides.
type Board struct {
	Side  int
	Gap   int
	Tiles [MaxCells]byte
}

var errNoTile = errors.New("no tile can slide that way")

// Solved returns the goal.
func Solved(side int) *Board {
	b := &Board{Side: side, Gap: side*side - 1}
	for cell := range b.Gap {
		b.Tiles[cell] = byte(cell + 1)
	}
	return b
}

// SideOf returns the side of a board of n cells, or 0 if no board has that many cells.
func SideOf(n int) int {
	for side := MinSide; side <= MaxSide; side++ {
		if side*side == n {
			return side
		}
	}
	return 0
}

// Load returns the board of a position, or says what is wrong with the position. The board need not be solvable.
func Load(position []byte) (*Board, error) {
	b := &Board{Side: SideOf(len(position))}
	if b.Side == 0 {
		return nil, fmt.Errorf("%d tiles make no board", len(position))
	}
	for tile := range position {
		if !slices.Contains(position, byte(tile)) {
			return nil, fmt.Errorf("tile %d is missing", tile)
		}
	}
	copy(b.Tiles[:], position)
	b.Gap = slices.Index(position, 0)
	return b, nil
}

// Cells returns the tiles, row by row. The slice shares its memory with the board.
func (b *Board) Cells() []byte { return b.Tiles[:b.Side*b.Side] }

// Position returns a copy of the tiles, row by row.
func (b *Board) Position() []byte { return slices.Clone(b.Cells()) }

// Home reports whether a cell holds the tile that belongs there.
func (b *Board) Home(cell int) bool { return int(b.Tiles[cell]) == cell+1 }

// Source returns the cell whose tile would slide into the gap in direction d.
func Source(side, gap int, d games.Direction) (cell int, ok bool) {
	dx, dy := d.Delta()
	x, y := gap%side-dx, gap/side-dy
	return y*side + x, x >= 0 && x < side && y >= 0 && y < side
}

// Apply implements games.State.
func (b *Board) Apply(m games.Move) error {
	from, ok := Source(b.Side, b.Gap, games.Direction(m))
	if !ok || m > games.Move(games.Left) {
		return errNoTile
	}
	b.Tiles[b.Gap], b.Tiles[from], b.Gap = b.Tiles[from], 0, from
	return nil
}

// Status implements games.State.
func (b *Board) Status() games.Status {
	status := games.Status{Goal: b.Side*b.Side - 1}
	for cell := range status.Goal {
		if b.Home(cell) {
			status.Done++
		}
	}
	if status.Done == status.Goal {
		status.Outcome = games.Won
	}
	return status
}

// Stage implements games.Staged. The last two rows are solved together.
func (b *Board) Stage() (n int, name string) {
	cell := 0
	for b.Home(cell) {
		cell++
	}
	if row := cell / b.Side; row < b.Side-2 {
		return row, [...]string{"Row 1", "Row 2", "Row 3"}[row]
	}
	return b.Side - 2, "Last two rows"
}

// Stages implements games.Spanning.
func (b *Board) Stages(first, last int) string {
	if last >= b.Side-2 {
		last = b.Side - 1
	}
	return fmt.Sprintf("Rows %d-%d", first+1, last+1)
}

// Inversions counts the pairs of tiles that stand in the wrong order.
func (b *Board) Inversions() int {
	n := 0
	for i, tile := range b.Cells() {
		for _, later := range b.Cells()[i+1:] {
			if later != 0 && later < tile {
				n++
			}
		}
	}
	return n
}

// Solvable reports whether the board can reach the goal, by testing a parity that no move changes. A vertical move takes a tile past
// side-1 others. So on a board with an even side, the parity includes the gap's row as well as the inversions.
func (b *Board) Solvable() bool {
	parity := b.Inversions()
	if b.Side%2 == 0 {
		parity += b.Gap/b.Side + 1
	}
	return parity%2 == 0
}

// Manhattan sums how many rows and columns each tile is from home.
func (b *Board) Manhattan() int {
	sum := 0
	for cell, tile := range b.Cells() {
		if tile != 0 {
			sum += b.apart(cell, int(tile)-1)
		}
	}
	return sum
}

func (b *Board) apart(cell, other int) int {
	dx, dy := cell%b.Side-other%b.Side, cell/b.Side-other/b.Side
	return max(dx, -dx) + max(dy, -dy)
}
