package widget

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// PageStep is how many lines PgUp and PgDn move.
const PageStep = 10

// Cursor holds the index of the chosen line of a list, and the index of the first line in view.
type Cursor struct{ At, First int }

// Move moves the cursor through a list of n lines for a key, the wheel or a Pick. It reports whether the event was
// one that moves a cursor.
func (c *Cursor) Move(e term.Event, n int) bool {
	key, _ := e.(term.Key)
	wheel, _ := e.(term.Wheel)
	switch pick, picked := e.(Pick); {
	case picked:
		c.At = pick.Line
	case wheel != 0:
		c.At += int(wheel)
	case key.Code == term.Up:
		c.At = Cycle(c.At, -1, n)
	case key.Code == term.Down:
		c.At = Cycle(c.At, 1, n)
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

// Reveal keeps the cursor within a list of n lines, and scrolls so that the cursor is among the height lines in view.
func (c *Cursor) Reveal(height, n int) {
	c.At = max(0, min(c.At, n-1))
	c.First = max(0, min(c.First, c.At, n-height), c.At-height+1)
}

// Point highlights line y as the chosen line. It adds an arrow too, for terminals that have no reverse video.
func Point(area games.Canvas, y int) {
	area.Set(0, y, '▸', games.Selected)
	highlight(area, y)
	area.Focus(0, y)
}

// Sideways returns -1 for a key that means left, 1 for right, and else 0.
func Sideways(key term.Key) int {
	if d, arrow := key.Direction(); arrow {
		dx, _ := d.Delta()
		return dx
	}
	return 0
}

// Cycle adds step to an index among n places, and wraps around at either end.
func Cycle(at, step, n int) int { return (at + step + n) % max(1, n) }

// RankRole returns the role in which a rank is drawn. The first three ranks stand out.
func RankRole(rank int) games.Role {
	if rank <= 3 {
		return games.Warning
	}
	return games.Muted
}

// Item is how a line of a menu looks. An item without a label is a blank line, or a rule.
type Item struct {
	Label, Value string
	Turnable     bool // Left and Right change the value
	Button       bool // the item is an action, and looks like a button
	Rule         bool // the item is a horizontal rule between two groups
}

// MarkMore shows at a list's right edge that it goes on above or below.
func MarkMore(area games.Canvas, above, below bool) {
	if above {
		area.Set(area.W-1, 0, '▲', games.Accent)
	}
	if below {
		area.Set(area.W-1, area.H-1, '▼', games.Accent)
	}
}

// Item draws one line of a menu. A click on the line presses Enter, and a click on an arrow beside the value presses Left or Right.
func (p *Page) Item(row games.Canvas, line int, item Item, chosen bool) {
	if item.Rule {
		row.Repeat(2, 0, row.W-4, '─', games.Muted)
	}
	if item.Label == "" {
		return
	}
	if item.Button {
		width := term.TextWidth(item.Label) + buttonPadding
		p.button(row.Sub((row.W-width)/2, 0, games.Size{W: width, H: 1}), item.Label, line, chosen)
		return
	}
	p.Offer(row, line, term.Enter)
	inside := row.Sub(2, 0, games.Size{W: row.W - 3, H: 1})
	value := inside.Sub(Write(inside, 0, 0, item.Label, games.Plain)+1, 0, inside.Size)
	if item.Turnable && chosen {
		start := Right(value, value.W, 0, "‹ "+item.Value+" ›", games.Plain)
		p.Offer(value.Sub(start, 0, value.Size), line, term.Right)
		p.Offer(value.Sub(start-1, 0, games.Size{W: 3, H: 1}), line, term.Left)
	} else if start := Right(Strip(value, 0, value.W-2), value.W-2, 0, item.Value, games.Muted); item.Turnable {
		p.Offer(value.Sub(start, 0, value.Size), line, 0)
	}
	if chosen {
		Point(row, 0)
	}
}
