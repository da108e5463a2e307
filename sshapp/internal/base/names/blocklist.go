package names

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
)

// Blocklist holds words that no new name may contain. A nil one is empty.
type Blocklist struct{ shapes, warnings []string }

// ParseBlocklist reads words, one or more on a line, or names the first bad line.
func ParseBlocklist(content []byte) (*Blocklist, error) {
	lines, err := keyfile.Lines(content)
	if err != nil {
		return nil, err
	}
	list, column, rows := new(Blocklist), -1, 0
	for i, line := range lines {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, fmt.Errorf("line %d: this is not UTF-8 text; save the file as UTF-8", i+1)
		}
		line, _, _ = strings.Cut(line, "#")
		fields := separator.Split(line, -1)
		if heading := slices.IndexFunc(fields, wordHeading.MatchString); heading >= 0 && len(fields) > 1 && list.shapes == nil && column < 0 {
			column = heading
			list.warn(i, "reads as a table's headings, so only the column %q counts", strings.TrimSpace(fields[column]))
			continue
		}
		if column < 0 && len(fields) > 1 && strings.TrimSpace(fields[1]) != "" {
			rows++
			if rows == 2 {
				list.warn(i, "has several fields, and all are blocked; if this is a table, head the column of words %q", "word")
			}
		}
		for at, word := range fields {
			if column < 0 || at == column || len(fields) == 1 {
				list.add(i, word, len(fields) > 1)
			}
		}
	}
	return list, nil
}

var (
	separator   = regexp.MustCompile(`[,;\t]`)
	wordHeading = regexp.MustCompile(`(?i)^[ "]*(word|term|text)s?[ "]*$`)
)

func (b *Blocklist) add(line int, word string, inRow bool) {
	switch found := shapes(word); {
	case found == nil:
		return
	case inRow && !strings.ContainsFunc(word, unicode.IsLetter):
		b.warn(line, "has the number %.20q beside a word, which is left out", word)
		return
	case len(found[0]) < 3:
		b.warn(line, "has %q, which is so short that it blocks many names", word)
	}
	b.shapes = append(b.shapes, shapes(word)...)
}

// mostWarnings keeps a long list from filling the log.
const mostWarnings = 5

func (b *Blocklist) warn(line int, format, word string) {
	if len(b.warnings) < mostWarnings {
		b.warnings = append(b.warnings, fmt.Sprintf("line %d "+format, line+1, word))
	}
}

// Warnings are for the operator.
func (b *Blocklist) Warnings() []string {
	if b == nil {
		return nil
	}
	return b.warnings
}

// Check does not say which word a name has in it, or the list could be read out.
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

// shapes are looser than claims: they also drop accents and punctuation, and read digits as letters.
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
