// Package notation reads boards as people write them.
package notation

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
	"github.com/arcade/arcade/games/internal/indented"
)

// Read yields the boards in a text, as games.Solver's Read does.
func Read(lines iter.Seq[games.Line]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		r := reader{yield: yield}
		above, blank := true, false // above is set until the first line that is no title
		for line := range indented.Fold(lines) {
			next := readRow(line)
			if rule.MatchString(line.Text) {
				continue
			}
			if len(next.words) == 0 {
				blank = true
				continue
			}
			next.afterBlank = blank
			if above = above && next.isTitle(); !above {
				r.add(next)
			}
			blank = false
			if r.stopped {
				return
			}
		}
		r.flush()
	}
}

// reader collects the rows of a grid until they make a square.
type reader struct {
	yield   func([]byte, error) bool
	grid    []row
	stopped bool
}

func (r *reader) emit(rows []row) {
	if len(rows) > 0 && !r.stopped {
		r.stopped = !r.yield(parse(rows))
	}
}

func (r *reader) add(next row) {
	if len(r.grid) == 1 && r.grid[0].isNumber() &&
		(len(r.grid[0].words) < board.MinSide && len(next.words) > 1 || len(next.words) > board.MaxSide+1) {
		r.grid = nil // The previous line was a size or a serial number, and no row of a board.
	}
	if len(next.words) > board.MaxSide+1 || len(r.grid) == 0 && len(next.words) > board.MaxSide {
		r.flush()
		if board.SideOf(len(next.words)+1) > 0 {
			next = next.withGap(len(next.words) + 1)
		}
		r.emit([]row{next})
		return
	}
	if len(r.grid) == 1 {
		r.grid[0] = r.grid[0].withGap(len(next.words))
		if len(r.grid[0].words) < board.MinSide {
			r.flush()
		}
	}
	if len(r.grid) > 0 {
		next = next.withGap(len(r.grid[0].words))
	}
	r.grid = append(r.grid, next)
	if len(r.grid) >= max(board.MinSide, len(r.grid[0].words)) {
		r.emitGrid()
	}
}

// emitGrid emits the collected rows as one board. If they make no valid board and have a blank line among them, emitGrid takes that line
// as the end of a short grid: it emits only the rows above, and starts the next grid with the rest.
func (r *reader) emitGrid() {
	rows, end := r.grid, len(r.grid)
	if _, err := parse(rows); err != nil {
		doubleSpaced := len(rows) > 2 && !slices.ContainsFunc(rows[1:], func(next row) bool { return !next.afterBlank })
		if i := slices.IndexFunc(rows[1:], func(next row) bool { return next.afterBlank }); i >= 0 && !doubleSpaced {
			end = i + 1
		}
	}
	r.grid = nil
	r.emit(rows[:end])
	for _, rest := range rows[end:] {
		r.add(rest)
	}
}

func (r *reader) flush() {
	for len(r.grid) > 0 {
		r.emitGrid()
	}
}

func parse(rows []row) ([]byte, error) {
	cells := 0
	for _, r := range rows {
		if fault := r.fault(rows[0]); fault != "" {
			return nil, games.LineError{Line: r.line, Fault: fault}
		}
		cells += len(r.words)
	}
	if board.SideOf(cells) == 0 {
		return nil, games.LineError{
			Line:  rows[0].line,
			Fault: fmt.Sprintf("a count of %d makes no square board; one has 9, 16 or 25 places, with the gap", cells),
		}
	}
	var tiles []byte
	var repeat games.LineError
	for _, r := range rows {
		for _, word := range r.words {
			tile, err := strconv.Atoi(word)
			if strings.Trim(word, gapMarks) != "" && (err != nil || tile > cells) {
				return nil, games.LineError{Line: r.line, Fault: fmt.Sprintf("tile %.20s is out of range; this board has 1 to %d", word, cells-1)}
			}
			tile %= cells
			if repeat.Line == 0 && slices.Contains(tiles, byte(tile)) {
				repeat = games.LineError{Line: r.line, Fault: nameTile(tile, cells) + " is repeated"}
			}
			tiles = append(tiles, byte(tile))
		}
	}
	for tile := range cells {
		if !slices.Contains(tiles, byte(tile)) {
			repeat.Fault += ", and " + nameTile(tile, cells) + " is missing"
			return nil, repeat
		}
	}
	return tiles, nil
}

func nameTile(tile, cells int) string {
	if tile == 0 {
		return fmt.Sprintf("the gap (0 or %d)", cells)
	}
	return fmt.Sprint("tile ", tile)
}
