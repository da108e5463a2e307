// Package speech has the helpers that several games share for play by text.
package speech

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
)

// Grid is a board of rows and columns.
type Grid struct {
	W, H int
	// List describes the cells of one row or column, which are given from the left or from the top.
	List func(cells []int) string
	// Columns returns the name of column x. If it is nil, the columns are numbered from 1.
	Columns func(x int) string
}

// Each returns a List that names every cell.
func Each(name func(cell int) string) func([]int) string {
	return func(cells []int) string {
		names := make([]string, len(cells))
		for i, cell := range cells {
			names[i] = name(cell)
		}
		return strings.Join(names, ", ")
	}
}

func (g Grid) line(name string, first, step, n int) string {
	cells := make([]int, n)
	for i := range cells {
		cells[i] = first + i*step
	}
	return name + ": " + g.List(cells) + "."
}

// Rows describes the whole grid, with one line of text for each row.
func (g Grid) Rows() (lines []string) {
	for y := range g.H {
		lines = append(lines, g.line(fmt.Sprint("Row ", y+1), y*g.W, 1, g.W))
	}
	return lines
}

// Hear answers the questions "row N" and "column N". It returns games.ErrUnheard for any other line.
func (g Grid) Hear(words []string) (games.Reply, error) {
	n, _ := strconv.Atoi(strings.Join(words[1:], " "))
	switch {
	case words[0] == "row" && n >= 1 && n <= g.H:
		return games.Say(g.Rows()[n-1]), nil
	case words[0] == "row":
		return games.Reply{}, fmt.Errorf("the rows are 1 to %d", g.H)
	case words[0] != "column":
		return games.Reply{}, games.ErrUnheard
	}
	name := func(x int) string { return strconv.Itoa(x + 1) }
	if g.Columns != nil {
		name = g.Columns
	}
	for x := range g.W {
		if n == x+1 || slices.Equal(words[1:], []string{name(x)}) {
			return games.Say(g.line("Column "+name(x), x, g.W, g.H)), nil
		}
	}
	return games.Reply{}, fmt.Errorf("the columns are %s to %s", name(0), name(g.W-1))
}

// Place says where a cell is.
func (g Grid) Place(cell int) string { return fmt.Sprintf("row %d, column %d", cell/g.W+1, cell%g.W+1) }

// Words returns examples of the questions that Grid.Hear answers.
func Words() []games.KeyHelp {
	return []games.KeyHelp{{Key: "row 2", Does: "says a row"}, {Key: "column 2", Does: "says a column"}}
}

// Way names a direction.
func Way(d games.Direction) string { return [...]string{"up", "right", "down", "left"}[d] }

// And joins words into a list such as "a, b and c".
func And(things []string) string {
	if last := len(things) - 1; last > 0 {
		return strings.Join(things[:last], ", ") + " and " + things[last]
	}
	return strings.Join(things, "")
}
