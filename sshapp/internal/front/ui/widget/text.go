// Package widget has the components that screens share: the page and its layout, lists, tables, tabs, cards, charts and the theme. It
// knows nothing of any particular screen or player. Painting a component never changes the component.
package widget

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Text is a text in one role.
type Text struct {
	Text string
	Role games.Role
}

// When returns the text if it applies, and otherwise Blank.
func (t Text) When(applies bool) Text {
	if applies {
		return t
	}
	return Blank
}

// Blank is an empty line.
var Blank Text

// Plain returns a text in the role games.Plain. Each function below does the same for the role that it is named after.
func Plain(text string) Text { return Text{text, games.Plain} }

// Strong is for what matters most.
func Strong(text string) Text { return Text{text, games.Strong} }

// Muted is for what matters least.
func Muted(text string) Text { return Text{text, games.Muted} }

// Accent is for titles, and for what to do next.
func Accent(text string) Text { return Text{text, games.Accent} }

// Good is for success, and for what is the player's own.
func Good(text string) Text { return Text{text, games.Good} }

// Warning is for what the player should not miss.
func Warning(text string) Text { return Text{text, games.Warning} }

// Selected is filled, like a button.
func Selected(text string) Text { return Text{text, games.Selected} }

// Write draws a text from any source without letting control characters through, cuts it to fit, and returns the column after it.
func Write(c games.Canvas, x, y int, text string, role games.Role) int {
	if y < 0 || y >= c.H {
		return x
	}
	row := c.Row(y)
	for _, r := range term.Pack(text) {
		width := term.Width(r)
		if x+width > len(row) {
			c.Set(c.W-1, y, '…', role)
			return c.W
		}
		if width > 0 && x >= 0 {
			row[x+width-1] = games.NewCell(0, role)
			row[x] = games.NewCell(r, role)
		}
		x += width
	}
	return x
}

// Centre paints a text in the middle of a line.
func Centre(c games.Canvas, y int, text string, role games.Role) {
	Write(c, max(0, (c.W-term.TextWidth(text))/2), y, text, role)
}

// Right paints a text that ends before column end, and returns where it starts.
func Right(c games.Canvas, end, y int, text string, role games.Role) int {
	x := max(0, end-term.TextWidth(text))
	Write(c, x, y, text, role)
	return x
}

// Flow wraps lines to a width, draws each row centred, and returns how many rows they take. On an empty canvas it only measures.
func Flow(c games.Canvas, width int, lines []Text) (rows int) {
	for _, l := range lines {
		if term.TextWidth(l.Text) <= width {
			Centre(c, rows, l.Text, l.Role)
			rows++
			continue
		}
		for _, text := range Wrap(l.Text, width) {
			Centre(c, rows, text, l.Role)
			rows++
		}
	}
	return rows
}

// FlowMiddle paints lines in the middle of a canvas.
func FlowMiddle(c games.Canvas, lines ...Text) {
	Flow(Below(c, (c.H-Flow(games.Canvas{}, c.W, lines))/2), c.W, lines)
}
