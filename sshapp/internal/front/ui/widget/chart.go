package widget

import (
	"math"
	"slices"

	"github.com/arcade/arcade/games"
)

// Chart plots some results from old to new, with their running average.
type Chart struct {
	Values, Means []float64
	Best          int // the index in Values of the best result, or negative if there is none
	Label         func(float64) string
	First, Last   string // under the ends of the axis
}

// ChartRoom returns how many values fit in a chart of the given width.
func ChartRoom(width int) int { return width - chartMargin }

const chartMargin = 8

// Paint draws the chart. It needs at least one value, and a canvas of at least four lines.
func (ch Chart) Paint(c games.Canvas) {
	plot := c.Sub(chartMargin, 0, games.Size{W: c.W, H: c.H - 2})
	low, high := slices.Min(ch.Values), slices.Max(ch.Values)
	line := func(v float64) int {
		if high == low {
			return plot.H / 2
		}
		return int(math.Round((high - v) / (high - low) * float64(plot.H-1)))
	}
	column := func(i int) int { return (2*i + 1) * plot.W / (2 * len(ch.Values)) }
	for y := range plot.H {
		c.Set(chartMargin-1, y, '│', games.Muted)
	}
	labelled := []float64{low, high}
	if plot.H > 6 && high > low {
		labelled = append(labelled, high-(high-low)*float64(plot.H/2)/float64(plot.H-1))
	}
	for _, v := range labelled {
		Right(c, chartMargin-1, line(v), ch.Label(v), games.Muted)
		c.Set(chartMargin-1, line(v), '┤', games.Muted)
	}
	c.Set(chartMargin-1, plot.H, '╰', games.Muted)
	c.Repeat(chartMargin, plot.H, plot.W, '─', games.Muted)

	previous := 0
	for i, mean := range ch.Means {
		y := line(mean)
		if i > 0 {
			join(plot, column(i-1), previous, column(i), y)
		}
		previous = y
	}
	for i, v := range ch.Values {
		if i == ch.Best {
			plot.Set(column(i), line(v), '★', games.Warning)
		} else {
			plot.Set(column(i), line(v), '•', games.Strong)
		}
	}
	ch.paintLegend(c.Sub(0, c.H-1, c.Size))
}

// join draws a line that steps from one height to another at its right end.
func join(c games.Canvas, left, from, right, to int) {
	c.Repeat(left+1, from, right-left, '─', games.Accent)
	for y := min(from, to); y < max(from, to); y++ {
		c.Set(right, y, '│', games.Accent)
	}
	if to > from {
		c.Set(right, from, '╮', games.Accent)
		c.Set(right, to, '╰', games.Accent)
	} else if to < from {
		c.Set(right, from, '╯', games.Accent)
		c.Set(right, to, '╭', games.Accent)
	}
}

func (ch Chart) paintLegend(c games.Canvas) {
	Write(c, 1, 0, ch.First, games.Muted)
	Right(c, c.W, 0, ch.Last, games.Muted)
	x := c.W/2 - 11
	for _, t := range []Text{Strong("•"), Muted("run"), Accent("─"), Muted("mean of 5"), Warning("★"), Muted("best")} {
		x = Write(c, x, 0, t.Text, t.Role) + 1
	}
}
