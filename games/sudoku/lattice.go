package sudoku

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// lattice is where a square of cells and the lines between them lie on a canvas.
type lattice struct {
	left, top int
	side      int        // how many cells a row has
	cell      games.Size // without the lines
	ruled     bool       // whether lines part all cells, and not only the boxes
}

// row returns the line on which a row of cells starts, counted from the lattice's top.
func (l lattice) row(y int) int {
	if l.ruled {
		return 1 + y*(l.cell.H+1)
	}
	return 1 + y + y/3
}

func (l lattice) column(x int) int { return 1 + x*(l.cell.W+1) }

func (l lattice) size() games.Size { return games.Size{W: l.column(l.side), H: l.row(l.side)} }

func (l lattice) centredOn(c games.Canvas) lattice {
	l.left, l.top = c.Middle(l.size())
	return l
}

// canvasOf returns the inside of a cell. Cells count row by row.
func (l lattice) canvasOf(c games.Canvas, cell int) games.Canvas {
	return c.Sub(l.left+l.column(cell%l.side), l.top+l.row(cell/l.side), l.cell)
}

// cellAt returns the cell at a point. A line belongs to the cell after it, so that a click never falls between two cells.
func (l lattice) cellAt(x, y int) (cell int, inside bool) {
	x, y = x-l.left, y-l.top
	if size := l.size(); x < 0 || y < 0 || x >= size.W || y >= size.H {
		return 0, false
	}
	row := 0
	for row < l.side-1 && y >= l.row(row)+l.cell.H {
		row++
	}
	return row*l.side + min(l.side-1, x/(l.cell.W+1)), true
}

// weight is the kind of a line.
type weight int

const (
	firstEdge weight = iota
	thin
	heavy
	lastEdge
)

// crossings has the character at which two lines meet, by the weights of the horizontal and the vertical one.
var crossings = [...][]rune{firstEdge: []rune("┏┯┳┓"), thin: []rune("┠┼╂┨"), heavy: []rune("┣┿╋┫"), lastEdge: []rune("┗┷┻┛")}

func (l lattice) weightOf(line int) weight {
	switch {
	case line == 0:
		return firstEdge
	case line == l.side:
		return lastEdge
	case line%3 == 0:
		return heavy
	default:
		return thin
	}
}

// paint draws the lines. In ASCII thin lines would look like heavy ones, so they are left out.
func (l lattice) paint(c games.Canvas) {
	c = c.Sub(l.left, l.top, l.size())
	thinLines := l.ruled && !c.ASCII
	for x := range l.side + 1 {
		for y := range c.H {
			if l.weightOf(x) != thin {
				c.Set(l.column(x)-1, y, '┃', games.Wall)
			} else if thinLines {
				c.Set(l.column(x)-1, y, '│', games.Muted)
			}
		}
	}
	for y := range l.side + 1 {
		switch {
		case l.weightOf(y) != thin:
			c.Repeat(0, l.row(y)-1, c.W, '━', games.Wall)
		case thinLines:
			c.Repeat(0, l.row(y)-1, c.W, '─', games.Muted)
		default:
			continue
		}
		for x := range l.side + 1 {
			if across, down := l.weightOf(y), l.weightOf(x); down == thin && across == thin {
				c.Set(l.column(x)-1, l.row(y)-1, '┼', games.Muted)
			} else if down != thin || thinLines {
				c.Set(l.column(x)-1, l.row(y)-1, crossings[across][down], games.Wall)
			}
		}
	}
}

// light colours the lines around a unit.
func (l lattice) light(c games.Canvas, unit grid.Unit, role games.Role) {
	first, last := unit.Cells().First(), 0
	for cell := range unit.Cells().All() {
		last = cell
	}
	left, top := l.left+l.column(first%l.side)-1, l.top+l.row(first/l.side)-1
	right, bottom := l.left+l.column(last%l.side)+l.cell.W, l.top+l.row(last/l.side)+l.cell.H
	for y := top; y <= min(bottom, c.H-1); y++ {
		for x := left; x <= min(right, c.W-1); x++ {
			if at := c.Row(y)[x]; (y == top || y == bottom || x == left || x == right) && at != 0 {
				c.Set(x, y, at.Rune(), role)
			}
		}
	}
}
