package fifteen

import (
	"errors"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// view remembers where it painted the tiles, to make sense of the pointer.
type view struct {
	left, top int
	tile      games.Size
}

var errOutOfLine = errors.New("that tile is not in line with the gap")

func (v *view) Handle(s games.State, in games.Input) ([]games.Move, error) {
	switch in.Kind {
	case games.Arrow:
		if in.Options.Has(steerGap.ID) {
			in.Direction = in.Direction.Opposite()
		}
		return []games.Move{games.Move(in.Direction)}, nil
	case games.Click:
		return v.slide(s.(*board.Board), in.X-v.left, in.Y-v.top)
	case games.Hover:
		moves, _ := v.slide(s.(*board.Board), in.X-v.left, in.Y-v.top) // Passing over a tile that cannot slide is not an error.
		return moves, nil
	default:
		return nil, nil
	}
}

// slide returns the moves that slide the tile at x, y, together with the tiles between that tile and the gap.
func (v *view) slide(b *board.Board, x, y int) ([]games.Move, error) {
	if x < 0 || y < 0 || x >= b.Side*v.tile.W || y >= b.Side*v.tile.H {
		return nil, nil
	}
	return slideFrom(b, x/v.tile.W, y/v.tile.H)
}

func slideFrom(b *board.Board, column, row int) ([]games.Move, error) {
	dx, dy := b.Gap%b.Side-column, b.Gap/b.Side-row
	way := games.Up
	switch {
	case dx != 0 && dy != 0:
		return nil, errOutOfLine
	case dx > 0:
		way = games.Right
	case dx < 0:
		way = games.Left
	case dy > 0:
		way = games.Down
	}
	return slices.Repeat([]games.Move{games.Move(way)}, max(dx, -dx, dy, -dy)), nil
}

func (v *view) Paint(c games.Canvas, s games.State) {
	b := s.(*board.Board)
	v.fit(c, b.Side)
	v.cell(c, b.Side, b.Gap).Focus((v.tile.W-1)/2, v.tile.H/2)
	for cell, tile := range b.Cells() {
		if tile != 0 {
			hue := hueOf(c.Look, b.Side, int(tile))
			label(v.cell(c, b.Side, cell).Tile(games.Fill(hue)), strconv.Itoa(int(tile)), games.Fill(hue))
		}
	}
}

func (*view) Piece(s games.State, m games.Move) int {
	b := s.(*board.Board)
	from, _ := board.Source(b.Side, b.Gap, games.Direction(m))
	return int(b.Tiles[from])
}

// Light marks the tile with arrows as well as colour, for a terminal that has no colour.
func (v *view) Light(c games.Canvas, s games.State, piece int) {
	b := s.(*board.Board)
	face := v.cell(c, b.Side, slices.Index(b.Cells(), byte(piece))).Tile(games.Lit)
	label(face, strconv.Itoa(piece), games.Lit)
	face.Set(0, (face.H-1)/2, '▸', games.Lit)
	face.Set(face.W-1, (face.H-1)/2, '◂', games.Lit)
}

// Mark writes the piece's number on the upper edge of its place.
func (v *view) Mark(c games.Canvas, s games.State, piece, place int) {
	cell := v.cell(c, s.(*board.Board).Side, place-1)
	cell = cell.Sub(0, 0, games.Size{W: cell.W - 1, H: 1})
	cell.Repeat(0, 0, cell.W, '▼', games.Strong)
	cell.Figure(" "+strconv.Itoa(piece)+" ", games.Lit)
}

// fit chooses the largest tiles that are about square. Their faces have an odd width, which centres a label.
func (v *view) fit(c games.Canvas, side int) {
	widest := c.W / side &^ 1
	v.tile.H = max(1, min(c.H/side, widest/2))
	v.tile.W = min(widest, 2*v.tile.H+2)
	v.left, v.top = c.Middle(games.Size{W: side*v.tile.W - 1, H: side * v.tile.H})
}

func (v *view) cell(c games.Canvas, side, cell int) games.Canvas {
	return c.Sub(v.left+cell%side*v.tile.W, v.top+cell/side*v.tile.H, v.tile)
}

// label writes a tile's number. The size of the digits depends only on the size of the tile, so all tiles match. The digits are large
// if two of them fit with a margin.
func label(face games.Canvas, text string, role games.Role) {
	size := games.Size{W: face.W, H: min(face.H-1, 5*((face.W-3)/7)/2+1)}
	if size.H < 3 || size.W < 11 {
		size.H = 1
	}
	_, y := face.Middle(size)
	if size.H == 3 && face.H%2 == 0 { // The tile's upper edge adds half a line to its height.
		size.H++
	}
	face.Sub(0, y, size).Figure(text, role)
}

// hueOf colours a tile by the row, or the fringe, that it belongs in.
func hueOf(look games.Look, side, tile int) int {
	row, column := (tile-1)/side, (tile-1)%side
	if look.Options.Has(byFringe.ID) {
		return [...]int{0, 2, 4, 7, 9, 6, 1, 3}[min(2*row, 2*column+1)]
	}
	return [...]int{0, 2, 4, 7, 9}[row]
}

// preview shows a board whose first row is done.
func preview(c games.Canvas, side int) {
	b := board.Solved(side)
	for _, d := range []games.Direction{games.Right, games.Right, games.Down, games.Left, games.Up, games.Left, games.Down, games.Right} {
		_ = b.Apply(games.Move(d)) // These moves are legal, and stay within the last two rows.
	}
	new(view).Paint(c, b)
}

func icon(c games.Canvas) {
	c.Text(0, 0, " 1 ", games.Fill(0))
	c.Text(4, 0, " 2 ", games.Fill(0))
	c.Text(1, 1, " 4 ", games.Fill(2))
	c.Text(5, 1, " 3 ", games.Fill(2))
}

// cover shows the tiles face down.
func cover(c games.Canvas, side int) {
	var v view
	v.fit(c, side)
	for cell := range side*side - 1 {
		hue := hueOf(c.Look, side, cell+1)
		v.cell(c, side, cell).Tile(games.Fill(hue)).Figure("?", games.Fill(hue))
	}
}
