package widget

import (
	"fmt"
	"slices"
	"testing"

	"github.com/arcade/arcade/sshapp/internal/base/term"
)

func TestAListOpensAndTurnsTheChosenLine(t *testing.T) {
	var done []string
	var list List
	list.Set([]Line{
		Opens("Play", "", func() { done = append(done, "play") }),
		{Item: Item{Rule: true}},
		Turns("Size", "3", func(step int) { done = append(done, fmt.Sprint("size ", step)) }),
	}, 3)
	var unused []rune
	for _, code := range []rune{term.Enter, term.Left, term.Down, term.Left, term.Enter, 'x', term.Up, ' '} {
		if !list.Handle(press(code)) {
			unused = append(unused, code)
		}
	}
	if want := []string{"play", "size -1", "size 1", "play"}; !slices.Equal(done, want) {
		t.Errorf("did %q, want %q", done, want)
	}
	if want := []rune{term.Left, 'x'}; !slices.Equal(unused, want) {
		t.Errorf("had no use for %v, want %v", unused, want)
	}
}

func TestAListScrollsToItsCursorAndKeepsItWhenLinesGo(t *testing.T) {
	var lines []Line
	for _, label := range []string{"a", "b", "c", "d", "e"} {
		lines = append(lines, Opens(label, "", nil))
	}
	var list List
	list.Set(lines, 2)
	list.Handle(Pick{Line: 3})
	list.Set(lines, 2)
	p := blankPage(8, 2)
	list.Paint(p, p.Canvas)
	expectLines(t, p, "  c    ▲", "▸ d    ▼")
	expectTarget(t, p, 2, 0, 2, term.Enter)

	list.Set(lines[:2], 2)
	if list.Chosen().Label != "b" || list.First != 0 {
		t.Errorf("the cursor of the shortened list is %+v", list.Cursor)
	}
}
