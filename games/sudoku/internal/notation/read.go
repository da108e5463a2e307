// Package notation reads Sudokus as people pass them round.
package notation

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/internal/indented"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// Read yields the puzzles in a text, as games.Solver's Read does. It skips rules, labels, and a solution that follows its puzzle.
func Read(lines iter.Seq[games.Line]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		r := reader{yield: yield}
		for next := range indented.Fold(lines) {
			if r.read(next); r.stopped {
				return
			}
		}
		r.endGrid()
	}
}

type reader struct {
	yield    func([]byte, error) bool
	stopped  bool
	unsolved []byte // the latest puzzle, until its solution has been skipped
	rows     rows
}

// rows are the lines of a grid so far.
type rows struct {
	cells    []string
	top      line // the first line
	belowGap bool // a spreadsheet's empty row came before the first line
	banded   bool // such a row came after the first band of boxes
	first    int  // the number of the first line
	numbered bool // each row starts with its number
	spaced   bool // a blank line follows each row
	fault    error
}

// mayBeHeaded reports whether the first line may have the columns' numbers. Only a tenth line tells it from a row.
func (g rows) mayBeHeaded() bool { return len(g.cells) > 0 && g.cells[0] == "123456789" }

func (r *reader) read(next games.Line) {
	l, ruled := split(next.Text)
	if whole := l.puzzles(); whole != nil {
		r.endGrid()
		// A full grid beside a puzzle is meant as its solution, right or wrong.
		if puzzles := slices.DeleteFunc(slices.Clone(whole), isFull); len(puzzles) > 0 {
			whole = puzzles
		}
		for _, cells := range whole {
			r.emit(cells)
		}
		return
	}
	n := len(r.rows.cells)
	cells, _ := l.row(n + 1)
	_, garbled := l.garbled()
	switch {
	case ruled:
	case len(l.groups)+len(l.words) == 0:
		r.rows.spaced = r.rows.spaced || n == 1
		if n == grid.Side || n%3 != 0 && !r.rows.spaced && !r.rows.mayBeHeaded() && strings.Trim(next.Text, " \t") == "" {
			r.endGrid()
		}
	case len(cells) > 3*grid.Side || garbled && len(next.Text) >= grid.Size-1 && n == 0:
		r.endGrid()
		r.fail(games.LineError{Line: next.Number, Fault: l.fault(cells, "a puzzle", grid.Size)})
	case garbled || len(cells) == grid.Side && len(l.words) <= 2 || l.words == nil && (n > 0 || len(cells) > grid.Side/2):
		r.addRow(l, next)
	default: // a title or a label
		r.endGrid()
	}
}

func isFull(cells string) bool { return strings.Trim(cells, "123456789") == "" }

func (l line) fault(cells, what string, want int) string {
	if stray, found := l.garbled(); found {
		return fmt.Sprintf("%q is no cell; a cell is 1 to 9, or 0 or . for a blank", stray)
	}
	return fmt.Sprintf("this has %d cells, and %s has %d", len(cells), what, want)
}

// writeZeros ends an error about a spreadsheet, in which a row without clues looks like the gap between two grids.
const writeZeros = "; write 0 in a row that has no clues"

// skipsGap decides what an empty row of a spreadsheet is. It reports true for a gap above the grid or between its bands of boxes, and
// false for a row that has no clues.
func (g *rows) skipsGap(number int) bool {
	switch n := len(g.cells); {
	case n == 0:
		g.belowGap = true
		return true
	case n == 3:
		g.banded = true
	case n == 7 && g.banded: // Only this second gap shows that the first was no row.
		g.cells, g.banded = slices.Delete(g.cells, 3, 4), false
		return true
	case n == 8 && g.belowGap && g.fault == nil:
		g.fault = games.LineError{Line: number, Fault: "this or the empty row above the grid may be one of its rows" + writeZeros}
	}
	return false
}

func (r *reader) addRow(l line, next games.Line) {
	g := &r.rows
	if _, numbered := l.row(1); len(g.cells) == 1 && g.mayBeHeaded() && (numbered || l.words != nil) {
		*g = rows{} // The line above had the columns' numbers.
	}
	if len(g.cells) == 1 && g.top.empty && !g.top.labelledAlike(l) {
		*g = rows{} // The line above had a title in its first field, and was no row.
	}
	if l.empty && l.label == "" && g.skipsGap(next.Number) {
		return
	}
	cells, numbered := l.row(len(g.cells) + 1)
	if len(g.cells) == 0 {
		g.top, g.first, g.numbered = l, next.Number, numbered
	}
	switch {
	case g.fault != nil:
	case len(cells) != grid.Side:
		g.fault = games.LineError{Line: next.Number, Fault: l.fault(cells, "a row", grid.Side)}
	case numbered && !g.numbered:
		g.fault = games.LineError{Line: next.Number, Fault: l.fault(cells+"0", "a row", grid.Side)}
	case g.numbered && !numbered:
		g.fault = games.LineError{Line: g.first, Fault: "this has 10 cells, and a row has 9"}
	}
	if g.cells = append(g.cells, cells); len(g.cells) > grid.Side {
		g.cells = g.cells[1:]
		r.endGrid()
	} else if len(g.cells) == grid.Side && !g.mayBeHeaded() {
		r.endGrid()
	}
}

func (r *reader) endGrid() {
	g := r.rows
	switch r.rows = (rows{}); {
	case g.fault != nil:
		r.fail(g.fault)
	case len(g.cells) == grid.Side:
		r.emit(strings.Join(g.cells, ""))
	case len(g.cells) > 0:
		fault := fmt.Sprintf("the grid that starts here ends after row %d of 9", len(g.cells))
		if g.belowGap {
			fault += writeZeros
		}
		r.fail(games.LineError{Line: g.first, Fault: fault})
	}
}

func (r *reader) emit(cells string) {
	puzzle, previous := toDigits(cells), r.unsolved
	if r.unsolved = nil; slices.Contains(puzzle, 0) {
		r.unsolved = puzzle
	}
	r.stopped = r.stopped || !completes(puzzle, previous) && !r.yield(puzzle, nil)
}

func (r *reader) fail(fault error) { r.stopped = r.stopped || !r.yield(nil, fault) }
