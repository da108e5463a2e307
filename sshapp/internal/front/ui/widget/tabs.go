package widget

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Tabs is a row of labels, of which one is chosen.
type Tabs struct {
	Labels []string
	At     int // the index of the chosen label
}

// Move follows Left and Right, which wrap around, and a click on a tab. It reports whether the event was one of those.
func (t *Tabs) Move(e term.Event) bool {
	key, _ := e.(term.Key)
	switch pick, picked := e.(Pick); {
	case picked:
		t.At = max(0, min(pick.Line, len(t.Labels)-1))
	case Sideways(key) != 0:
		t.At = Cycle(t.At, Sideways(key), len(t.Labels))
	default:
		return false
	}
	return true
}

// Paint draws the tabs on the first line of a canvas. If they do not all fit, it scrolls to keep the chosen tab in view,
// and ends the line with an arrow while more follow. A click on a tab chooses the tab and presses Enter.
func (t *Tabs) Paint(p *Page, row games.Canvas) {
	const before, after = 2, 1 // columns around a label; the cursor's mark goes in the first
	width := func(i int) int { return before + term.TextWidth(t.Labels[i]) + after }
	first := t.At
	for used := width(first); first > 0 && used+width(first-1) < row.W-3; first-- {
		used += width(first - 1)
	}
	for i, x := first, 0; i < len(t.Labels); i++ {
		tab := row.Sub(x, 0, games.Size{W: width(i), H: 1})
		if x += width(i); x >= row.W {
			row.Set(row.W-1, 0, '›', games.Accent)
			return
		}
		tab.Repeat(0, 0, tab.W, ' ', games.Strong)
		Write(tab, before, 0, t.Labels[i], games.Strong)
		p.Offer(tab, i, term.Enter)
		if i == t.At {
			Point(tab, 0)
		}
	}
}
