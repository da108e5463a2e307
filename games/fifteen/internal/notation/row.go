package notation

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// row is one line of the input. It holds either one row of a board or a whole board.
type row struct {
	line       int
	words      []string
	afterBlank bool
	// empties are the places among the words where the line has an empty cell.
	empties []int
	// parts has the number of tiles in each row, if the line holds a whole board with separators between its rows.
	parts []int
}

const (
	gapMarks = "_.xX"
	digits   = "0123456789"
)

var (
	rule      = regexp.MustCompile(`^[\s+|:=\-\x{2500}-\x{257f}]*[=\-─━═]\+?[=\-─━═][\s+|:=\-\x{2500}-\x{257f}]*$`)
	bars      = strings.NewReplacer("│", "|", "┃", "|", "║", "|")
	cellBreak = regexp.MustCompile(`[,;|\t]`)
	rowBreak  = regexp.MustCompile(`[/;|\])}]`)
	label     = regexp.MustCompile(`^\s*\d+[.:)]?[\s,;]+`)
	// firstName and lastName match a line's first or last column, if that could be a name. A colon or a space may end the first.
	firstName = regexp.MustCompile(`^\s*("[^"]*"\s*[,;\t ]|[^,;\t:#|]*[,;\t:]|\|[^|]*\||[^\s#]+ )`)
	lastName  = regexp.MustCompile(`([,;\t ]\s*"[^"]*"|[,;\t][^,;\t#]*| [^\s#,;]+)\s*$`)
)

func isTile(word string) bool {
	return strings.Trim(word, digits) == "" || strings.Trim(word, gapMarks) == ""
}

func count(text, of string) (n int) {
	for _, r := range text {
		if strings.ContainsRune(of, r) {
			n++
		}
	}
	return n
}

func fields(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;/|[](){}"'`, r) })
}

// readRow splits a line into tiles. It drops a serial number in front of a whole board, and a name before or after the tiles.
func readRow(line games.Line) row {
	text := withoutNames(line.Number, bars.Replace(line.Text))
	whole := splitRow(line.Number, text)
	if number := label.FindString(text); number != "" && board.SideOf(len(whole.words)) == 0 && len(whole.empties) == 0 {
		rest := splitRow(line.Number, text[len(number):])
		if _, err := parse([]row{rest}); err == nil || !isTile(whole.words[0]) && len(rest.words) > board.MaxSide {
			return rest
		}
	}
	return whole
}

// withoutNames drops a name at either end of a line, if tiles are left. A word is no name if a whole board lacks one tile without it,
// since it is then that tile, mistyped.
func withoutNames(line int, text string) string {
	for _, column := range []*regexp.Regexp{firstName, lastName} {
		name := column.FindString(text)
		if !hasLetters(name) || splitTouching(fields(name)) != nil {
			continue
		}
		rest := column.ReplaceAllString(text, "")
		left := splitRow(line, rest)
		hasGap := slices.ContainsFunc(left.empties, func(at int) bool { return at > 0 && at < len(left.words) })
		if board.SideOf(len(left.words)+1) > 0 && !hasGap {
			continue
		}
		tiles := slices.DeleteFunc(left.words, func(word string) bool { return !isTile(word) })
		// In a row of a grid, a short word or one without a separator is more likely a mistyped tile.
		surelyName := len(strings.Join(fields(name), "")) > 2 && !strings.HasSuffix(name, " ")
		if len(tiles) > board.MaxSide+1 || len(tiles) >= board.MinSide && surelyName {
			text = rest
		}
	}
	return text
}

// hasLetters reports whether a text has a letter that cannot stand for the gap.
func hasLetters(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && r != 'x' && r != 'X' })
}

func splitRow(line int, text string) row {
	r := row{line: line}
	if inside, boxed := strings.CutPrefix(strings.TrimSpace(text), "|"); boxed {
		text = strings.TrimSuffix(inside, "|")
	}
	for _, cell := range cellBreak.Split(text, -1) {
		if strings.Trim(cell, ` "`) == "" {
			r.empties = append(r.empties, len(r.words))
		}
		for _, word := range fields(cell) {
			r.words = append(r.words, cmp.Or(strings.TrimSuffix(word, ".0"), word)) // a data frame saves 7 as 7.0
		}
	}
	for _, part := range rowBreak.Split(text, -1) {
		if n := len(fields(part)); n > 0 {
			r.parts = append(r.parts, n)
		}
	}
	if touching := splitTouching(r.words); touching != nil {
		r = row{line: line, words: touching}
		for _, part := range rowBreak.Split(text, -1) {
			if n := len(strings.Join(fields(part), "")); n > 0 && len(touching) == 16 {
				r.parts = append(r.parts, n)
			}
		}
	}
	return r
}

// splitTouching reads tiles that are one character each and need no spaces between them: digits on 3×3, and hexadecimal digits on 4×4.
// It returns nil if the words are not in that form. A stray letter is kept, so that the error can name it.
func splitTouching(words []string) []string {
	joined := strings.Join(words, "")
	side, tiles := max(board.SideOf(len(joined)), board.MinSide), count(joined, digits+gapMarks)
	even := len(words) == 16 || !slices.ContainsFunc(words, func(w string) bool { return len(w)%side != 0 })
	lettered := strings.IndexFunc(joined, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !isTile(string(r)) }) < 0
	split := strings.Split(joined, "")
	switch {
	case !even || !lettered:
		return nil
	case len(joined) == 3 && tiles == 3, len(joined) == 9 && tiles >= 7:
		return split
	case len(joined) == 16 && tiles >= 7 && count(joined, "abcdefABCDEF") > 0:
		for i, word := range split {
			if n, err := strconv.ParseUint(word, 16, 4); err == nil {
				split[i] = fmt.Sprint(n)
			}
		}
		return split
	default:
		return nil
	}
}

// isTitle reports whether the line is a heading that can be skipped. A board with a typing mistake is not a title, because the mistake
// must be reported.
func (r row) isTitle() bool {
	tiles := 0
	for _, word := range r.words {
		// A word that looks like a board of touching tiles, or that has seven digits or more, is taken for a board.
		if len(word) > 3 && splitTouching([]string{word}) != nil || count(digits, word) >= 7 {
			return false
		}
		if isTile(word) || 4*count(word, digits) >= 3*len(word) && count(word, "-:.") == 0 {
			tiles++
		}
	}
	return 2*tiles <= len(r.words) && hasLetters(strings.Join(r.words, ""))
}

// withGap puts the gap into the empty cell of a row that has one tile fewer than length. If there are several empty cells, those at
// the ends of the row are ignored.
func (r row) withGap(length int) row {
	places := slices.Compact(slices.Clone(r.empties))
	if len(places) > 1 {
		places = slices.DeleteFunc(places, func(at int) bool { return at == 0 || at == len(r.words) })
	}
	if len(r.words) == length-1 && len(places) == 1 {
		r.words, r.parts = slices.Insert(slices.Clone(r.words), places[0], "_"), nil
	}
	return r
}

// isNumber reports whether the row can be a size or a serial number.
func (r row) isNumber() bool {
	text := strings.TrimRight(strings.Join(r.words, ""), ".:")
	return text != "" && strings.Trim(text, digits) == "" && len(text) <= 3 && (len(r.words) == 1 || r.parts == nil)
}

// shapeFault says what is wrong with the lengths of the rows in a line that holds a whole board, or returns "". If a separator sets
// off a single tile, the separators are taken to lie between cells and not between rows.
func (r row) shapeFault() string {
	side := board.SideOf(len(r.words))
	if side == 0 || len(r.parts) < 2 || slices.Min(r.parts) == 1 || slices.Min(r.parts) == side && slices.Max(r.parts) == side {
		return ""
	}
	if slices.Min(r.parts) == slices.Max(r.parts) {
		return fmt.Sprintf("%d rows of %d make no square board", len(r.parts), r.parts[0])
	}
	return fmt.Sprintf("rows of %s tiles make no square board", strings.ReplaceAll(strings.Trim(fmt.Sprint(r.parts), "[]"), " ", ", "))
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
		return r.shapeFault()
	}
}
