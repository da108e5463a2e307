package widget

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/term"
)

// PageStep is how many lines PgUp and PgDn move.
const PageStep = 10

// Cursor is a place in a list, and the first line of it that is in view.
type Cursor struct{ At, First int }

// Move follows a key through a list of n, and reports whether the key was one of its own.
func (c *Cursor) Move(key term.Key, n int) bool {
	d, arrow := key.Direction()
	switch _, dy := d.Delta(); {
	case arrow && dy != 0:
		c.At = Cycle(c.At, dy, n)
	case key.Code == term.PageUp:
		c.At -= PageStep
	case key.Code == term.PageDown:
		c.At += PageStep
	case key.Code == term.Home:
		c.At = 0
	case key.Code == term.End:
		c.At = n - 1
	default:
		return false
	}
	c.At = max(0, min(c.At, n-1))
	return true
}

// Reveal scrolls so that the cursor is among height lines of n.
func (c *Cursor) Reveal(height, n int) {
	c.At = max(0, min(c.At, n-1))
	c.First = max(0, min(c.First, c.At, n-height), c.At-height+1)
}

// PaintList paints the visible part of a list of n, and highlights the cursor's line.
func (c Cursor) PaintList(area games.Canvas, n int, paintLine func(c games.Canvas, i int)) {
	c.Reveal(area.H, n)
	for y := range min(area.H, n-c.First) {
		paintLine(area.Sub(2, y, games.Size{W: area.W - 3, H: 1}), c.First+y)
	}
	if n > 0 {
		Point(area, c.At-c.First)
	}
}

// Point marks the chosen line in a way that survives without reverse video too.
func Point(area games.Canvas, y int) {
	area.Set(0, y, '▸', games.Selected)
	highlight(area, y)
}

// Sideways returns -1 for a key that means left, 1 for right, and else 0.
func Sideways(key term.Key) int {
	if d, arrow := key.Direction(); arrow {
		dx, _ := d.Delta()
		return dx
	}
	return 0
}

// Cycle steps through n places, and wraps around.
func Cycle(at, step, n int) int { return (at + step + n) % max(1, n) }

// PaintChoice paints a menu line, with arrows around a value that Left and Right change.
func PaintChoice(c games.Canvas, label, value string, turnable bool) {
	start := Write(c, 0, 0, label, games.Strong) + 1
	c = c.Sub(start, 0, c.Size)
	if turnable {
		Right(c, c.W, 0, "‹ "+value+" ›", games.Plain)
	} else {
		Right(c.Sub(0, 0, games.Size{W: c.W - 2, H: 1}), c.W-2, 0, value, games.Muted)
	}
}

// Medal returns the role of a rank.
func Medal(rank int) games.Role {
	if rank <= 3 {
		return games.Warning
	}
	return games.Muted
}
