package command

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// grid lines up columns by the width that they take on a terminal.
type grid [][]string

func (g *grid) add(cells ...string) { *g = append(*g, cells) }

func (g grid) write(w io.Writer) error {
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
	_, err := fmt.Fprintln(w, text)
	return err
}
