// Package typed reads words and flag values as people type them, on the host's command line and over SSH. It suggests what a misspelt word
// meant, and accepts values such as "yes" and "7d".
package typed

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/pflag"
)

// Nearest returns the choice that was most likely meant, or "" if none is close.
func Nearest(typed string, choices []string) (nearest string) {
	typed = strings.ToLower(typed)
	least := 2*max(1, min(3, (len(typed)+1)/3)) + 2 // the score to beat; an edit scores 2, so that half an edit can be taken off
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		edits := 2 * levenshtein.ComputeDistance(typed, lower)
		if len(typed) == 4 && lower != "" && lower[0] == typed[0] { // a four-letter word may have two mistakes if its first letter is right
			edits--
		}
		if strings.HasPrefix(lower, typed) || slices.Equal(lettersOf(lower), lettersOf(typed)) {
			edits = min(edits, 2)
		}
		if edits < least {
			nearest, least = choice, edits
		}
	}
	return nearest
}

func lettersOf(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }

// DidYouMean returns a question that suggests a choice, with a space in front, for the end of an error message. It returns "" if choice is
// empty.
func DidYouMean(choice string) string {
	if choice == "" {
		return ""
	}
	return fmt.Sprintf(" did you mean %q?", choice)
}

// ErrMonthsOrMinutes is the error for a duration such as 1M, whose unit is ambiguous.
var ErrMonthsOrMinutes = errors.New("a capital M could mean months or minutes; write 30d for a month, or 1m for a minute")

// Duration parses a duration as time.ParseDuration does, but also accepts days ("7d"), weeks ("2w") and capital letters.
func Duration(text string) (time.Duration, error) {
	if capitalM.MatchString(text) {
		return 0, ErrMonthsOrMinutes
	}
	found := longUnit.FindStringSubmatch(strings.ToLower(text))
	if found == nil {
		return time.ParseDuration(strings.ToLower(text))
	}
	n, _ := strconv.ParseFloat(found[1], 64) // the pattern allows only numbers
	return time.ParseDuration(fmt.Sprintf("%fh%s", n*map[string]float64{"d": 24, "w": 7 * 24}[found[2]], found[3]))
}

var (
	longUnit     = regexp.MustCompile(`^(\d+(?:\.\d+)?)([dw])(.*)$`)
	capitalM     = regexp.MustCompile(`^[^hH]*M($|[^sS])`) // an M after hours can only mean minutes, so that is allowed
	leadingZeros = regexp.MustCompile(`^0+(\d)`)
)

// Forgive makes the flags of a set accept more forms: yes, no, on and off for a bool, days and weeks for a duration, and leading zeros in
// an int, which would otherwise mean octal.
func Forgive(flags *pflag.FlagSet) {
	flags.VisitAll(func(f *pflag.Flag) {
		if slices.Contains([]string{"bool", "int", "duration"}, f.Value.Type()) {
			f.Value = forgiving{f.Value}
		}
	})
}

type forgiving struct{ pflag.Value }

func (v forgiving) Set(text string) error {
	text, wanted := strings.TrimSpace(text), "a whole number"
	switch v.Type() {
	case "bool":
		wanted = "yes or no"
		text = cmp.Or(map[string]string{"yes": "1", "on": "1", "no": "0", "off": "0"}[strings.ToLower(text)], text)
	case "duration":
		wanted = "a duration such as 90s, 15m, 12h or 7d"
		if d, err := Duration(text); err == nil {
			text = d.String()
		} else if errors.Is(err, ErrMonthsOrMinutes) {
			return err
		}
	default:
		text = leadingZeros.ReplaceAllString(text, "$1")
	}
	if v.Value.Set(text) != nil {
		return errors.New("it takes " + wanted)
	}
	return nil
}

// IsDashedWord reports whether err is pflag's error for a word with a single dash, such as -hugo. Since pflag reads such a word as several
// short flags, it may have taken the h for a request for help.
func IsDashedWord(err error) bool {
	var unknown *pflag.NotExistError
	return errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() != ""
}
