package games

import (
	"strings"
	"testing"
)

func TestAFigureIsAsLargeAsFits(t *testing.T) {
	for want, c := range map[string]struct {
		size Size
		look Look
	}{
		"▄█    █▀█| █    █▀█|▀▀▀ ▀ ▀▀▀": {Size{9, 3}, Look{}},
		"        |  1.8   |        ":    {Size{8, 3}, Look{}},
		"         |   1.8   |         ": {Size{9, 3}, Look{ASCII: true}},
	} {
		canvas := NewCanvas(make([]Cell, c.size.W*c.size.H), c.size, c.look)
		canvas.Figure("1.8", Plain)
		var rows []string
		for y := range canvas.H {
			var row []rune
			for _, cell := range canvas.Row(y) {
				row = append(row, cell.Rune())
			}
			rows = append(rows, string(row))
		}
		if got := strings.Join(rows, "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
