// Package notation reads boards as people write them.
package notation

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// row is a line of a board, or all of one.
type row struct {
	line       int
	words      []string
	afterBlank bool
}

const gapMarks = "_.xX"

func isTile(word string) bool {
	return strings.Trim(word, "0123456789") == "" || strings.Trim(word, gapMarks) == ""
}

func splitWords(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;/|[](){}"'`, r) })
	for i, word := range words {
		if whole, found := strings.CutSuffix(word, ".0"); found && whole != "" { // as a data frame saves it
			words[i] = whole
		}
	}
	// Only on 3×3 is every tile one character, so only there may they touch.
	joined := strings.Join(words, "")
	touching := (len(joined) == 3 || len(joined) == 9) && !slices.ContainsFunc(words, func(w string) bool { return len(w)%3 != 0 })
	if touching && strings.Trim(joined, "0123456789"+gapMarks) == "" {
		return strings.Split(joined, "")
	}
	return words
}

func isTitle(words []string) bool {
	tiles := len(slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !isTile(w) }))
	return 2*tiles <= len(words) && strings.IndexFunc(strings.Join(words, ""), func(r rune) bool { return unicode.IsLetter(r) && r != 'x' && r != 'X' }) >= 0
}

// Read yields the boards in a text, as games.Solver's Read does.
func Read(lines iter.Seq[games.Line]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		r := reader{yield: yield}
		first, blank := true, false
		for line := range lines {
			words := splitWords(line.Text)
			if len(words) == 0 {
				blank = true
				continue
			}
			if !first || !isTitle(words) {
				r.add(row{line.Number, words, blank})
			}
			first, blank = false, false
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
	n := len(next.words)
	if n > board.MaxSide+1 || len(r.grid) == 0 && (n < board.MinSide || n > board.MaxSide) {
		r.flush()
		r.emit([]row{next})
		return
	}
	r.grid = append(r.grid, next)
	if len(r.grid) >= len(r.grid[0].words) {
		r.settle()
	}
}

// settle gives up a grid's first rows. A blank line counts only if the grid
// is bad: then it is where a short one ended and the next began.
func (r *reader) settle() {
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
		r.settle()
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
		return nil, games.LineError{Line: rows[0].line, Fault: fmt.Sprintf("a count of %d makes no square board; one has 9, 16 or 25 places, with the gap", cells)}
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

func (r row) fault(first row) string {
	switch i := slices.IndexFunc(r.words, func(w string) bool { return !isTile(w) }); {
	case i >= 0:
		return fmt.Sprintf("%.20q is not a tile; a tile is a number, and the gap is 0, _, . or x", r.words[i])
	case len(r.words) == 1 && len(r.words[0]) > 9:
		return "digits in a row are ambiguous beyond 3×3; put spaces or commas between the tiles"
	case len(r.words) == 1 && len(r.words[0]) > 3:
		return fmt.Sprintf("%d digits in a row make no square board; 3×3 has 9, with the gap", len(r.words[0]))
	case len(r.words) != len(first.words):
		return fmt.Sprintf("this row has a count of %d, and the grid's first, on line %d, has %d", len(r.words), first.line, len(first.words))
	default:
		return ""
	}
}
