// Package term talks to a terminal. ReadEvents decodes the bytes that a terminal sends into keys and mouse events, and Screen draws a grid
// of cells by sending only the cells that have changed.
//
// It sends no queries, and only sequences that every terminal since the VT100 either knows or ignores. A terminal that shows Unicode is
// also expected to erase characters as a VT220 does.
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
	enterModes  = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h" // alternate screen, no cursor, no wrapping, bracketed paste
	leaveModes  = "\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
	mouseOff    = "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l"
	clearScreen = "\x1b[m\x1b[H\x1b[2J"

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

// Screen draws frames on a terminal. A frame is a grid of cells as large as the window. A Screen is not safe for concurrent use.
type Screen struct {
	out io.Writer

	size    games.Size
	palette *Palette
	look    games.Look

	shown        []games.Cell // what the terminal shows, row by row
	entered      bool
	stale        bool // what the terminal shows is unknown, so the next frame draws everything
	mouse        Mouse
	x, y         int // the cursor's position; x is negative when the position is unknown
	pen          Pen
	mouseWanted  Mouse
	clipboard    string
	ringing      bool
	greeting     string
	focus        image.Point // where the cursor should rest
	cursorShown  bool        // the cursor is visible
	followsFocus bool        // the cursor is moved to the focus after each frame
}

var noColours Palette

// NewScreen returns a screen that has not yet touched its terminal.
func NewScreen(out io.Writer, window games.Size) *Screen {
	s := &Screen{out: out, palette: &noColours}
	s.Resize(window)
	return s
}

// Resize sets the size of the grid, which must come from Clamp. The next frame draws everything.
func (s *Screen) Resize(window games.Size) {
	s.size, s.stale = window, true
	s.shown = make([]games.Cell, window.W*window.H)
}

// Size returns the size of the grid.
func (s *Screen) Size() games.Size { return s.size }

// Style sets the pen for each role, and the look, which says whether to draw in ASCII only.
func (s *Screen) Style(palette *Palette, look games.Look) {
	s.stale = s.stale || palette != s.palette || look != s.look
	s.palette, s.look = palette, look
}

// Copy sends a text to the terminal's clipboard with the next frame. Some terminals ignore the request, and none reports that it did.
func (s *Screen) Copy(text string) { s.clipboard = text }

// Ring rings the terminal's bell with the next frame.
func (s *Screen) Ring() { s.ringing = true }

// Serve sets the screen up for a person, as opposed to a recording. The screen then prints greeting before it takes over the terminal, and
// leaves the cursor on each frame's focus, where a screen reader or magnifier will find it.
func (s *Screen) Serve(greeting string) { s.greeting, s.followsFocus = greeting+"\r\n", true }

// noFocus is the focus of a frame that has none. The cursor is then hidden.
var noFocus = image.Pt(-1, -1)

// Invalidate makes the next frame draw everything.
func (s *Screen) Invalidate() { s.stale = true }

// scratch holds the buffers that are needed only while a frame is drawn. All sessions share them through a pool.
type scratch struct {
	cells   []games.Cell
	strokes []stroke
	bytes   []byte
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

func (s *Screen) scratch() *scratch {
	tmp := scratches.Get().(*scratch)
	tmp.cells = slices.Grow(tmp.cells[:0], s.size.W*s.size.H)[:s.size.W*s.size.H]
	return tmp
}

// Painter paints a whole frame on a blank canvas.
type Painter interface{ Paint(games.Canvas) }

// Draw has p paint a frame, and sends what has changed since the last frame in a single write. If nothing has changed, it writes nothing.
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

// Patcher repaints one part of a frame, which costs less than painting the whole frame.
type Patcher interface {
	// Area returns the top row and the size of the part, which starts at the left edge of the grid.
	Area() (top int, size games.Size)
	// Patch paints the part on a blank canvas. It returns false if the rest of the frame has changed too.
	Patch(games.Canvas) (enough bool)
}

// Patch is like Draw, but redraws only the part of the frame that p paints. If done is false, nothing was sent and the caller must call
// Draw.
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
	return true, s.send(tmp)
}

func (s *Screen) canvas(tmp *scratch) games.Canvas { return games.NewCanvas(tmp.cells, s.size, s.look) }

// drawRows draws what has changed in a rectangle at the left edge.
func (s *Screen) drawRows(tmp *scratch, top int, size games.Size) {
	tmp.strokes = tmp.strokes[:0]
	for y := top; y < top+size.H; y++ {
		tmp.strokes = s.findStrokes(tmp.strokes, y, tmp.cells[y*s.size.W:][:size.W])
	}
	tmp.bytes = s.drawStrokes(tmp.bytes, tmp.strokes, tmp.cells)
}

func (s *Screen) shownRow(y int) []games.Cell { return s.shown[y*s.size.W:][:s.size.W] }

func (s *Screen) send(tmp *scratch) error {
	if s.followsFocus {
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
	if wanted && !s.cursorShown {
		out = append(out, ansi.ShowCursor...)
	} else if s.cursorShown && !wanted {
		out = append(out, ansi.HideCursor...)
	}
	s.cursorShown = wanted
	return out
}

// setModes appends the sequences that must come before a frame's cells: taking over the terminal, the bell, the clipboard, mouse
// reports, and clearing a stale screen.
func (s *Screen) setModes(out []byte) []byte {
	if !s.entered {
		out = append(append(out, s.greeting...), enterModes...)
		s.entered, s.cursorShown, s.greeting = true, false, ""
	}
	if s.ringing {
		out, s.ringing = append(out, ansi.BEL), false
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
		out = append(out, clearScreen...)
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
	_, err := io.WriteString(s.out, mouseOff+clearScreen+leaveModes)
	return err
}

// Inline makes the screen draw on the terminal's normal screen instead of the alternate one. Call Leave afterwards, instead of Restore.
func (s *Screen) Inline() {
	s.entered = true
	_, _ = io.WriteString(s.out, "\x1b[?25l\x1b[?7l") // if this fails, so will the first frame, which reports the error
}

// Leave ends drawing after Inline. The last frame stays on show, with the cursor on its last line.
func (s *Screen) Leave() error {
	_, err := fmt.Fprintf(s.out, "\x1b[m\x1b[%d;1H\x1b[?7h\x1b[?25h", s.size.H)
	return err
}

// Reenter makes the next frame set the terminal's modes again and draw everything. Call it after another program has used the terminal.
func (s *Screen) Reenter() { s.entered, s.mouse, s.stale = false, NoMouse, true }
