package sudoku

import (
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// The looks of cells.
var (
	clueRole    = games.Strong
	writtenRole = games.Hue(6)
	litRole     = games.Hue(0)  // the lines of the cursor's row, column and box, and the dots in their blank cells
	alikeRole   = games.Fill(3) // a digit like the cursor's
	alikeMark   = games.Bold(3)
	clashRole   = games.Bold(1) // not filled, since a red cell looks much like the cursor
	wrongRole   = games.Fill(1) // what a tip rules out
	markingRole = games.Fill(5) // the cursor, while digits make marks
)

// face is how a cell looks.
type face struct {
	// sign is the digit or other character in the middle of the cell. If it is 0, the marks are shown.
	sign        rune
	marks       grid.Digits
	stressed    grid.Digits // the marks that stand out
	struck      bool        // whether a cross shows that the marks are ruled out
	left, right rune        // on either side of the sign, for what must not depend on colour alone
	role        games.Role
	filled      bool // whether the role is one that fills the cell
}

func (f face) filledWith(role games.Role) face {
	f.role, f.filled = role, true
	return f
}

func (f face) paint(c games.Canvas) {
	for y := range c.H {
		if clear(c.Row(y)); f.filled {
			c.Repeat(0, y, c.W, ' ', f.role)
		}
	}
	middle := (c.H - 1) / 2
	switch {
	case f.sign == 0 && c.H == 1 && f.struck:
		f.listMarks(c.Sub(0, 0, games.Size{W: c.W - 1, H: 1}))
	case f.sign == 0 && c.H == 1:
		f.listMarks(c)
	case f.sign == 0:
		f.placeMarks(c)
	case f.sign >= '1' && f.sign <= '9' && c.H >= 3:
		c.Figure(string(f.sign), f.role)
	default:
		c.Set(c.W/2, middle, f.sign, f.role)
	}
	if f.struck {
		c.Set(c.W-1, c.H-1, '×', f.role)
	}
	if f.left != 0 {
		c.Set(0, middle, f.left, f.role)
	}
	if f.right != 0 {
		c.Set(c.W-1, middle, f.right, f.role)
	}
}

func (f face) markRole(digit uint8) games.Role {
	if f.stressed.Has(digit) && !f.filled {
		return alikeMark
	}
	return f.role
}

// placeMarks gives each mark its own place, in three rows of three or in two rows of five.
func (f face) placeMarks(c games.Canvas) {
	for digit := range f.marks.All() {
		x, y := int(digit-1)%5, int(digit-1)/5
		if c.H >= 3 {
			x, y = c.W/2+(int(digit-1)%3-1)*2, int(digit-1)/3
		}
		c.Set(x, y, smallDigit(c, digit), f.markRole(digit))
	}
}

// listMarks writes the marks side by side, in a cell of one line. If they do not all fit, the last place has dots or a stressed mark.
func (f face) listMarks(c games.Canvas) {
	digits := slices.Collect(f.marks.All())
	for x, digit := range digits {
		c.Set(x, 0, smallDigit(c, digit), f.markRole(digit))
	}
	if len(digits) > c.W {
		c.Set(c.W-1, 0, '…', f.role)
		if stressed := f.marks & f.stressed; stressed != 0 && stressed.First() > digits[c.W-2] {
			c.Set(c.W-2, 0, smallDigit(c, stressed.First()), f.markRole(stressed.First()))
		}
	}
}

var superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")

// smallDigit returns a mark's character. Where a written digit is of ordinary size, a mark is smaller, so that the two differ without
// colour.
func smallDigit(c games.Canvas, digit uint8) rune {
	if c.ASCII || c.H >= 3 && !c.PlainDigits {
		return '0' + rune(digit)
	}
	return superscripts[digit]
}

// face returns how a cell looks when nothing is lit but the given digit, which may be 0.
func (b *board) face(cell int, alike uint8, clashes grid.Cells) face {
	digit := b.digits[cell]
	f := face{sign: '0' + rune(digit), role: writtenRole}
	if b.clues[cell] != 0 {
		f.role = clueRole
	}
	switch marks := b.shownMarks(cell); {
	case marks != 0:
		return face{marks: marks, stressed: grid.Digit(alike), role: games.Muted}
	case digit == 0:
		return face{}
	case clashes.Has(cell):
		f.left, f.right, f.role = '!', '!', clashRole
		return f
	case digit == alike:
		return f.filledWith(alikeRole)
	default:
		return f
	}
}
