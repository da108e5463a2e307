package widget

import (
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Spot is a cursor on a screen whose choices lie in rows, such as a row of tabs above a grid and a row of buttons below it.
type Spot struct{ Row, Column int }

const spotColumns = 256

// Line returns the line to offer for a spot, so that a click there moves the cursor to it.
func (s Spot) Line() int { return s.Row*spotColumns + s.Column }

// Move moves the cursor for a key, the wheel or a Pick, and reports whether the event was one that moves a cursor. The slice says
// how many columns each row has. The cursor passes over a row of no columns. Call Fit afterwards.
func (s *Spot) Move(e term.Event, columns []int) bool {
	key, _ := e.(term.Key)
	rows := Cursor{At: s.Row}
	switch pick, picked := e.(Pick); {
	case picked:
		*s = Spot{pick.Line / spotColumns, pick.Line % spotColumns}
	case Sideways(key) != 0:
		s.Column = Cycle(s.Column, Sideways(key), columns[s.Row])
	case rows.Move(e, len(columns)):
		step := 1
		if key.Code == term.Up {
			step = -1
		}
		for columns[rows.At] == 0 {
			rows.At = Cycle(rows.At, step, len(columns))
		}
		s.Row = rows.At
	default:
		return false
	}
	return true
}

// Fit keeps the cursor on a choice, after the rows have changed. The last row must have columns.
func (s *Spot) Fit(columns []int) {
	for s.Row = min(s.Row, len(columns)-1); columns[s.Row] == 0; {
		s.Row++
	}
	s.Column = min(s.Column, columns[s.Row]-1)
}

// Button is an action in a row of buttons.
type Button struct {
	Label string
	Press func()
}

// Buttons draws a centred row of buttons, which is the given row of the cursor's screen.
func (p *Page) Buttons(line games.Canvas, buttons []Button, row int, cursor Spot) {
	width, gap := 0, 0
	for _, b := range buttons {
		width += term.TextWidth(b.Label) + 3
	}
	if p.Wide {
		gap = min(2, (line.W-width)/len(buttons))
	}
	x := max(0, (line.W-width-gap*(len(buttons)-1))/2)
	for i, b := range buttons {
		box, spot := line.Sub(x, 0, games.Size{W: term.TextWidth(b.Label) + 3, H: 1}), Spot{row, i}
		Write(box, 2, 0, b.Label+" ", games.Hue(8))
		p.Offer(box, spot.Line(), term.Enter)
		if spot == cursor {
			Point(box, 0)
		}
		x += box.W + gap
	}
}

// Filter draws a row of tabs from the left of a line, with the label at index at in brackets. If the tabs do not all fit, it draws
// only that one, between arrows. The tabs are the given row of the cursor's screen.
func (p *Page) Filter(line games.Canvas, labels []string, at, row int, cursor Spot) {
	role := games.Accent
	if cursor.Row == row {
		role = games.Selected
	}
	if FilterWidth(labels) > line.W {
		end := Write(line, 0, 0, "‹ "+labels[at]+" ›", role)
		p.Offer(Strip(line, 0, end), Spot{row, Cycle(at, 1, len(labels))}.Line(), 0)
		p.Offer(Strip(line, 0, 2), Spot{row, Cycle(at, -1, len(labels))}.Line(), 0)
		return
	}
	x := 0
	for i, label := range labels {
		tab := line.Sub(x, 0, games.Size{W: term.TextWidth(label) + 2, H: 1})
		Write(tab, 1, 0, label, games.Muted)
		if i == at {
			Write(tab, 0, 0, "["+label+"]", role)
		}
		if i == at && cursor.Row == row {
			tab.Focus(0, 0)
		}
		p.Offer(tab, Spot{row, i}.Line(), 0)
		x += tab.W + 1
	}
}

// FilterWidth returns how many columns Page.Filter needs to show all its labels.
func FilterWidth(labels []string) int { return term.TextWidth(strings.Join(labels, "   ")) + 2 }
