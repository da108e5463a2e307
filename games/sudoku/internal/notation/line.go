package notation

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// line is one line of the input, taken apart.
type line struct {
	groups []string // the words that are made of cells only
	words  []string // all other words
	label  string   // the first field of a spreadsheet's row, if that field is no cell
	empty  bool     // the line is a spreadsheet's row, and has nothing in it but perhaps a label
}

func isCell(r rune) bool { return r >= '0' && r <= '9' || strings.ContainsRune(".·_xX*?-", r) }

func isSeparator(r rune) bool {
	return (r < '.' || r > '9') && (unicode.IsSpace(r) || strings.ContainsRune(`,;|!+=[]({}"'`, r) || r >= '─' && r <= '╿') || r == '/'
}

var (
	rule     = regexp.MustCompile(`^[\s+|!:=*.'\-\x{2500}-\x{257f}]*([=\-─━═]{2}|[+|][=\-─━═][+|])[\s+|!:=*.'\-\x{2500}-\x{257f}]*$`)
	date     = regexp.MustCompile(`(^|[\s,;"])(\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}|\d\d\.\d\d\.\d{4})($|[\s,;"])`)
	barsOnly = strings.NewReplacer("│", "|", "┃", "|", "║", "|")
)

// split takes a line apart. A ruled line has no parts, and ruled reports that.
func split(text string) (l line, ruled bool) {
	if len(text) == grid.Size && cellsOnly(text) && strings.Trim(text, "-") != "" {
		return line{groups: []string{text}}, false
	}
	if row, is := tableRow(text); is {
		return row, false
	}
	if strings.TrimSpace(text) != strings.Repeat("-", grid.Side) && !strings.ContainsAny(text, "0123456789") && rule.MatchString(text) {
		return line{}, true
	}
	if strings.Contains(text, "20") || strings.Contains(text, "19") { // looking for a date in every line would be slow
		text = date.ReplaceAllString(text, " date ")
	}
	for _, field := range strings.FieldsFunc(text, isSeparator) {
		for word := range strings.SplitAfterSeq(field, ":") { // a label may touch its puzzle
			if cellsOnly(word) {
				l.groups = append(l.groups, strings.ReplaceAll(word, "·", "."))
			} else if word != "" {
				l.words = append(l.words, word)
			}
		}
	}
	return l, false
}

func cellsOnly(word string) bool { return word != "" && strings.TrimFunc(word, isCell) == "" }

// tableRow takes apart a spreadsheet's row or a boxed one, in which a blank may be an empty field. It reports whether the line is such a
// row.
func tableRow(text string) (line, bool) {
	for _, separator := range []string{",", ";", "\t", "|"} {
		row := text
		if separator == "|" {
			row = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(barsOnly.Replace(text)), "|"), "|")
		}
		if strings.Count(row, separator) < grid.Side-1 {
			continue
		}
		cells, label := strings.Split(row, separator), ""
		_, rest, _ := strings.Cut(row, separator)
		for i, cell := range cells {
			cell = strings.Trim(cell, ` "'`)
			if len(cell) == len("7.0") { // a data frame saves 7 as 7.0
				cell = strings.TrimSuffix(cell, ".0")
			}
			cells[i] = cmp.Or(cell, "0")
		}
		notACell := func(cell string) bool { return len(cell) != 1 || !cellsOnly(cell) }
		if notACell(cells[0]) {
			label, cells = cells[0], cells[1:]
		} else {
			rest = row
		}
		for len(cells)%grid.Side != 0 && strings.HasSuffix(row, separator) { // a row may end with empty fields
			cells, row = cells[:len(cells)-1], strings.TrimSuffix(row, separator)
		}
		if len(cells) > 0 && len(cells)%grid.Side == 0 && !slices.ContainsFunc(cells, notACell) {
			return line{groups: cells, label: label, empty: separator != "|" && strings.Trim(rest, separator+` "`) == ""}, true
		}
	}
	return line{}, false
}

// counter matches the part of a label that changes from row to row: a number, a Roman numeral or a lone letter.
var counter = regexp.MustCompile(`\d+|\b([IVX]+|[A-Ia-i])\b`)

// labelledAlike reports whether two rows have labels of one series, such as "Row 1" and "Row 2".
func (l line) labelledAlike(other line) bool {
	return counter.ReplaceAllString(l.label, "#") == counter.ReplaceAllString(other.label, "#")
}

// puzzles returns the whole grids that a line holds.
func (l line) puzzles() (whole []string) {
	for _, group := range l.groups {
		if len(group) == grid.Size {
			whole = append(whole, group)
		}
	}
	if whole != nil || len(l.groups) == 0 {
		return whole
	}
	cells := strings.Join(l.groups, "")
	// A serial number shows by being unlike the groups of cells that follow it.
	if rest := l.groups[1:]; len(rest) > 1 && len(l.groups[0]) != len(rest[0]) && len(cells)%grid.Size != 0 &&
		!slices.ContainsFunc(rest, func(group string) bool { return len(group) != len(rest[0]) }) {
		cells = strings.Join(rest, "")
	}
	for ; len(cells) > 0 && len(cells)%grid.Size == 0; cells = cells[grid.Size:] {
		whole = append(whole, cells[:grid.Size])
	}
	return whole
}

// row returns the nine cells of a line that is the nth row of a grid, counted from 1. numbered says that the line starts with n as a label.
// A second grid may stand beside the first if it is a solution. If the line is no row, cells has all that look like cells.
func (l line) row(n int) (cells string, numbered bool) {
	cells = strings.Join(l.groups, "")
	if len(l.groups) > 1 && strings.TrimSuffix(l.groups[0], ".") == fmt.Sprint(n) && (len(cells)-len(l.groups[0]))%grid.Side == 0 {
		cells, numbered = cells[len(l.groups[0]):], true
	}
	if len(cells) == 2*grid.Side && completes(toDigits(cells[grid.Side:]), toDigits(cells[:grid.Side])) {
		cells = cells[:grid.Side]
	}
	return cells, numbered
}

// garbled returns a word that would be part of a puzzle but for a stray character or two, and the first of those.
func (l line) garbled() (stray rune, found bool) {
	for _, word := range l.words {
		others := []rune(strings.Map(func(r rune) rune {
			if isCell(r) {
				return -1
			}
			return r
		}, word))
		if len(others) > 0 && len(word) >= 8*len(others) && !strings.HasSuffix(word, ":") {
			return others[0], true
		}
	}
	cells := len(strings.Join(l.groups, ""))
	if len(l.words) > 0 && len(l.words) <= 2 && cells >= grid.Side-2 && len([]rune(l.words[0])) <= 3 {
		word := strings.TrimFunc(l.words[len(l.words)-1], isCell)
		return []rune(word + " ")[0], word != ""
	}
	return 0, false
}

func toDigits(cells string) []byte {
	digits := make([]byte, len(cells))
	for i, cell := range []byte(cells) {
		if cell >= '1' && cell <= '9' {
			digits[i] = cell - '0'
		}
	}
	return digits
}

// completes reports whether solution has no blank, and has each of the puzzle's clues.
func completes(solution, puzzle []byte) bool {
	return slices.EqualFunc(solution, puzzle, func(digit, clue byte) bool { return digit != 0 && (clue == 0 || clue == digit) })
}
