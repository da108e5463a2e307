package term

import (
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
)

// blankBrokenCells puts spaces in the cells that a terminal cannot show: half of a wide character whose other half was painted over, and a
// character with no width.
func blankBrokenCells(row []games.Cell) {
	for x, cell := range row {
		switch r := cell.Rune(); {
		case isCommonNarrow(r):
		case r == 0 && (x == 0 || Width(row[x-1].Rune()) != 2),
			r != 0 && Width(r) == 0,
			Width(r) == 2 && (x+1 == len(row) || row[x+1].Rune() != 0):
			row[x] = games.NewCell(' ', cell.Role())
		}
	}
}

// maxSpaces is the widest gap that is cheaper to cross with spaces than with an escape sequence that moves the cursor.
const maxSpaces = 3

func (s *Screen) drawRow(out []byte, y int, want []games.Cell) []byte {
	if slices.Equal(want, s.shownRow(y)[:len(want)]) {
		return out
	}
	blankBrokenCells(want)
	for x, shown := range s.shownRow(y)[:len(want)] {
		if want[x] != shown {
			out = s.drawCell(out, x, y, want[x])
		}
	}
	return out
}

func (s *Screen) drawCell(out []byte, x, y int, cell games.Cell) []byte {
	s.shownRow(y)[x] = cell
	r := cell.Rune()
	if r == 0 {
		return out
	}
	pen := s.palette[cell.Role()]
	if r == ' ' && !pen.showsOnBlank() { // the foreground of a space is invisible, so keep the current one
		pen = Pen{fg: s.pen.fg, bold: s.pen.bold}
	}
	for ; s.y == y && s.x >= max(0, x-maxSpaces) && s.x < x && s.shownRow(y)[s.x] == 0 && !s.pen.showsOnBlank(); s.x++ {
		out = append(out, ' ')
	}
	out, s.pen = pen.after(s.pen, s.moveTo(out, x, y)), pen
	wide := Width(r) == 2
	switch {
	case s.look.ASCII && wide:
		out = append(out, "??"...)
	case s.look.ASCII:
		out = append(out, nearestASCII(r))
	default:
		out = AppendCell(out, r)
	}
	// Terminals disagree about where the cursor is after a wide character, a cluster or the last column, so treat it as unknown there.
	s.x++
	if wide || isStandIn(r) || s.x == s.size.W {
		s.x = -1
	}
	return out
}

// moveTo appends a short sequence that moves the cursor to a cell.
func (s *Screen) moveTo(out []byte, x, y int) []byte {
	switch {
	case s.x == x && s.y == y:
	case s.x >= 0 && s.y == y && x > s.x:
		out = append(appendNumber(append(out, "\x1b["...), x-s.x), 'C')
	case s.x == x+2 && s.y == y-1:
		out = append(out, "\b\b\x1b[B"...)
	default:
		out = append(appendNumber(append(out, "\x1b["...), y+1), ';')
		out = append(appendNumber(out, x+1), 'H')
	}
	s.x, s.y = x, y
	return out
}

func appendNumber(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }
