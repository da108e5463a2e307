package widget

import (
	"slices"

	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Browser is the cursor of a screen that has filters at the top, rows in the middle and buttons at the bottom. It holds no rows, so a
// screen can show a table of any length, and read only the rows that are in view.
//
// A screen sets Filters and Buttons and calls Scroll whenever it is refreshed, and passes events to Handle.
type Browser struct {
	// Filters has the header's filter first, which may have no labels.
	Filters []Filter
	Buttons []Button // there must be at least one
	// Open is called for Enter on a row, and Sideways for Left or Right on a row. Either may be nil.
	Open     func(row int)
	Sideways func(step int)

	cursor               Spot // its row is a filter's index, or buttonsRow, or firstRow plus the index of a row
	first, height, total int
}

// These numbers leave room for the filters, so that the cursor stays where it is when rows come and go.
const buttonsRow, firstRow = 8, 9

// GoToFilter puts the cursor on a filter.
func (b *Browser) GoToFilter(i int) { b.cursor = Spot{Row: i} }

// GoToRow puts the cursor on a row. A row that is out of view comes to the middle of the view.
func (b *Browser) GoToRow(row int) {
	if b.cursor = (Spot{Row: firstRow + row}); !b.InView(row) {
		b.first = row - b.height/2
	}
}

// GoToButtons puts the cursor on the first button.
func (b *Browser) GoToButtons() { b.cursor = Spot{Row: buttonsRow} }

// Row returns the index of the row that the cursor is on, or false if it is on a filter or a button.
func (b *Browser) Row() (row int, onRow bool) {
	return b.cursor.Row - firstRow, b.cursor.Row >= firstRow
}

// First returns the index of the first row in view.
func (b *Browser) First() int { return b.first }

// InView reports whether a row is in view.
func (b *Browser) InView(row int) bool { return row >= b.first && row < b.first+b.height }

// Centre scrolls a row to the middle of the view. If the cursor is on a row, it goes to that row.
func (b *Browser) Centre(row int) {
	if _, onRow := b.Row(); onRow {
		b.cursor.Row = firstRow + row
	}
	b.first = row - b.height/2
}

// Scroll takes the number of rows that fit and the number that there are. It keeps the cursor on something that exists, and in view.
func (b *Browser) Scroll(height, total int) {
	b.height, b.total = max(1, height), total
	b.first = max(0, min(b.first, total-b.height))
	switch row, onRow := b.Row(); {
	case onRow && total > 0:
		rows := Cursor{At: row, First: b.first}
		rows.Reveal(b.height, total)
		b.cursor.Row, b.first = firstRow+rows.At, rows.First
	case b.cursor.Row == buttonsRow:
		b.cursor.Column = min(b.cursor.Column, len(b.Buttons)-1)
	case onRow || b.cursor.Row >= len(b.Filters) || b.Filters[b.cursor.Row].Labels == nil:
		b.GoToButtons()
	}
}

// Handle moves the cursor, turns a filter, opens a row or presses a button. It reports whether the browser had a use for the event.
func (b *Browser) Handle(e term.Event) bool {
	key, _ := e.(term.Key)
	switch pick, picked := e.(Pick); {
	case picked:
		b.cursor = Spot{pick.Line / spotColumns, pick.Line % spotColumns}
		if i := b.cursor.Row; i < len(b.Filters) && b.Filters[i].Labels != nil && b.cursor.Column != b.Filters[i].At {
			b.Filters[i].Turn(b.cursor.Column - b.Filters[i].At)
		}
	case key.Chooses():
		b.choose()
	case Sideways(key) != 0:
		b.turn(Sideways(key))
	default:
		return b.move(e)
	}
	return true
}

func (b *Browser) choose() {
	switch row, onRow := b.Row(); {
	case b.cursor.Row == buttonsRow:
		b.Buttons[b.cursor.Column].Press()
	case !onRow:
		b.turn(1)
	case b.Open != nil:
		b.Open(row)
	}
}

func (b *Browser) turn(step int) {
	switch _, onRow := b.Row(); {
	case b.cursor.Row == buttonsRow:
		b.cursor.Column = Cycle(b.cursor.Column, step, len(b.Buttons))
	case !onRow:
		b.Filters[b.cursor.Row].Turn(step)
	case b.Sideways != nil:
		b.Sideways(step)
	}
}

// move moves the cursor up or down, through the filters that have labels, the rows and the line of buttons.
func (b *Browser) move(e term.Event) bool {
	var filters []int
	for i, f := range b.Filters {
		if f.Labels != nil {
			filters = append(filters, i)
		}
	}
	last := len(filters) + b.total
	line := Cursor{At: slices.Index(filters, b.cursor.Row)}
	if row, onRow := b.Row(); onRow {
		line.At = len(filters) + row
	} else if line.At < 0 {
		line.At = last
	}
	switch {
	case !line.Move(e, last+1):
		return false
	case line.At == last:
		b.GoToButtons()
	case line.At < len(filters):
		b.GoToFilter(filters[line.At])
	default:
		b.cursor = Spot{Row: firstRow + line.At - len(filters)}
	}
	return true
}

// Hints returns the footer's hints for where the cursor is. Opens says what Enter does on a row, and may be "".
func (b *Browser) Hints(opens string) (enter, arrows Hint) {
	switch _, onRow := b.Row(); {
	case onRow:
		return Key("Enter", opens).When(opens != ""), Key("↑↓", "move")
	case b.cursor.Row == buttonsRow:
		return Key("Enter", "choose"), Key("↑↓←→", "move")
	default:
		return Key("←→", "change"), Key("↑↓", "move")
	}
}
