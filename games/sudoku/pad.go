package sudoku

import (
	"unicode/utf8"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// pad is the keys for the mouse, together with the chosen cell's marks. It lies beside the grid if there is room, and otherwise below.
type pad struct {
	beside    bool
	left, top int
}

const (
	padGap, padWidth, padHeight = 2, 13, 17 // beside the grid
	padLines                    = 4         // below the grid
)

// padKey is a digit from 1 to 9, or one of the constants.
type padKey uint8

const (
	eraseKey padKey = 0
	marksKey padKey = 10
	undoKey  padKey = 11
)

func (p pad) keypad() lattice {
	return lattice{left: p.left, top: p.top + 6, side: 3, cell: games.Size{W: 3, H: 1}, ruled: true}
}

// place returns the line on which a key lies, and its columns.
func (p pad) place(key padKey) (x, y, width int) {
	button := map[padKey]int{marksKey: 0, eraseKey: 1, undoKey: 2}[key]
	switch isDigit, l := key >= 1 && key <= grid.Side, p.keypad(); {
	case isDigit && p.beside:
		return l.left + l.column(int(key-1)%3), l.top + l.row(int(key-1)/3), 3
	case isDigit:
		return p.left + smallLattice.column(int(key-1)), p.top + 2, 3
	case p.beside:
		return p.left + 1, p.top + 14 + button, 11
	default:
		return p.left + 1 + 12*button, p.top + 3, 11
	}
}

func (p pad) keyAt(x, y int) (key padKey, hit bool) {
	for key := range undoKey + 1 {
		if left, top, width := p.place(key); y == top && x >= left && x <= left+width {
			return key, true
		}
	}
	return 0, false
}

func (p pad) paint(c games.Canvas, b *board, cursor int, marking bool) {
	p.paintMarks(c, b.shownMarks(cursor))
	if p.beside {
		p.keypad().paint(c)
	}
	for key := range undoKey + 1 {
		label, role := string(rune('0'+key)), games.Plain
		switch {
		case key == marksKey && marking:
			label, role = "marks on", markingRole
		case key == marksKey:
			label, role = "marks off", games.Muted
		case key == eraseKey:
			label, role = "erase", games.Muted
		case key == undoKey:
			label, role = "undo", games.Muted
		case b.finished(uint8(key)):
			label, role = "✓", games.Good
		case !p.beside:
			role = games.Tray
		}
		x, y, width := p.place(key)
		if role == markingRole || role == games.Tray {
			c.Repeat(x, y, width, ' ', role)
		}
		c.Text(x+(width-utf8.RuneCountInString(label))/2, y, label, role)
	}
}

// paintMarks shows each of the chosen cell's marks in its own place.
func (p pad) paintMarks(c games.Canvas, marks grid.Digits) {
	if !p.beside && marks == 0 {
		return
	}
	if p.beside {
		c.OutlineAt(p.left, p.top, games.Size{W: padWidth, H: 5}, games.Muted)
		c.Text(p.left+3, p.top, " marks ", games.Muted)
	} else {
		c.Text(p.left+6, p.top, "Marks", games.Muted)
	}
	for digit := range grid.AllDigits.All() {
		x, y := p.left+11+2*int(digit), p.top
		if p.beside {
			x, y = p.left+3+3*(int(digit-1)%3), p.top+1+int(digit-1)/3
		}
		if c.Set(x, y, '·', games.Muted); marks.Has(digit) {
			c.Set(x, y, '0'+rune(digit), games.Bold(5))
		}
	}
}

// hideKeys makes room for a tip's words, if the pad lies below the grid.
func (p pad) hideKeys(c games.Canvas) {
	for y := p.top; !p.beside && y < c.H; y++ {
		clear(c.Row(y))
	}
}
