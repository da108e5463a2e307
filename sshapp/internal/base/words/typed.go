package words

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote makes what someone typed safe to show or log, and keeps it short.
func Quote(typed string) string { return fmt.Sprintf("%.60q", typed) }

// Printable drops what could steer a terminal, and turns line breaks into spaces.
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
