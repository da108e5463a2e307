package sudoku

import (
	"cmp"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// fieldWidth is the width at which a grid of ruled cells has its pad beside it.
const fieldWidth = 54

// cellSizes are the sizes of ruled cells, largest first.
var cellSizes = []games.Size{{W: 7, H: 3}, {W: 5, H: 2}, {W: 3, H: 1}}

// smallLattice fits the smallest canvas, since it has lines only around the boxes.
var smallLattice = lattice{side: grid.Side, cell: games.Size{W: 3, H: 1}}

// layOut places the largest grid that leaves room for the pad, beside or below it.
func layOut(c games.Canvas) (lattice, pad) {
	l := smallLattice
	for _, cell := range cellSizes {
		ruled := lattice{side: grid.Side, cell: cell, ruled: true}
		if size := ruled.size(); size.W+padGap+padWidth <= c.W && size.H < c.H {
			ruled.left, ruled.top = c.Middle(games.Size{W: size.W + padGap + padWidth, H: size.H})
			return ruled, pad{beside: true, left: ruled.left + size.W + padGap, top: ruled.top + (size.H-padHeight)/2}
		} else if size.W <= c.W && size.H+padLines <= c.H {
			l = ruled
			break
		}
	}
	size := l.size()
	l.left, l.top = c.Middle(games.Size{W: size.W, H: size.H + padLines})
	return l, pad{left: l.left + (size.W-smallLattice.size().W)/2, top: l.top + size.H}
}

func (v *view) Paint(c games.Canvas, s games.State) {
	b := s.(*board)
	v.lattice, v.pad = layOut(c)
	if b.status.Outcome == games.Won {
		v.lattice = v.lattice.centredOn(c)
		v.lattice.paintBoard(c, b, 0, nil)
		return
	}
	cursor := v.at(b)
	units := grid.UnitsOf(cursor)
	v.lattice.paintBoard(c, b, b.digits[cursor], units[:])
	v.paintCursor(c, b, b.face(cursor, 0, b.digits.Clashes()))
	v.pad.paint(c, b, cursor, v.marking)
}

// paintBoard draws the lines and the cells. It lights some units, and the digits that are like the given one.
func (l lattice) paintBoard(c games.Canvas, b *board, alike uint8, lit []grid.Unit) {
	whole := c.Sub(l.left, l.top, l.size())
	for y := range whole.H {
		clear(whole.Row(y))
	}
	l.paint(c)
	var litCells grid.Cells
	for _, unit := range lit {
		l.light(c, unit, litRole)
		litCells = litCells.Or(unit.Cells())
	}
	clashes := b.digits.Clashes()
	for cell := range l.side * l.side {
		at := cell/l.side*grid.Side + cell%l.side
		f := b.face(at, alike, clashes)
		switch {
		case f != face{}:
		case litCells.Has(at):
			f = face{sign: '•', role: litRole}
		case !l.ruled || c.ASCII:
			f = face{sign: '·', role: games.Muted}
		}
		f.paint(l.canvasOf(c, cell))
	}
}

func (v *view) paintCursor(c games.Canvas, b *board, f face) {
	role := games.Selected
	if v.marking {
		role = markingRole
	}
	if v.dial.open {
		f = face{sign: []rune("?123456789×")[v.dial.at], left: '‹', right: '›'}
	} else if f.marks == 0 {
		f.sign, f.left, f.right = cmp.Or(f.sign, ' '), '[', cmp.Or(f.right, ']')
	}
	cell := v.lattice.canvasOf(c, v.at(b))
	f.filledWith(role).paint(cell)
	cell.Focus(cell.W/2, (cell.H-1)/2)
}

// sample is a puzzle that is partly done, for the lobby.
var sample = &board{
	clues:  mustParse("740006028020700006080000371402017900000040000007650204164000050200001040890200013"),
	digits: mustParse("749136528320780006086020371402017900058040000007650204164000050200501040890270013"),
}

// preview draws the sample, or four of its boxes if the canvas is small.
func preview(c games.Canvas) {
	l := smallLattice
	if size := l.size(); c.W < size.W || c.H < size.H {
		l.side = 6
	}
	if c.W < l.size().W {
		l.cell.W = 2
	}
	l.centredOn(c).paintBoard(c, sample, 0, nil)
}

// cover shows a grid without any digit.
func cover(c games.Canvas) {
	l, _ := layOut(c)
	l.centredOn(c).paintBoard(c, new(board), 0, nil)
}

func icon(c games.Canvas) {
	c.Text(1, 0, "5 · 3", clueRole)
	c.Text(1, 1, "· 7 ·", writtenRole)
	for _, dot := range [][2]int{{3, 0}, {1, 1}, {5, 1}} {
		c.Set(dot[0], dot[1], '·', games.Muted)
	}
}

// mustParse reads 81 digits that the program itself supplies.
func mustParse(digits string) (g grid.Grid) {
	for cell := range g {
		g[cell] = digits[cell] - '0'
	}
	return g
}
