// Package indented lets a reader of lines take JSON, whether that is indented or not.
package indented

import (
	"bytes"
	"encoding/json"
	"iter"
	"regexp"
	"strings"

	"github.com/arcade/arcade/games"
)

// longestArray is the most characters that Fold gathers into one line.
const longestArray = 4096

var (
	member = regexp.MustCompile(`^"[^"]*"\s*:\s*(.*)$`)
	// position matches a string that has at least eight digits, and no letter or sign that a name, a date or a time would have. A string
	// that is too long for a date may also have dashes.
	position = regexp.MustCompile(`^"(([\s,/|._xX]*\d){8}[\d\s,/|._xX]*|[\d\s,/|._xX*?-]{40,})",?$`)
	scalar   = regexp.MustCompile(`^(\d+|null|"[^"]?"),?$`)
)

// Fold yields the lines of a text, with each array of single values on one line. Of an object it keeps only those members that may be a
// position, without their names. All other lines are yielded as they are.
func Fold(lines iter.Seq[games.Line]) iter.Seq[games.Line] {
	return func(yield func(games.Line) bool) {
		var array games.Line // the array that has been opened, if its Text is not empty
		for line := range valuesOf(lines) {
			text := strings.TrimSpace(line.Text)
			if array.Text != "" && scalar.MatchString(text) && len(array.Text) < longestArray {
				array.Text += strings.Replace(text, "null", "0", 1)
				continue
			}
			if len(array.Text) > len("[") && !yield(array) {
				return
			}
			if array.Text = ""; text == "[" {
				array = games.Line{Number: line.Number, Text: text}
			} else if !yield(line) {
				return
			}
		}
		if len(array.Text) > len("[") {
			yield(array)
		}
	}
}

// valuesOf drops the names of objects' members, and those members that cannot be a position.
func valuesOf(lines iter.Seq[games.Line]) iter.Seq[games.Line] {
	return func(yield func(games.Line) bool) {
		for line := range lines {
			for text := range strings.Lines(indent(line.Text) + "\n") {
				text = strings.TrimSuffix(text, "\n")
				if parts := memberOf(text); parts != nil && !strings.HasPrefix(parts[1], "[") && !position.MatchString(parts[1]) {
					continue
				} else if parts != nil {
					text = parts[1]
				}
				if !yield(games.Line{Number: line.Number, Text: text}) {
					return
				}
			}
		}
	}
}

func memberOf(text string) []string {
	if !strings.Contains(text, `"`) {
		return nil
	}
	return member.FindStringSubmatch(strings.TrimSpace(text))
}

// indent gives each member a line of its own, if the text is JSON that has objects.
func indent(text string) string {
	var out bytes.Buffer
	if !strings.Contains(text, `":`) || json.Indent(&out, []byte(strings.TrimRight(text, ", ")), "", "") != nil {
		return text
	}
	return out.String()
}
