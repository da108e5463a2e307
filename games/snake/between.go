package snake

import "github.com/arcade/arcade/games"

// Between the smallest size and its double, a cell is three pixels square, so two rows of cells share a line.
const betweenSide = 3

// dots paints a cell's pixels, given row by row. A line's other half keeps its pixel, in this colour.
func (g ground) dots(p point, role games.Role, pixels string) {
	for i, pixel := range pixels {
		x, row := g.left+betweenSide*int(p.x)+i%betweenSide, betweenSide*int(p.y)+i/betweenSide
		if y := g.top + row/2; pixel == '#' {
			taken := g.Row(y)[x] != 0
			g.Pixels(x, y, games.Size{W: 1, H: 1}, role, func(_, half int) bool { return taken || half == row%2 })
		}
	}
}

func betweenSegment(up, right bool) string {
	top, row := "...", "##."
	if up {
		top = "##."
	}
	if right {
		row = "###"
	}
	return top + row + row
}

// eyes go on the one line that a cell has to itself.
func (g ground) eyes(x, y int, heading games.Direction, s skin) {
	if heading != games.Right {
		g.Set(x, y, s.eye, s.fill)
	}
	if heading != games.Left {
		g.Set(x+betweenSide-1, y, s.eye, s.fill)
	}
}
