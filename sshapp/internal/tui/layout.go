package tui

import (
	"strings"
	"sync"

	"charm.land/lipgloss/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/term"
)

// memo keeps what Lip Gloss has laid out, for all sessions. Laying out a panel
// costs a hundred times as much as painting it.
type memo[K comparable, V []string | []games.Cell] struct {
	mu   sync.RWMutex
	kept map[K]V
}

const memoSize = 2000

func (m *memo[K, V]) get(key K, layOut func(K) V) V {
	m.mu.RLock()
	value, found := m.kept[key]
	m.mu.RUnlock()
	if found {
		return value
	}
	value = layOut(key)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.kept == nil || len(m.kept) >= memoSize {
		m.kept = map[K]V{}
	}
	m.kept[key] = value
	return value
}

type (
	paragraph struct {
		text  string
		width int
	}
	frame struct {
		games.Size
		role games.Role
	}
)

var (
	paragraphs memo[paragraph, []string]
	frames     memo[frame, []games.Cell]
)

// wrap breaks a text into lines. The caller must not change them.
func wrap(text string, width int) []string {
	return paragraphs.get(paragraph{text, width}, func(p paragraph) []string {
		return strings.Split(lipgloss.Wrap(p.text, max(1, p.width), ""), "\n")
	})
}

// panel fills a canvas with a titled frame, and returns the padded inside.
func panel(c games.Canvas, title string, role games.Role) games.Canvas {
	cells := frames.get(frame{c.Size, role}, func(f frame) []games.Cell {
		drawn := lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Width(f.W).Height(f.H).Render("")
		blank := games.NewCanvas(make([]games.Cell, f.W*f.H), f.Size, games.Look{})
		var cells []games.Cell
		for y, text := range strings.Split(drawn, "\n")[:f.H] {
			for x, r := range []rune(text) {
				if r != ' ' {
					blank.Set(x, y, r, f.role)
				}
			}
			cells = append(cells, blank.Row(y)...)
		}
		return cells
	})
	for y := range c.H {
		copy(c.Row(y), cells[y*c.W:])
	}
	if title != "" {
		c.Set(2, 0, ' ', games.Plain)
		c.Set(write(c.Sub(3, 0, games.Size{W: c.W - 6, H: 1}), 0, 0, title, games.Strong)+3, 0, ' ', games.Plain)
	}
	return c.Sub(2, 1, games.Size{W: c.W - 4, H: c.H - 2})
}

// write paints any text safely, cut to fit, and returns the column after it.
func write(c games.Canvas, x, y int, text string, role games.Role) int {
	if y < 0 || y >= c.H {
		return x
	}
	row := c.Row(y)
	for _, r := range text {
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

func centre(c games.Canvas, y int, text string, role games.Role) {
	write(c, max(0, (c.W-term.TextWidth(text))/2), y, text, role)
}

// right paints a text that ends before column end, and returns where it starts.
func right(c games.Canvas, end, y int, text string, role games.Role) int {
	x := max(0, end-term.TextWidth(text))
	write(c, x, y, text, role)
	return x
}

// row returns one line of a canvas, up to a width.
func row(c games.Canvas, y, width int) games.Canvas { return c.Sub(0, y, games.Size{W: width, H: 1}) }

// below returns a canvas without its first lines.
func below(c games.Canvas, lines int) games.Canvas { return c.Sub(0, lines, c.Size) }

// pair paints a label on the left of a line and a value on its right.
func pair(c games.Canvas, y int, label, value string, role games.Role) {
	write(row(c, y, right(c, c.W, y, value, role)-1), 0, 0, label, games.Muted)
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

// bar fills a share of a line.
func bar(c games.Canvas, done, goal int, role games.Role) {
	filled := c.W * done / max(1, goal)
	c.Repeat(0, 0, c.W, '─', games.Muted)
	c.Repeat(0, 0, filled, '▇', role)
}

// line is a text in one role.
type line struct {
	text string
	role games.Role
}

// flow wraps lines, each centred, and returns how many rows they take.
func flow(c games.Canvas, width int, lines []line) (rows int) {
	for _, l := range lines {
		if term.TextWidth(l.text) <= width {
			centre(c, rows, l.text, l.role)
			rows++
			continue
		}
		for _, text := range wrap(l.text, width) {
			centre(c, rows, text, l.role)
			rows++
		}
	}
	return rows
}

// flowMiddle paints lines in the middle of a canvas.
func flowMiddle(c games.Canvas, lines ...line) {
	flow(below(c, (c.H-flow(games.Canvas{}, c.W, lines))/2), c.W, lines)
}

// dialog paints a panel over the middle of a canvas.
func dialog(c games.Canvas, title string, lines ...line) {
	size := games.Size{W: min(c.W, narrowSize.W)}
	size.H = min(c.H, flow(games.Canvas{}, size.W-4, lines)+4)
	if c.H-size.H < 8 && c.W == size.W { // slivers of the board would only be clutter
		size.H = c.H
	}
	x, y := c.Middle(size)
	flowMiddle(panel(c.Sub(x, y, size), title, games.Hue(0)), lines...)
}
