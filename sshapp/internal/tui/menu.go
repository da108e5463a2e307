package tui

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/term"
)

// cursor is a place in a list, and the part of the list that is in view.
type cursor struct{ at, first int }

const pageStep = 10

// move follows a key through a list of n, and reports whether the key was one of its own.
func (c *cursor) move(key term.Key, n int) bool {
	d, arrow := key.Direction()
	switch _, dy := d.Delta(); {
	case arrow && dy != 0:
		c.at = cycle(c.at, dy, n)
	case key.Code == term.PageUp:
		c.at -= pageStep
	case key.Code == term.PageDown:
		c.at += pageStep
	case key.Code == term.Home:
		c.at = 0
	case key.Code == term.End:
		c.at = n - 1
	default:
		return false
	}
	c.at = max(0, min(c.at, n-1))
	return true
}

// reveal scrolls so that the cursor is among height lines of n.
func (c *cursor) reveal(height, n int) {
	c.at = max(0, min(c.at, n-1))
	c.first = max(0, min(c.first, c.at, n-height), c.at-height+1)
}

// paintList paints the visible part of a list of n, and highlights the cursor's line.
func (c *cursor) paintList(area games.Canvas, n int, paintLine func(c games.Canvas, i int)) {
	c.reveal(area.H, n)
	for y := range min(area.H, n-c.first) {
		paintLine(area.Sub(2, y, games.Size{W: area.W - 3, H: 1}), c.first+y)
	}
	if n > 0 {
		point(area, c.at-c.first)
	}
}

// point marks the chosen line in a way that survives without reverse video too.
func point(area games.Canvas, y int) {
	area.Set(0, y, '▸', games.Selected)
	highlight(area, y)
}

// sideways returns -1 for a key that means left, 1 for right, and else 0.
func sideways(key term.Key) int {
	if d, arrow := key.Direction(); arrow {
		dx, _ := d.Delta()
		return dx
	}
	return 0
}

func cycle(at, step, n int) int { return (at + step + n) % max(1, n) }

// paintChoice paints a menu line, with arrows around a value that Left and Right change.
func paintChoice(c games.Canvas, label, value string, turnable bool) {
	start := write(c, 0, 0, label, games.Strong) + 1
	c = c.Sub(start, 0, c.Size)
	if turnable {
		right(c, c.W, 0, "‹ "+value+" ›", games.Plain)
	} else {
		right(c.Sub(0, 0, games.Size{W: c.W - 2, H: 1}), c.W-2, 0, value, games.Muted)
	}
}
