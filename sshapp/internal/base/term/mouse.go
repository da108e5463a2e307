package term

import (
	uv "github.com/charmbracelet/ultraviolet"
)

// Mouse says what a terminal should report. While it reports anything, people cannot select text.
type Mouse uint8

// Each includes those before it.
const (
	NoMouse Mouse = iota
	Clicks        // and the wheel
	Drags
	AllMotion
)

// mouseOn names the lesser modes too, for a terminal that lacks the greater.
var mouseOn = [...]string{
	Clicks:    "\x1b[?1000h\x1b[?1006h",
	Drags:     "\x1b[?1000h\x1b[?1002h\x1b[?1006h",
	AllMotion: "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h",
}

// Report takes effect with the next frame.
func (s *Screen) Report(m Mouse) { s.mouseWanted = m }

// Click is a press of a mouse button, on a cell counted from 0.
type Click struct {
	X, Y          int
	Right, Middle bool
}

// Motion is the pointer coming to a cell.
type Motion struct {
	X, Y     int
	Dragging bool // with the left button
}

// Wheel is one notch: -1 up, 1 down.
type Wheel int

func (Click) event()  {}
func (Motion) event() {}
func (Wheel) event()  {}

// decodeMouse returns nil for a report that means nothing here.
func decodeMouse(report uv.MouseEvent) Event {
	m := report.Mouse()
	switch report.(type) {
	case uv.MouseClickEvent:
		if m.Button == uv.MouseLeft || m.Button == uv.MouseRight || m.Button == uv.MouseMiddle {
			return Click{X: m.X, Y: m.Y, Right: m.Button == uv.MouseRight, Middle: m.Button == uv.MouseMiddle}
		}
	case uv.MouseMotionEvent:
		return Motion{X: m.X, Y: m.Y, Dragging: m.Button == uv.MouseLeft}
	case uv.MouseWheelEvent:
		if m.Button == uv.MouseWheelUp {
			return Wheel(-1)
		}
		if m.Button == uv.MouseWheelDown {
			return Wheel(1)
		}
	}
	return nil
}
