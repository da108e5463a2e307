package snake

import "github.com/arcade/arcade/games"

// betweenSide is the side of a cell, in pixels, at the size that lies between the smallest size and double that. A pixel is half a
// line high, so neighbouring rows of cells can share a line of the terminal.
const betweenSide = 3

// dots paints a cell's pixels, which are given row by row. If the other half of a character is already painted, that half is kept but
// takes this colour.
func (g ground) dots(p point, role games.Role, pixels string) {
	for i, pixel := range pixels {
		x, row := g.left+betweenSide*int(p.x)+i%betweenSide, betweenSide*int(p.y)+i/betweenSide
		if y := g.top + row/2; pixel == '#' {
			taken := g.Row(y)[x] != 0 && g.Row(y)[x].Rune() != grass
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

// eyes paints the eyes on the one line of the terminal that the head does not share with another row of cells.
func (g ground) eyes(x, y int, heading games.Direction, s skin) {
	if heading != games.Right {
		g.Set(x, y, s.eye, s.fill)
	}
	if heading != games.Left {
		g.Set(x+betweenSide-1, y, s.eye, s.fill)
	}
}
