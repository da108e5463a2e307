package command

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// grid is rows of cells. It is written with its columns lined up by the width that they take on a terminal.
type grid [][]string

func (g *grid) add(cells ...string) { *g = append(*g, cells) }

// speech marks a writer as output for a screen reader. The functions say and grid.write then send it plain sentences.
type speech struct{ io.Writer }

func (g grid) speak(w io.Writer) error {
	var text strings.Builder
	for _, cells := range g {
		text.WriteString(strings.Join(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }), ", ") + "\n")
	}
	return say(w, text.String())
}

func (g grid) write(w io.Writer) error {
	if _, spoken := w.(speech); spoken {
		return g.speak(w)
	}
	var widths []int
	for _, cells := range g {
		for i, cell := range cells {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], term.TextWidth(cell))
		}
	}
	var text strings.Builder
	for _, cells := range g {
		var line strings.Builder
		for i, cell := range cells {
			line.WriteString(term.Isolate(cell) + strings.Repeat(" ", widths[i]-term.TextWidth(cell)+2))
		}
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func writeJSON[Document any](w io.Writer, d Document) error { return json.NewEncoder(w).Encode(d) }

func say(w io.Writer, text string) error {
	text += "\n"
	if _, spoken := w.(speech); spoken {
		text = words.Spoken(text)
	}
	_, err := io.WriteString(w, text)
	return err
}
