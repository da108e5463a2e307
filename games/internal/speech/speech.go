// Package speech has the helpers that several games share for play by text.
package speech

import (
	"fmt"
	"regexp"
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

func (g Grid) list(first, step, n int) string {
	cells := make([]int, n)
	for i := range cells {
		cells[i] = first + i*step
	}
	return g.List(cells) + "."
}

// Row describes row y, which counts from 0.
func (g Grid) Row(y int) string { return fmt.Sprint("Row ", y+1, ": ", g.list(y*g.W, 1, g.W)) }

// Rows describes the whole grid, with one line of text for each row. Neighbouring rows that sound the same share a line.
func (g Grid) Rows() (lines []string) {
	for first, last := 0, 0; first < g.H; first = last + 1 {
		list := g.list(first*g.W, 1, g.W)
		for last = first; last+1 < g.H && g.list((last+1)*g.W, 1, g.W) == list; {
			last++
		}
		switch last - first {
		case 0:
			lines = append(lines, g.Row(first))
		case 1:
			lines = append(lines, fmt.Sprint("Rows ", first+1, " and ", last+1, ": ", list))
		default:
			lines = append(lines, fmt.Sprint("Rows ", first+1, " to ", last+1, ": ", list))
		}
	}
	return lines
}

// Hear answers the questions "row N" and "column N". It returns games.ErrUnheard for any other line.
func (g Grid) Hear(words []string) (games.Reply, error) {
	n, _ := strconv.Atoi(strings.Join(words[1:], " "))
	switch {
	case words[0] == "row" && n >= 1 && n <= g.H:
		return games.Say(g.Row(n - 1)), nil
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
			return games.Say("Column " + name(x) + ": " + g.list(x, g.W, g.H)), nil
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

// OneWordEach is the Split of a game whose moves are single words, for which isMove reports true.
func OneWordEach(words []string, isMove func(word string) bool) [][]string {
	if slices.ContainsFunc(words, func(word string) bool { return !isMove(word) }) {
		return nil
	}
	return slices.Collect(slices.Chunk(words, 1))
}

// IsNumber reports whether a word is made of digits.
func IsNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// Letter names column x. The names go from a to z, and on from aa.
func Letter(x int) string { return strings.Repeat("a", x/26) + string(rune('a'+x%26)) }

var cellName = regexp.MustCompile(`^[a-z]{1,2}\d+$`)

// IsCell reports whether a word has the form of a cell's name, such as c4.
func IsCell(word string) bool { return cellName.MatchString(word) }

// Way names a direction.
func Way(d games.Direction) string { return [...]string{"up", "right", "down", "left"}[d] }

// And joins words into a list such as "a, b and c".
func And(things []string) string {
	if last := len(things) - 1; last > 0 {
		return strings.Join(things[:last], ", ") + " and " + things[last]
	}
	return strings.Join(things, "")
}
