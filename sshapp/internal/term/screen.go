// Package term turns a terminal's bytes into key messages, and cells into bytes.
//
// It sends no queries, and only sequences that every terminal since the VT100
// either knows or ignores.
package term

import (
	"hash/maphash"
	"io"
	"strconv"
	"sync"

	"github.com/arcade/arcade/games"
)

const (
	enterModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h" // own screen, no cursor, no wrapping, marked pastes
	leaveModes = "\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
	mouseOn    = "\x1b[?1000h\x1b[?1006h"
	mouseOff   = "\x1b[?1006l\x1b[?1000l"
	wipe       = "\x1b[m\x1b[H\x1b[2J"

	gridWidth, gridHeight = 80, 24
	maxWidth, maxHeight   = 250, 100
)

// Clamp returns the size to assume for a window that a client reports.
func Clamp(width, height int) games.Size {
	if width <= 0 || height <= 0 {
		return games.Size{W: gridWidth, H: gridHeight}
	}
	return games.Size{W: min(width, maxWidth), H: min(height, maxHeight)}
}

// Screen keeps a terminal showing a grid of at most 80×24 cells, in the
// middle of its window. It is for one goroutine at a time.
type Screen struct {
	out io.Writer

	size      games.Size
	left, top int
	palette   *Palette
	look      games.Look

	shown       *grid
	digests     [2][gridHeight]uint64 // of the rows of shown, as Draw and as Patch see them
	entered     bool
	stale       bool // the terminal may show anything
	mouse       bool
	x, y        int // the cursor; x is negative when it is in doubt
	pen         Pen
	mouseWanted bool
}

// NewScreen returns a screen that has not yet touched its terminal.
func NewScreen(out io.Writer, window games.Size) *Screen {
	s := &Screen{out: out, palette: new(Palette), shown: new(grid)}
	s.Resize(window)
	return s
}

// Resize takes a size that Clamp returned.
func (s *Screen) Resize(window games.Size) {
	s.size = games.Size{W: min(window.W, gridWidth), H: min(window.H, gridHeight)}
	s.left, s.top = (window.W-s.size.W)/2, (window.H-s.size.H)/2
	s.stale = true
}

// Size returns the size of the grid.
func (s *Screen) Size() games.Size { return s.size }

// OnGrid turns a cell of the window into a cell of the grid.
func (s *Screen) OnGrid(c Click) Click { return Click{X: c.X - s.left, Y: c.Y - s.top} }

// Style sets how roles and characters come out.
func (s *Screen) Style(palette *Palette, look games.Look) {
	s.stale = s.stale || palette != s.palette || look != s.look
	s.palette, s.look = palette, look
}

// ReportClicks turns the mouse on or off with the next frame. While it is on,
// people cannot select text.
func (s *Screen) ReportClicks(on bool) { s.mouseWanted = on }

// Invalidate makes the next frame draw everything.
func (s *Screen) Invalidate() { s.stale = true }

type grid [gridWidth * gridHeight]games.Cell

func (s *grid) row(y int) *[gridWidth]games.Cell {
	return (*[gridWidth]games.Cell)(s[y*gridWidth:])
}

var digestSeed = maphash.MakeSeed()

// scratch is what a frame needs only while it is drawn, so sessions share it.
type scratch struct {
	cells grid
	bytes []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Painter paints a whole frame on a blank canvas.
type Painter interface{ Paint(games.Canvas) }

// Draw sends what has changed since the last frame, in one write or none.
func (s *Screen) Draw(p Painter) error {
	tmp := scratches.Get().(*scratch)
	defer scratches.Put(tmp)
	clear(tmp.cells[:])
	p.Paint(s.canvas(tmp))
	tmp.bytes = s.setModes(tmp.bytes[:0])
	return s.send(tmp, 0, s.size)
}

// Patcher paints a part of a frame on a blank canvas, or reports that the rest has changed too.
type Patcher interface {
	// Area returns the part, which lies at the left edge.
	Area() (top int, size games.Size)
	Patch(games.Canvas) (enough bool)
}

// Patch is Draw for a rectangle at the left of the grid. Unless it is done, Draw must follow.
func (s *Screen) Patch(p Patcher) (done bool, err error) {
	top, size := p.Area()
	if s.stale {
		return false, nil
	}
	tmp := scratches.Get().(*scratch)
	defer scratches.Put(tmp)
	clear(tmp.cells[top*gridWidth:][:size.H*gridWidth])
	if !p.Patch(s.canvas(tmp).Sub(0, top, size)) {
		return false, nil
	}
	tmp.bytes = tmp.bytes[:0]
	return true, s.send(tmp, top, size)
}

func (s *Screen) canvas(tmp *scratch) games.Canvas {
	return games.NewCanvas(tmp.cells[:], games.Size{W: gridWidth, H: gridHeight}, s.look).Sub(0, 0, s.size)
}

// send looks only at the rows whose digests differ, since what a screen last
// showed has left the processor's cache by its next frame.
func (s *Screen) send(tmp *scratch, top int, size games.Size) error {
	mine, other := &s.digests[0], &s.digests[1]
	if size != s.size {
		mine, other = other, mine
	}
	for y := top; y < top+size.H; y++ {
		if digest := maphash.Comparable(digestSeed, *tmp.cells.row(y)); digest != mine[y] {
			before := len(tmp.bytes)
			tmp.bytes = s.drawRow(tmp.bytes, y, tmp.cells.row(y)[:size.W], s.shown.row(y)[:size.W])
			mine[y] = digest
			if len(tmp.bytes) > before {
				other[y] = 0
			}
		}
	}
	if len(tmp.bytes) == 0 {
		return nil
	}
	_, err := s.out.Write(tmp.bytes)
	return err
}

func (s *Screen) setModes(out []byte) []byte {
	if !s.entered {
		out, s.entered = append(out, enterModes...), true
	}
	if s.mouse != s.mouseWanted {
		s.mouse = s.mouseWanted
		if s.mouse {
			out = append(out, mouseOn...)
		} else {
			out = append(out, mouseOff...)
		}
	}
	if s.stale {
		out = append(out, wipe...)
		clear(s.shown[:])
		clear(s.digests[:])
		s.stale, s.pen, s.x = false, Pen{}, -1
	}
	return out
}

// mendHalves blanks what is left of a wide character that was partly painted over.
func mendHalves(row []games.Cell) {
	for x, cell := range row {
		switch r := cell.Rune(); {
		case plainlyNarrow(r):
		case r == 0 && (x == 0 || Width(row[x-1].Rune()) != 2),
			r != 0 && Width(r) == 0,
			Width(r) == 2 && (x+1 == len(row) || row[x+1].Rune() != 0):
			row[x] = games.NewCell(' ', cell.Role())
		}
	}
}

func (s *Screen) drawRow(out []byte, y int, want, have []games.Cell) []byte {
	mendHalves(want)
	for x, cell := range want {
		if cell == have[x] {
			continue
		}
		r := cell.Rune()
		have[x] = cell
		if r == 0 {
			continue
		}
		pen := s.palette[cell.Role()]
		if r == ' ' && !pen.showsOnBlank() { // any colour will do, so keep the one in hand
			pen = Pen{fg: s.pen.fg, bold: s.pen.bold}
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
		// Terminals disagree about wide characters, vowel signs and the last column.
		s.x++
		if wide || isStandIn(r) || s.x == s.size.W {
			s.x = -1
		}
	}
	return out
}

func (s *Screen) moveTo(out []byte, x, y int) []byte {
	switch {
	case s.x == x && s.y == y:
	case s.x >= 0 && s.y == y && x > s.x:
		out = append(appendNumber(append(out, "\x1b["...), x-s.x), 'C')
	case s.x == x+2 && s.y == y-1:
		out = append(out, "\b\b\x1b[B"...)
	default:
		out = append(appendNumber(append(out, "\x1b["...), s.top+y+1), ';')
		out = append(appendNumber(out, s.left+x+1), 'H')
	}
	s.x, s.y = x, y
	return out
}

func appendNumber(out []byte, n int) []byte { return strconv.AppendInt(out, int64(n), 10) }

// Restore gives the terminal back as it was before the first frame.
func (s *Screen) Restore() error {
	if !s.entered {
		return nil
	}
	s.entered, s.mouse, s.stale = false, false, true
	_, err := io.WriteString(s.out, mouseOff+wipe+leaveModes)
	return err
}

// Reenter is Invalidate, for a terminal that another program has had meanwhile.
func (s *Screen) Reenter() { s.entered, s.mouse, s.stale = false, false, true }
