package widget

import (
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Table is a cursor over a few fixed lines, such as filters, and then over rows that scroll beneath them.
// It holds no rows, so a screen can show a table of any length and read only the rows that are in view.
type Table struct {
	Head int // the number of fixed lines
	At   int // the line that the cursor is on; the first row is line Head

	first         int
	height, total int
}

// Move moves the cursor if the event asks for that, and reports whether it did ask.
func (t *Table) Move(e term.Event) bool {
	cursor := Cursor{At: t.At}
	moved := cursor.Move(e, t.Head+t.total)
	t.At = cursor.At
	return moved
}

// Scroll takes the number of rows that fit and the number that there are. It keeps the cursor within the table, and its row in view.
func (t *Table) Scroll(height, total int) {
	t.height, t.total = height, total
	t.At = min(t.At, t.Head+total-1)
	rows := Cursor{At: t.At - t.Head, First: t.first}
	rows.Reveal(height, total)
	t.first = rows.First
}

// Rewind scrolls back to the first row, and moves the cursor up to the given line if the cursor is below it.
func (t *Table) Rewind(line int) { t.first, t.At = 0, min(t.At, line) }

// First returns the index of the first row in view.
func (t *Table) First() int { return t.first }

// InView reports whether a row is in view.
func (t *Table) InView(row int) bool { return row >= t.first && row < t.first+t.height }

// Row returns the index of the row that the cursor is on, or false if the cursor is on a fixed line.
func (t *Table) Row() (row int, onRow bool) { return t.At - t.Head, t.At >= t.Head }

// GoTo puts the cursor on a row.
func (t *Table) GoTo(row int) { t.At = t.Head + row }

// PaintHead draws the fixed lines.
func (t *Table) PaintHead(p *Page, c games.Canvas, items ...Item) {
	for i, item := range items {
		p.Item(Strip(c, i, c.W), i, item, i == t.At)
	}
}

// PaintRows calls paint with the line and the index of each row in view. A click on a row chooses the row and presses Enter.
func (t *Table) PaintRows(p *Page, area games.Canvas, paint func(line games.Canvas, row int)) {
	for row := t.first; row < min(t.total, t.first+t.height); row++ {
		line := Strip(area, row-t.first, area.W)
		paint(line, row)
		p.Offer(line, t.Head+row, term.Enter)
	}
}

// Point highlights the row that the cursor is on, if it is on a row.
func (t *Table) Point(area games.Canvas) {
	if row, onRow := t.Row(); onRow {
		Point(area, row-t.first)
	}
}

// MarkMore shows whether there are more rows above and below those in view.
func (t *Table) MarkMore(area games.Canvas) { MarkMore(area, t.first > 0, t.first+t.height < t.total) }

// Columns is one row of a table that ranks people, or the headings of such a table.
type Columns struct {
	Rank, Name string
	Medal      Text     // follows the name
	Figure     string   // what the table is ranked by
	Others     []string // further figures, of which as many are shown as fit
	Date       string   // shown only on a wide line
}

// Paint draws the row on the first line of a canvas: the rank in rankRole, and the name and the figure in role.
func (row Columns) Paint(c games.Canvas, rankRole, role games.Role) {
	end := c.W - 1
	if c.W >= 60 && row.Date != "" {
		Right(c, end, 0, row.Date, games.Muted)
		end -= 12
	}
	const otherWidth, rest = 10, 28
	for _, other := range slices.Backward(row.Others[:min(len(row.Others), max(1, (end-rest)/otherWidth))]) {
		Right(c, end, 0, other, games.Muted)
		end -= otherWidth
	}
	end = Right(c, end, 0, row.Figure, role)
	start := Write(c, max(1, 4-len(row.Rank)), 0, row.Rank, rankRole) + 1
	PaintName(c.Sub(start, 0, games.Size{W: end - 1 - start, H: 1}), row.Name, role, row.Medal)
}

// PaintName draws a player's name with their medal after it. If both do not fit, the name is cut short.
func PaintName(c games.Canvas, name string, role games.Role, medal Text) {
	room := c.W
	if medal.Text != "" {
		room -= 1 + term.TextWidth(medal.Text)
	}
	Write(c, Write(Strip(c, 0, room), 0, 0, name, role)+1, 0, medal.Text, medal.Role)
}

// MedalMark returns the mark of a medal for place 1, 2 or 3, and Blank for place 0.
// The digit in the mark tells the medals apart on a terminal without colour.
func MedalMark(place int) Text {
	if place == 0 {
		return Blank
	}
	return Text{Text: "★" + strconv.Itoa(place), Role: [...]games.Role{1: games.Warning, 2: games.Muted, 3: games.Hue(1)}[place]}
}
