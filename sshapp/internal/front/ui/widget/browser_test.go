package widget

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

func TestABrowserPaintsOnlyTheRowsInView(t *testing.T) {
	b := Browser{Filters: []Filter{{}}, Buttons: []Button{{Label: "Back"}}}
	b.Scroll(3, 1_000_000)
	b.GoToRow(500)
	b.Scroll(3, 1_000_000)
	p := blankPage(10, 3)
	b.PaintRows(p, p.Canvas, 1, func(line games.Canvas, row int) { Write(line, 2, 0, strconv.Itoa(row), games.Plain) })
	expectLines(t, p, "  499    ▲", "▸ 500", "  501    ▼")
}

func TestArrowsAndEnterReachEveryPartOfABrowser(t *testing.T) {
	var did []string
	note := func(what string) func(int) { return func(n int) { did = append(did, fmt.Sprint(what, n)) } }
	b := Browser{
		Filters: []Filter{{}, Stepper("when", note("turn "))}, Open: note("open "), Sideways: note("sideways "),
		Buttons: []Button{{"One", func() { note("button ")(1) }}, {"Two", func() { note("button ")(2) }}},
	}
	b.Scroll(2, 3)
	for _, key := range []rune{
		term.Right, term.Enter, term.Down, term.Left, term.Enter, term.Down, term.Down, term.Enter, term.Left, term.Down, term.Down, term.Enter,
		term.Up,
	} {
		b.Handle(press(key))
		b.Scroll(2, 3)
	}
	b.Scroll(2, 2) // the last row has gone
	b.Handle(press(term.Enter))
	b.Scroll(2, 0)
	b.Handle(press(term.Enter))
	if got, want := strings.Join(did, ", "), "button 2, turn -1, turn 1, open 1, sideways -1, button 1, open 1, button 1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAClickOnATabTurnsItsFilterThatFar(t *testing.T) {
	var turned int
	b := Browser{Filters: []Filter{{Labels: []string{"day", "week", "month"}, At: 2, Turn: func(step int) { turned = step }}}}
	p := blankPage(18, 2)
	b.PaintFilters(p, p.Canvas, 0)
	b.PaintFilters(p, p.Sub(0, 1, games.Size{W: 17, H: 1}), 0)
	expectLines(t, p, " day  week [month]", "‹ month ›")
	target, _ := p.TargetAt(term.Click{X: 2})
	if b.Handle(Pick{Line: target.Line}); turned != -2 {
		t.Errorf("a click on the first tab turned the filter by %d", turned)
	}
}
