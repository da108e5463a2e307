package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/arcade/arcade/games"
)

const (
	maxLine = 4096
	// maxSkippedLine is the length in bytes at which readLines stops skipping a long line and gives up, since the line may never end.
	maxSkippedLine = 16 << 20
)

// invisibles removes the invisible characters, and straightens the curly quotes, that editors and copying leave in a text.
var invisibles = strings.NewReplacer("\ufeff", "", "\u200b", "", "\x1a", "", "“", `"`, "”", `"`)

// spreadsheetError matches values such as #REF! and #N/A. They look like comments, but stand where a number should be.
var spreadsheetError = regexp.MustCompile(`^#([A-Z/0]+[!?]|N/A)`)

func withoutComment(line string) string {
	i := strings.IndexByte(line, '#')
	switch {
	case strings.HasPrefix(line, "```"):
		return ""
	case i < 0 || spreadsheetError.MatchString(line[i:]):
		return line
	default:
		return line[:i]
	}
}

// readLines yields the lines of a text without their comments, in any common encoding and with any line ending. It skips a line that is
// longer than maxLine, and calls fault as soon as the line passes that length. It also calls fault if reading fails.
func readLines(r io.Reader, fault func(error)) iter.Seq[games.Line] {
	return func(yield func(games.Line) bool) {
		in := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		var line []byte
		number, length, previous := 1, 0, byte(0)
		for {
			b, err := in.ReadByte()
			switch {
			case err != nil && !errors.Is(err, io.EOF):
				fault(fmt.Errorf("cannot read the input: %w", err))
				return
			case b == '\n' && previous == '\r':
			case err != nil || b == '\n' || b == '\r':
				text := withoutComment(invisibles.Replace(norm.NFKC.String(string(line))))
				if length <= maxLine && !yield(games.Line{Number: number, Text: text}) || err != nil {
					return
				}
				line, number, length = line[:0], number+1, 0
			case length == maxSkippedLine:
				return
			default:
				length++
				if length <= maxLine {
					line = append(line, b)
				} else if length == maxLine+1 {
					fault(games.LineError{Line: number, Fault: "the line is longer than 4 KiB, so it is no position"})
				}
			}
			previous = b
		}
	}
}
