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

// stroke is a stretch of changed cells in one row that all have the same role.
type stroke struct {
	x, y, length int
	role         games.Role
}

// sameCells reports whether two rows of one length are equal. Go compares arrays many bytes at a time, and slices only cell by cell.
func sameCells(a, b []games.Cell) bool {
	type stretch = [16]games.Cell
	for ; len(a) >= len(stretch{}); a, b = a[len(stretch{}):], b[len(stretch{}):] {
		if *(*stretch)(a) != *(*stretch)(b) {
			return false
		}
	}
	return slices.Equal(a, b)
}

// findStrokes appends the strokes that would turn a row of the screen into want.
func (s *Screen) findStrokes(strokes []stroke, y int, want []games.Cell) []stroke {
	shown := s.shownRow(y)[:len(want)]
	if sameCells(want, shown) {
		return strokes
	}
	blankBrokenCells(want)
	for x := 0; x < len(want); x++ {
		if want[x] == shown[x] {
			continue
		}
		first, role := x, want[x].Role()
		for x+1 < len(want) && want[x+1] != shown[x+1] && want[x+1].Role() == role {
			x++
		}
		strokes = append(strokes, stroke{x: first, y: y, length: x + 1 - first, role: role})
	}
	return strokes
}

// drawStrokes draws the strokes of a frame. With many colours, a change of colour takes more bytes than a move of the cursor, so all
// strokes of one role are drawn together. Otherwise they are drawn in reading order.
func (s *Screen) drawStrokes(out []byte, strokes []stroke, frame []games.Cell) []byte {
	for len(strokes) > 0 {
		role, later := strokes[0].role, strokes[:0]
		for _, k := range strokes {
			if k.role == role || s.look.FewColours {
				out = s.drawStroke(out, k.x, k.y, frame[k.y*s.size.W+k.x:][:k.length])
			} else {
				later = append(later, k)
			}
		}
		strokes = later
	}
	return out
}

// leastErased is the fewest blank cells that are cheaper to erase with an escape sequence than to overwrite with spaces.
const leastErased = 6

func (s *Screen) drawStroke(out []byte, x, y int, cells []games.Cell) []byte {
	drawn := len(cells)
	for drawn > 0 && cells[drawn-1] == 0 {
		drawn--
	}
	if len(cells)-drawn < leastErased || s.look.ASCII { // a terminal without Unicode may be too old to erase a part of a line
		drawn = len(cells)
	}
	for i, cell := range cells[:drawn] {
		out = s.drawCell(out, x+i, y, cell)
	}
	if rest := len(cells) - drawn; rest > 0 {
		out = s.takePen(s.moveTo(out, x+drawn, y), 0)
		out = append(appendNumber(append(out, "\x1b["...), rest), 'X')
		clear(s.shownRow(y)[x+drawn:][:rest])
	}
	return out
}

// takePen changes the terminal's style to that of a cell.
func (s *Screen) takePen(out []byte, cell games.Cell) []byte {
	pen := s.palette[cell.Role()]
	if cell.Rune() == ' ' && !pen.showsOnBlank() { // the foreground of a space is invisible, so keep the current one
		pen = Pen{fg: s.pen.fg, bold: s.pen.bold}
	}
	out, s.pen = pen.after(s.pen, out), pen
	return out
}

// maxSpaces is the widest gap that is cheaper to cross with spaces than with an escape sequence that moves the cursor.
const maxSpaces = 3

// crossGap moves the cursor to a cell with spaces, if it is just to the left of that cell and the spaces would change nothing.
func (s *Screen) crossGap(out []byte, x, y int) []byte {
	if s.y != y || s.x < max(0, x-maxSpaces) || s.x >= x {
		return out
	}
	for _, cell := range s.shownRow(y)[s.x:x] {
		if pen := s.palette[cell.Role()]; cell.Rune() != ' ' || pen != s.pen && (pen.showsOnBlank() || s.pen.showsOnBlank()) {
			return out
		}
	}
	out, s.x = append(out, "   "[:x-s.x]...), x
	return out
}

func (s *Screen) drawCell(out []byte, x, y int, cell games.Cell) []byte {
	s.shownRow(y)[x] = cell
	r := cell.Rune()
	if r == 0 {
		return out
	}
	out = s.takePen(s.moveTo(s.crossGap(out, x, y), x, y), cell)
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
	case s.x >= x && s.x <= x+maxSpaces && s.y == y-1:
		out = append(append(out, "\b\b\b"[:s.x-x]...), "\x1b[B"...)
	case x == 0:
		out = append(appendNumber(append(out, "\x1b["...), y+1), 'H')
	default:
		out = append(appendNumber(append(out, "\x1b["...), y+1), ';')
		out = append(appendNumber(out, x+1), 'H')
	}
	s.x, s.y = x, y
	return out
}

func appendNumber(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }
