package words

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the choice that takes the fewest edits to reach.
func Nearest(typed string, choices []string) (nearest string) {
	typed = strings.ToLower(typed)
	least := -1
	for _, choice := range choices {
		edits := 2 * levenshtein.ComputeDistance(typed, choice)
		if strings.HasPrefix(choice, typed) {
			edits = min(edits, 3)
		}
		if least < 0 || edits < least {
			nearest, least = choice, edits
		}
	}
	return nearest
}

// DidYouMean asks about the nearest choice, after a space, if that is close. Otherwise it returns "".
func DidYouMean(typed string, choices []string) string {
	nearest := Nearest(typed, choices)
	typed = strings.ToLower(typed)
	if !strings.HasPrefix(nearest, typed) && levenshtein.ComputeDistance(typed, nearest) > max(2, len(nearest)/3) {
		return ""
	}
	return fmt.Sprintf(" did you mean %q?", nearest)
}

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
