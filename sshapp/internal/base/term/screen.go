// Package term turns a terminal's bytes into key messages, and cells into bytes.
//
// It sends no queries, and only sequences that every terminal since the VT100
// either knows or ignores.
package term

import (
	"fmt"
	"image"
	"io"
	"slices"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"github.com/arcade/arcade/games"
)

const (
	enterModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h" // own screen, no cursor, no wrapping, marked pastes
	leaveModes = "\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
	mouseOff   = "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l"
	wipe       = "\x1b[m\x1b[H\x1b[2J"

	usualWidth, usualHeight = 80, 24
	maxWidth, maxHeight     = 250, 100
)

// Clamp returns the size to assume for a window that a client reports.
func Clamp(width, height int) games.Size {
	if width <= 0 || height <= 0 {
		return games.Size{W: usualWidth, H: usualHeight}
	}
	return games.Size{W: min(width, maxWidth), H: min(height, maxHeight)}
}

// Screen keeps a terminal showing a grid of cells as large as its window. It is
// for one goroutine at a time.
type Screen struct {
	out io.Writer

	size    games.Size
	palette *Palette
	look    games.Look

	shown       []games.Cell // what the terminal shows, row by row
	entered     bool
	stale       bool // the terminal may show anything
	mouse       Mouse
	x, y        int // the cursor; x is negative when it is in doubt
	pen         Pen
	mouseWanted Mouse
	clipboard   string
	greeting    string
	focus       image.Point // where the cursor should rest
	pointing    bool        // it is on show
	following   bool        // it goes to the focus at all
}

var noColours Palette

// NewScreen returns a screen that has not yet touched its terminal.
func NewScreen(out io.Writer, window games.Size) *Screen {
	s := &Screen{out: out, palette: &noColours}
	s.Resize(window)
	return s
}

// Resize takes a size that Clamp returned.
func (s *Screen) Resize(window games.Size) {
	s.size, s.stale = window, true
	s.shown = make([]games.Cell, window.W*window.H)
}

// Size returns the size of the grid.
func (s *Screen) Size() games.Size { return s.size }

// Style sets how roles and characters come out.
func (s *Screen) Style(palette *Palette, look games.Look) {
	s.stale = s.stale || palette != s.palette || look != s.look
	s.palette, s.look = palette, look
}

// Copy offers a text to the clipboard with the next frame. Some terminals refuse, and none says so.
func (s *Screen) Copy(text string) { s.clipboard = text }

// Serve has the screen suit a person, and not a recording: it says a line before it takes
// over the terminal, and rests the cursor on each frame's focus.
func (s *Screen) Serve(greeting string) { s.greeting, s.following = greeting+"\r\n", true }

// noFocus hides the cursor.
var noFocus = image.Pt(-1, -1)

// Invalidate makes the next frame draw everything.
func (s *Screen) Invalidate() { s.stale = true }

// scratch is what a frame needs only while it is drawn, so sessions share it.
type scratch struct {
	cells []games.Cell
	bytes []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (s *Screen) scratch() *scratch {
	tmp := scratches.Get().(*scratch)
	tmp.cells = slices.Grow(tmp.cells[:0], s.size.W*s.size.H)[:s.size.W*s.size.H]
	return tmp
}

// Painter paints a whole frame on a blank canvas.
type Painter interface{ Paint(games.Canvas) }

// Draw sends what has changed since the last frame, in one write or none.
func (s *Screen) Draw(p Painter) error {
	tmp := s.scratch()
	defer scratches.Put(tmp)
	clear(tmp.cells)
	s.focus = noFocus
	p.Paint(s.canvas(tmp).WithFocus(&s.focus))
	tmp.bytes = s.setModes(tmp.bytes[:0])
	s.drawRows(tmp, 0, s.size)
	return s.send(tmp)
}

// Patcher paints a part of a frame on a blank canvas, or reports that the rest has changed too.
type Patcher interface {
	// Area returns the part, which lies at the left edge.
	Area() (top int, size games.Size)
	Patch(games.Canvas) (enough bool)
	// Caption follows Patch. It returns narrow cells of one row that lie outside the area, or none.
	Caption() (at image.Point, cells []games.Cell)
}

// Patch is Draw for a rectangle at the left of the grid. Unless it is done, Draw must follow.
func (s *Screen) Patch(p Patcher) (done bool, err error) {
	top, size := p.Area()
	if s.stale {
		return false, nil
	}
	tmp := s.scratch()
	defer scratches.Put(tmp)
	clear(tmp.cells[top*s.size.W:][:size.H*s.size.W])
	if !p.Patch(s.canvas(tmp).Sub(0, top, size)) {
		return false, nil
	}
	tmp.bytes = tmp.bytes[:0]
	s.drawRows(tmp, top, size)
	at, caption := p.Caption()
	for i, cell := range caption {
		if cell != s.shownRow(at.Y)[at.X+i] {
			tmp.bytes = s.drawCell(tmp.bytes, at.X+i, at.Y, cell)
		}
	}
	return true, s.send(tmp)
}

func (s *Screen) canvas(tmp *scratch) games.Canvas { return games.NewCanvas(tmp.cells, s.size, s.look) }

// drawRows draws what has changed in a rectangle at the left edge.
func (s *Screen) drawRows(tmp *scratch, top int, size games.Size) {
	for y := top; y < top+size.H; y++ {
		tmp.bytes = s.drawRow(tmp.bytes, y, tmp.cells[y*s.size.W:][:size.W])
	}
}

func (s *Screen) shownRow(y int) []games.Cell { return s.shown[y*s.size.W:][:s.size.W] }

func (s *Screen) send(tmp *scratch) error {
	if s.following {
		tmp.bytes = s.restCursor(tmp.bytes)
	}
	if len(tmp.bytes) == 0 {
		return nil
	}
	_, err := s.out.Write(tmp.bytes)
	return err
}

func (s *Screen) restCursor(out []byte) []byte {
	wanted := s.focus != noFocus
	if wanted {
		out = s.moveTo(out, s.focus.X, s.focus.Y)
	}
	if wanted && !s.pointing {
		out = append(out, ansi.ShowCursor...)
	} else if s.pointing && !wanted {
		out = append(out, ansi.HideCursor...)
	}
	s.pointing = wanted
	return out
}

func (s *Screen) setModes(out []byte) []byte {
	if !s.entered {
		out = append(append(out, s.greeting...), enterModes...)
		s.entered, s.pointing, s.greeting = true, false, ""
	}
	if s.clipboard != "" {
		out, s.clipboard = append(out, ansi.SetSystemClipboard(s.clipboard)...), ""
	}
	if s.mouse != s.mouseWanted {
		if s.mouse != NoMouse {
			out = append(out, mouseOff...)
		}
		out, s.mouse = append(out, mouseOn[s.mouseWanted]...), s.mouseWanted
	}
	if s.stale {
		out = append(out, wipe...)
		clear(s.shown)
		s.stale, s.pen, s.x = false, Pen{}, -1
	}
	return out
}

// Restore gives the terminal back as it was before the first frame.
func (s *Screen) Restore() error {
	if !s.entered {
		return nil
	}
	s.entered, s.mouse, s.stale = false, NoMouse, true
	_, err := io.WriteString(s.out, mouseOff+wipe+leaveModes)
	return err
}

// Inline has the screen draw where it stands, and not on a screen of its own. Call Leave in place of Restore.
func (s *Screen) Inline() {
	s.entered = true
	_, _ = io.WriteString(s.out, "\x1b[?25l\x1b[?7l") // the first frame reports a failure
}

// Leave keeps the last frame on show, with the cursor on its last line.
func (s *Screen) Leave() error {
	_, err := fmt.Fprintf(s.out, "\x1b[m\x1b[%d;1H\x1b[?7h\x1b[?25h", s.size.H)
	return err
}

// Reenter is Invalidate, for a terminal that another program has had meanwhile.
func (s *Screen) Reenter() { s.entered, s.mouse, s.stale = false, NoMouse, true }
