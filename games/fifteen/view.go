package fifteen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// view remembers where it painted the tiles, to make sense of clicks.
type view struct {
	left, top int
	tile      games.Size
}

var errOutOfLine = errors.New("that tile is not in line with the gap")

func (v *view) Handle(s games.State, in games.Input) ([]games.Move, error) {
	switch in.Kind {
	case games.Arrow:
		if in.Inverted {
			in.Direction = in.Direction.Opposite()
		}
		return []games.Move{games.Move(in.Direction)}, nil
	case games.Click:
		return v.click(s.(*board.Board), in.X-v.left, in.Y-v.top)
	default:
		return nil, nil
	}
}

func (v *view) click(b *board.Board, x, y int) ([]games.Move, error) {
	if x < 0 || y < 0 || x >= b.Side*v.tile.W || y >= b.Side*v.tile.H {
		return nil, nil
	}
	dx, dy := b.Gap%b.Side-x/v.tile.W, b.Gap/b.Side-y/v.tile.H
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
	for cell, tile := range b.Cells() {
		if tile != 0 {
			paintTile(v.cell(c, b.Side, cell), int(tile), rowHue(b.Side, tile), b.Home(cell))
		}
	}
}

func (v *view) fit(c games.Canvas, side int) {
	v.tile = games.Size{W: 10, H: 5}
	if side*v.tile.W > c.W || side*v.tile.H > c.H {
		v.tile = games.Size{W: 8, H: 3}
	}
	v.left, v.top = c.Middle(games.Size{W: side * v.tile.W, H: side * v.tile.H})
}

func (v *view) cell(c games.Canvas, side, cell int) games.Canvas {
	return c.Sub(v.left+cell%side*v.tile.W, v.top+cell/side*v.tile.H, v.tile)
}

// rowHue colours a tile by the row that it belongs in.
func rowHue(side int, tile byte) int { return (int(tile) - 1) / side * 2 }

// paintTile draws an outline, or a solid tile when it is home.
func paintTile(c games.Canvas, tile, hue int, home bool) {
	label := strconv.Itoa(tile)
	x, y := c.W/2+1-len(label), c.H/2
	if !home {
		c.Outline(games.Hue(hue))
		c.Text(x, y, label, games.Strong)
		return
	}
	c.Repeat(1, 0, c.W-2, '▄', games.Hue(hue))
	c.Repeat(1, c.H-1, c.W-2, '▀', games.Hue(hue))
	for row := 1; row < c.H-1; row++ {
		c.Repeat(1, row, c.W-2, ' ', games.Fill(hue))
	}
	c.Text(x, y, label, games.Fill(hue))
}

func preview(c games.Canvas) {
	new(view).Paint(c, &board.Board{Side: 3, Gap: 4, Tiles: [board.MaxCells]byte{1, 2, 3, 4, 0, 8, 7, 6, 5}})
}

// cover shows the tiles face down.
func cover(c games.Canvas, side int) {
	var v view
	v.fit(c, side)
	for cell := range side*side - 1 {
		tile, role := v.cell(c, side, cell), games.Hue(rowHue(side, byte(cell+1)))
		tile.Outline(role)
		tile.Set(tile.W/2, tile.H/2, '?', role)
	}
}

func miniature(c games.Canvas, s games.State) {
	b := s.(*board.Board)
	left, top := c.Middle(games.Size{W: 4 * b.Side, H: 2*b.Side - 1})
	for cell, tile := range b.Cells() {
		role := games.Hue(rowHue(b.Side, max(tile, 1)))
		if b.Home(cell) {
			role = games.Fill(rowHue(b.Side, tile))
		}
		if tile != 0 {
			c.Text(left+4*(cell%b.Side), top+2*(cell/b.Side), fmt.Sprintf("%2d ", tile), role)
		}
	}
}
