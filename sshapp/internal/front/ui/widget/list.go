package widget

import (
	"cmp"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Line is a line of a List: how the line looks, and what keys do on it.
type Line struct {
	Item
	Open func()         // called for Enter or Space; may be nil
	Turn func(step int) // called with -1 for Left and 1 for Right; may be nil
}

// Opens returns a line that Enter opens.
func Opens(label, value string, open func()) Line {
	return Line{Item: Item{Label: label, Value: value}, Open: open}
}

// BackLine returns the last line of a list that is a screen of its own: a button that goes back.
func BackLine(back func()) Line { return Line{Item: Item{Label: "Back", Button: true}, Open: back} }

// Turns returns a line whose value Left and Right change. Enter does the same as Right.
func Turns(label, value string, turn func(step int)) Line {
	return Line{Item{Label: label, Value: value, Turnable: true}, func() { turn(1) }, turn}
}

// List is a vertical menu with a cursor. A screen fills the list with Set whenever the screen is refreshed,
// passes events to Handle, and draws the list with Paint.
type List struct {
	Cursor
	lines []Line
}

// Set replaces the lines, of which there must be at least one, and scrolls the cursor into a view of the given height.
func (l *List) Set(lines []Line, height int) {
	l.lines = lines
	l.Reveal(height, len(lines))
}

// Len returns the number of lines.
func (l *List) Len() int { return len(l.lines) }

// Chosen returns the line that the cursor is on.
func (l *List) Chosen() Line { return l.lines[l.At] }

// Move moves the cursor if the event asks for that, and reports whether it did ask. The cursor passes over a rule.
func (l *List) Move(e term.Event) bool {
	from := l.At
	if !l.Cursor.Move(e, len(l.lines)) {
		return false
	}
	if l.Chosen().Rule {
		l.At += cmp.Compare(l.At, from)
	}
	return true
}

// Handle moves the cursor, or opens or turns the chosen line. It reports whether the list had a use for the event.
func (l *List) Handle(e term.Event) bool {
	key, _ := e.(term.Key)
	switch chosen := l.Chosen(); {
	case l.Move(e):
	case key.Chooses() && chosen.Open != nil:
		chosen.Open()
	case Sideways(key) != 0 && chosen.Turn != nil:
		chosen.Turn(Sideways(key))
	default:
		return false
	}
	return true
}

// Paint draws the lines that are in view. A tall window with room to spare gets a blank line between each two.
func (l *List) Paint(p *Page, area games.Canvas) {
	step := 1
	if area.H >= 2*len(l.lines) && p.H > WideSize.H+8 {
		step = 2
	}
	view := l.Cursor
	view.Reveal(area.H, len(l.lines))
	end := min(len(l.lines), view.First+area.H)
	for i := view.First; i < end; i++ {
		y := (i - view.First) * step
		if l.lines[i].Button && y+1 < area.H {
			y++
		}
		l.PaintLine(p, Strip(area, y, area.W), i)
	}
	labelled := func(line Line) bool { return line.Label != "" }
	MarkMore(area, slices.ContainsFunc(l.lines[:view.First], labelled), slices.ContainsFunc(l.lines[end:], labelled))
}

// PaintLine draws line i alone, for a screen that places the lines itself.
func (l *List) PaintLine(p *Page, row games.Canvas, i int) {
	p.Item(row, i, l.lines[i].Item, i == l.At)
}
