package widget

import (
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

func blankPage(width, height int) *Page {
	return new(NewPage(games.NewCanvas(make([]games.Cell, width*height), games.Size{W: width, H: height}, games.Look{})))
}

// expectLines compares a page's text with the wanted lines, ignoring spaces at the end of each.
func expectLines(t *testing.T, p *Page, want ...string) {
	t.Helper()
	var lines []string
	for y := range p.H {
		var line strings.Builder
		for _, cell := range p.Row(y) {
			line.WriteRune(max(' ', cell.Rune()))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	if got := strings.Join(lines, "\n"); got != strings.Join(want, "\n") {
		t.Errorf("got\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

// expectTarget checks which line a click chooses, and which key it presses.
func expectTarget(t *testing.T, p *Page, x, y, line int, key rune) {
	t.Helper()
	if got, hit := p.TargetAt(term.Click{X: x, Y: y}); !hit || got.Line != line || got.Key != key {
		t.Errorf("a click at %d,%d hits %+v (%t), want line %d and key %d", x, y, got, hit, line, key)
	}
}

func press(code rune) term.Event { return term.Key{Code: code} }
