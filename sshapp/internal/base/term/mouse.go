package term

import (
	uv "github.com/charmbracelet/ultraviolet"
)

// Mouse says which mouse events a terminal should report. While a terminal reports any, its user cannot select text.
type Mouse uint8

// Each level includes the events of the levels before it.
const (
	NoMouse Mouse = iota
	Clicks        // and the wheel
	Drags
	AllMotion
)

// mouseOn holds the sequences that switch each level on. They set the lower levels too, for a terminal that lacks the higher one.
var mouseOn = [...]string{
	Clicks:    "\x1b[?1000h\x1b[?1006h",
	Drags:     "\x1b[?1000h\x1b[?1002h\x1b[?1006h",
	AllMotion: "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h",
}

// Report sets which mouse events the terminal reports, from the next frame on.
func (s *Screen) Report(m Mouse) { s.mouseWanted = m }

// Click is a press of a mouse button, on a cell counted from 0.
type Click struct {
	X, Y          int
	Right, Middle bool
}

// Motion is a movement of the mouse pointer to a cell.
type Motion struct {
	X, Y     int
	Dragging bool // with the left button
}

// Wheel is one notch of the mouse wheel: -1 for up, 1 for down.
type Wheel int

func (Click) event()  {}
func (Motion) event() {}
func (Wheel) event()  {}

// decodeMouse converts a mouse report to an Event. It returns nil for a report that the arcade does not use.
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
