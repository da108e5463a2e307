package words

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote puts what someone typed in quotes, escaped and cut to 60 characters, so that it is safe to show or log.
func Quote(typed string) string { return fmt.Sprintf("%.60q", typed) }

// Printable removes the characters that could control a terminal, and turns all white space into plain spaces.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		if !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, text)
}
