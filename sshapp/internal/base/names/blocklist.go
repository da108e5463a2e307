package names

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
)

// Blocklist holds words that no new name may contain. A nil one is empty.
type Blocklist struct{ shapes []string }

// ParseBlocklist reads words, one or more on a line, or names the first bad line.
func ParseBlocklist(content []byte) (*Blocklist, error) {
	lines, err := keyfile.Lines(content)
	if err != nil {
		return nil, err
	}
	list := new(Blocklist)
	for i, line := range lines {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return nil, fmt.Errorf("line %d: this is not UTF-8 text; save the file as UTF-8", i+1)
		}
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(",;\t", r) }) {
			list.shapes = append(list.shapes, shapes(word)...)
		}
	}
	return list, nil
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
