package names

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Blocklist holds words that no new name may contain. A nil one is empty.
type Blocklist struct{ shapes, warnings []string }

// ParseBlocklist parses a list of words, or a table with a column of words. An error names a line that is invalid or ambiguous.
func ParseBlocklist(content []byte) (*Blocklist, error) {
	list := new(Blocklist)
	entries, err := readEntries(content, list.warn)
	if err != nil {
		return nil, err
	}
	for _, e := range withoutNumbering(entries) {
		if remark.MatchString(e.text) {
			return nil, fmt.Errorf("line %d: %.40q seems to be more than a word; put each word on a line of its own, and # before a remark",
				e.line, e.text)
		}
		list.add(e)
	}
	return list, nil
}

func (b *Blocklist) add(e entry) {
	found := shapes(e.text)
	switch {
	case found == nil:
		return
	case e.inRow && !strings.ContainsFunc(e.text, unicode.IsLetter):
		b.warn(e.line, "has the number %.20q beside a word, which is left out", e.text)
		return
	case len(found[0]) < 3:
		b.warn(e.line, "has %q, which is so short that it blocks many names", e.text)
	case strings.Contains(e.text, " "):
		b.warn(e.line, "has %.40q, which blocks only the names that have all of it; if those are separate words, put commas between them", e.text)
	}
	b.shapes = append(b.shapes, found...)
}

// maxWarnings keeps a long list from filling the log.
const maxWarnings = 5

func (b *Blocklist) warn(line int, format, word string) {
	if len(b.warnings) < maxWarnings {
		b.warnings = append(b.warnings, fmt.Sprintf("line %d "+format, line, word))
	}
}

// Warnings describes the first few lines that were accepted but may not do what the operator meant.
func (b *Blocklist) Warnings() []string {
	if b == nil {
		return nil
	}
	return b.warnings
}

// Check returns an error if a name contains a blocked word. The error does not say which word, so that players cannot discover the list.
func (b *Blocklist) Check(name string) error {
	if b == nil {
		return nil
	}
	for _, shape := range shapes(name) {
		if slices.ContainsFunc(b.shapes, func(word string) bool { return strings.Contains(shape, word) }) {
			return errors.New("the operator does not allow that name; try another")
		}
	}
	return nil
}

var digitsAsLetters = strings.NewReplacer("i", "l", "1", "l", "0", "o", "3", "e", "4", "a", "5", "s", "7", "t")

// shapes returns the forms in which names and blocked words are compared. They match more loosely than Claims: accents and punctuation
// are dropped, and digits are read as the letters that they resemble.
func shapes(text string) (all []string) {
	for _, claim := range Claims(text) {
		shape := digitsAsLetters.Replace(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return r
			}
			return -1
		}, norm.NFD.String(claim)))
		if shape != "" {
			all = append(all, shape)
		}
	}
	return all
}
