package widget

import (
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Filter is a choice of what a screen shows. It looks like a row of tabs, or like one label between two arrows if the tabs do not fit.
type Filter struct {
	Labels []string // a filter without labels is left out
	At     int      // the index of the chosen label
	// Turn changes the choice by a number of steps, which is negative to go back.
	Turn func(step int)
}

// Stepper returns a filter that always shows its present choice between two arrows.
func Stepper(label string, turn func(step int)) Filter {
	return Filter{Labels: []string{label}, Turn: turn}
}

// Compact returns a filter with the same choices that shows only the present one.
func (f Filter) Compact() Filter { return Stepper(f.Labels[f.At], f.Turn) }

// Width returns how many columns the filter takes on a line that has the given room.
func (f Filter) Width(room int) int {
	if f.showsTabs(room) {
		return term.TextWidth(strings.Join(f.Labels, "  ")) + 2
	}
	if f.Labels == nil {
		return 0
	}
	return min(room, term.TextWidth(f.Labels[f.At])+4)
}

func (f Filter) showsTabs(room int) bool {
	return len(f.Labels) > 1 && term.TextWidth(strings.Join(f.Labels, "  "))+2 <= room
}

// Paint draws the filter from the left of a line. The filter is the given row of the cursor's screen, and each tab is a column of it.
func (f Filter) Paint(p *Page, line games.Canvas, row int, cursor Spot) {
	role := games.Strong
	if cursor.Row == row {
		role = games.Selected
	}
	x := 0
	for i, label := range f.Labels {
		tab := line.Sub(x, 0, games.Size{W: term.TextWidth(label) + 2, H: 1})
		switch at := (Spot{row, i}).Line(); {
		case !f.showsTabs(line.W) && i != f.At:
			continue
		case !f.showsTabs(line.W):
			tab = Strip(line, 0, Write(line, 0, 0, "‹ "+label+" ›", role))
			p.Offer(tab, at, term.Right)
			p.Offer(Strip(tab, 0, 2), at, term.Left)
		case i == f.At:
			Write(tab, 0, 0, "["+label+"]", role)
			p.Offer(tab, at, 0)
		default:
			Write(tab, 1, 0, label, games.Muted)
			p.Offer(tab, at, 0)
		}
		if i == f.At && cursor.Row == row {
			tab.Focus(0, 0)
		}
		x += tab.W
	}
}

// HeaderWith is like Header, with a filter that is row 0 of the cursor's screen. The filter stands in the middle of a wide header, and on
// the line under a narrow one.
func (p *Page) HeaderWith(title, aside string, f Filter, cursor Spot) games.Canvas {
	body := p.Header(title, aside)
	if f.Labels == nil {
		return body
	}
	const sides = 22
	line := p.Sub(sides, 0, games.Size{W: p.W - sides - 15, H: 1})
	if !p.Wide {
		line, body = Strip(body, 0, body.W), Below(body, 1)
	}
	f.Paint(p, line.Sub((line.W-f.Width(line.W))/2, 0, line.Size), 0, cursor)
	return body
}
