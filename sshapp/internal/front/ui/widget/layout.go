package widget

import (
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Wrap breaks a text into lines of at most width columns, between words. Lip Gloss is not used, since its widths
// depend on the server's locale.
func Wrap(text string, width int) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		start, end, used := 0, 0, -1
		for word := range strings.SplitSeq(paragraph, " ") {
			columns := term.TextWidth(word)
			if used > 0 && used+1+columns > width {
				lines, start, used = append(lines, paragraph[start:end-1]), end, -1
			}
			end, used = end+len(word)+1, used+1+columns
		}
		lines = append(lines, paragraph[start:])
	}
	return lines
}

// Panel fills a canvas with a titled frame, and returns the padded inside.
func Panel(c games.Canvas, title string, role games.Role) games.Canvas {
	for y := range c.H {
		clear(c.Row(y))
	}
	c.Outline(role)
	if title != "" {
		c.Set(2, 0, ' ', games.Plain)
		c.Set(Write(c.Sub(3, 0, games.Size{W: c.W - 6, H: 1}), 0, 0, title, games.Strong)+3, 0, ' ', games.Plain)
	}
	return c.Sub(2, 1, games.Size{W: c.W - 4, H: c.H - 2})
}

// Strip returns one line of a canvas, up to a width.
func Strip(c games.Canvas, y, width int) games.Canvas { return c.Sub(0, y, games.Size{W: width, H: 1}) }

// Below returns a canvas without its first lines.
func Below(c games.Canvas, lines int) games.Canvas { return c.Sub(0, lines, c.Size) }

// Pair paints a label on the left of a line and a value on its right.
func Pair(c games.Canvas, y int, label, value string, role games.Role) {
	Write(Strip(c, y, Right(c, c.W, y, value, role)-1), 0, 0, label, games.Muted)
}

// highlight shows a line as the chosen one.
func highlight(c games.Canvas, y int) {
	if y < 0 || y >= c.H {
		return
	}
	for x, cell := range c.Row(y) {
		c.Set(x, y, cell.Rune(), games.Selected)
	}
}

// Bar draws a progress bar that is filled in the proportion of done to goal.
func Bar(c games.Canvas, done, goal int, role games.Role) {
	filled := c.W * done / max(1, goal)
	c.Repeat(0, 0, c.W, '─', games.Muted)
	c.Repeat(0, 0, filled, '▇', role)
}

// Dialog paints a panel over the middle of a canvas.
func Dialog(c games.Canvas, title string, lines ...Text) {
	size := games.Size{W: min(c.W, NarrowSize.W)}
	size.H = min(c.H, Flow(games.Canvas{}, size.W-4, lines)+4)
	if c.H-size.H < 8 && c.W == size.W { // cover the whole board, since thin strips of it would only be clutter
		size.H = c.H
	}
	x, y := c.Middle(size)
	inside := Panel(c.Sub(x, y, size), title, games.Hue(0))
	FlowMiddle(inside, lines...)
	inside.Focus(0, 0)
	for y := range inside.H {
		// Rest the terminal's cursor on the underscore that marks where the player is typing.
		if x := slices.Index(inside.Row(y), games.NewCell('_', games.Accent)); x >= 0 {
			inside.Focus(x, y)
		}
	}
}
