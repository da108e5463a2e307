package names

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
)

// entry is a word as it stands in the operator's file.
type entry struct {
	text  string
	line  int  // from 1
	inRow bool // its line has other fields too
}

// warner reports a line that may not do what the operator meant. The format has one verb, for the word.
type warner func(line int, format, word string)

var (
	separator = regexp.MustCompile(`[,;\t]`)
	// separatorHint is a first line that tells Excel how the file is divided.
	separatorHint = regexp.MustCompile(`(?i)^"?sep=.?"?[,;\t]*$`)
	// comment starts with a #, unless that is the heading of a column of numbers.
	comment       = regexp.MustCompile(`^\s*#($|[^,;\t|])`)
	surelyHeading = regexp.MustCompile(`(?i)^\W*words?\W*$`)
	totalRow      = regexp.MustCompile(`(?i)^(grand )?totals?\W*$`)
	maybeHeading  = regexp.MustCompile(`(?i)^\W*((blocked|banned|bad|forbidden)[ _-]?)?(word|term|text|name)s?\W*$`)
)

// titleLines is how many lines with text may stand above a heading that could also be a word to block, such as "text".
const titleLines = 4

// readEntries returns the words under a file's heading, or all its words if it has none.
func readEntries(content []byte, warn warner) ([]entry, error) {
	lines, err := cleanLines(content)
	if err != nil {
		return nil, err
	}
	h, err := findHeading(lines)
	switch {
	case err != nil:
		return nil, err
	case h == nil:
		return readList(lines, warn), nil
	}
	return h.readColumn(lines, warn)
}

// findHeading returns the heading of the file's column of words, or nil if there is none. It refuses a heading that has other text above
// it, because that text may be either a title or words to block.
func findHeading(lines []string) (found *heading, err error) {
	var above []int // the lines with text that are no headings
	for i, line := range lines {
		if shapes(line) == nil {
			continue
		}
		h := headingOf(line, i+1)
		sure := h != nil && surelyHeading.MatchString(h.text)
		// A row of a table, or a line far down a list, may well have a word such as "text" in it.
		inTable := found != nil && found.separator != 0
		switch {
		case h == nil || !sure && (inTable || len(above) > titleLines):
			above = append(above, i+1)
		case above == nil && sure && h.separator != 0:
			return h, nil
		case above == nil: // A title such as "Blocked names" reads as a heading too, so the last of several counts.
			found = h
		case found == nil || h.separator != 0 || !strings.EqualFold(h.text, found.text):
			return nil, fmt.Errorf("line %d: %q reads as a heading, so it is unclear whether line %d is a title or a word to block; "+
				"put # before each line of a title, or to block a word that reads as a heading, put a dot in it, as in w.ord", h.line, h.text, above[0])
		}
	}
	return found, nil
}

// cleanLines returns a file's lines, with those that are no part of the list left empty.
func cleanLines(content []byte) ([]string, error) {
	lines, err := keyfile.Lines(content)
	for i, line := range lines {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, fmt.Errorf("line %d: this is not UTF-8 text; save the file as UTF-8", i+1)
		}
		lines[i] = norm.NFKC.String(strings.ReplaceAll(line, "\ufeff", ""))
		if comment.MatchString(lines[i]) || separatorHint.MatchString(strings.TrimSpace(lines[i])) || strings.HasPrefix(lines[i], "```") {
			lines[i] = ""
		}
	}
	return lines, err
}

func withoutComment(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return strings.TrimSpace(text)
}

// readList takes every field of every line for a word.
func readList(lines []string, warn warner) (entries []entry) {
	rows := 0
	for i, line := range lines {
		fields := slices.DeleteFunc(separator.Split(withoutComment(line), -1), func(field string) bool { return shapes(field) == nil })
		if len(fields) > 1 {
			if rows++; rows == 2 {
				warn(i+1, "has several fields, and all are blocked; if this is a table, head the column of words %q", "word")
			}
		}
		for _, field := range fields {
			entries = append(entries, entry{strings.TrimSpace(field), i + 1, len(fields) > 1})
		}
	}
	return entries
}

// heading is the cell that stands above the words.
type heading struct {
	text         string
	line, column int
	separator    rune // 0 if the heading is alone on its line
}

// headingOf returns the heading of a column of words that a line contains, or nil.
func headingOf(text string, line int) *heading {
	if alone := withoutComment(text); maybeHeading.MatchString(alone) && !strings.ContainsAny(alone, ",;\t|") {
		return &heading{text: alone, line: line}
	}
	for _, pattern := range []*regexp.Regexp{surelyHeading, maybeHeading} {
		for _, divider := range ",;\t|" {
			cells, _ := newTable(text, divider).Read() // a line that cannot be read has no cells
			column := slices.IndexFunc(cells, func(cell string) bool { return pattern.MatchString(withoutComment(cell)) })
			if column >= 0 && len(cells) > 1 {
				return &heading{text: withoutComment(cells[column]), line: line, column: column, separator: divider}
			}
		}
	}
	return nil
}

func newTable(text string, divider rune) *csv.Reader {
	table := csv.NewReader(strings.NewReader(text))
	table.Comma, table.FieldsPerRecord, table.TrimLeadingSpace = divider, -1, divider != '\t'
	return table
}

// readColumn returns the words below the heading. It leaves out the heading where that is repeated, as in files that were joined.
func (h heading) readColumn(lines []string, warn warner) (entries []entry, err error) {
	warn(h.line, "reads as a table's headings, so only the column %q counts", h.text)
	clear(lines[:h.line])
	if h.separator == 0 {
		entries = readList(lines, warn)
	} else {
		entries, err = h.readTable(strings.Join(lines, "\n"))
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return strings.EqualFold(e.text, h.text) }), err
}

func (h heading) readTable(text string) (entries []entry, err error) {
	table := newTable(text, h.separator)
	for {
		cells, err := table.Read()
		var bad *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			return entries, nil
		case errors.As(err, &bad):
			return nil, fmt.Errorf("line %d: a quotation mark is out of place in this row of the table; take it out", bad.StartLine)
		}
		line, _ := table.FieldPos(0)
		switch {
		case len(cells) == 1 && separator.MatchString(withoutComment(cells[0])):
			return nil, fmt.Errorf("line %d: this row is not divided by %q, as the headings in line %d are", line, h.separator, h.line)
		case len(cells) > 1 && h.column == 0 && totalRow.MatchString(cells[0]):
			return nil, fmt.Errorf("line %d: this reads as a row of totals; take it out, or to block that word put it on a line by itself", line)
		case len(cells) == 1: // A word has been added to the table by itself.
			entries = append(entries, entry{text: withoutComment(cells[0]), line: line})
		case h.column < len(cells):
			entries = append(entries, entry{text: withoutComment(cells[h.column]), line: line})
		}
	}
}

var (
	// listMark is the number or the bullet of an item in a list, as in "1. villain", "(2) rogue" and "- knave".
	listMark = regexp.MustCompile(`^"?(\(?\d+([.):]|\s-)\s*|([a-z][.)]|[-*+•–])\s+)(\pL.*|\S.*\pL.*)`)
	// bareNumber matches a leading number without punctuation, which may number a list or may start a phrase.
	bareNumber = regexp.MustCompile(`^\d+\s+(\S.*)`)
	// remark matches a word with a remark or markup beside it. Taken as a single word, such an entry would block nothing.
	remark = regexp.MustCompile(`\pL.*(\s[-–—]+\s|\s//|[:=|]\s|\s[(\[=]|\s\s).*[\pL\d]|</?\w+>|\x1b`)
)

// withoutNumbering strips list numbers and bullets from the entries. It strips a number without punctuation only if every entry has one.
func withoutNumbering(entries []entry) []entry {
	numbered := !slices.ContainsFunc(entries, func(e entry) bool { return !bareNumber.MatchString(e.text) })
	for i, e := range entries {
		if item := listMark.FindStringSubmatch(e.text); item != nil {
			entries[i].text = item[len(item)-1]
		} else if numbered {
			entries[i].text = bareNumber.FindStringSubmatch(e.text)[1]
		}
	}
	return entries
}
