package widget

import (
	"strings"
	"sync"

	"charm.land/lipgloss/v2"

	"github.com/arcade/arcade/games"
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

// Wrap breaks a text into lines. The caller must not change them.
func Wrap(text string, width int) []string {
	return paragraphs.get(paragraph{text, width}, func(p paragraph) []string {
		return strings.Split(lipgloss.Wrap(p.text, max(1, p.width), ""), "\n")
	})
}

// Panel fills a canvas with a titled frame, and returns the padded inside.
func Panel(c games.Canvas, title string, role games.Role) games.Canvas {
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
		c.Set(Write(c.Sub(3, 0, games.Size{W: c.W - 6, H: 1}), 0, 0, title, games.Strong)+3, 0, ' ', games.Plain)
	}
	return c.Sub(2, 1, games.Size{W: c.W - 4, H: c.H - 2})
}

// Row returns one line of a canvas, up to a width.
func Row(c games.Canvas, y, width int) games.Canvas { return c.Sub(0, y, games.Size{W: width, H: 1}) }

// Below returns a canvas without its first lines.
func Below(c games.Canvas, lines int) games.Canvas { return c.Sub(0, lines, c.Size) }

// Pair paints a label on the left of a line and a value on its right.
func Pair(c games.Canvas, y int, label, value string, role games.Role) {
	Write(Row(c, y, Right(c, c.W, y, value, role)-1), 0, 0, label, games.Muted)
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

// Bar fills a share of a line.
func Bar(c games.Canvas, done, goal int, role games.Role) {
	filled := c.W * done / max(1, goal)
	c.Repeat(0, 0, c.W, '─', games.Muted)
	c.Repeat(0, 0, filled, '▇', role)
}

// Dialog paints a panel over the middle of a canvas.
func Dialog(c games.Canvas, title string, lines ...Text) {
	size := games.Size{W: min(c.W, NarrowSize.W)}
	size.H = min(c.H, Flow(games.Canvas{}, size.W-4, lines)+4)
	if c.H-size.H < 8 && c.W == size.W { // slivers of the board would only be clutter
		size.H = c.H
	}
	x, y := c.Middle(size)
	FlowMiddle(Panel(c.Sub(x, y, size), title, games.Hue(0)), lines...)
}
