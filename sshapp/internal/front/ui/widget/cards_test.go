package widget

import (
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

func TestCardsFillAGridRowByRow(t *testing.T) {
	fill := func(c games.Canvas) {
		for y := range c.H {
			c.Repeat(0, y, c.W, '#', games.Plain)
		}
	}
	p := blankPage(18, 6)
	p.Cards(p.Canvas, 2, 2, []Card{
		{Title: "A", Framed: true, Key: 'a', Paint: fill}, {Title: "B", Paint: fill},
		{Title: "C", Paint: fill}, {Framed: true, Paint: fill},
		{Title: "E", Paint: func(games.Canvas) { t.Error("a card that does not fit was painted") }},
	})
	expectLines(t, p,
		"╭─ A ───╮### B ###",
		"│ ##### │#########",
		"╰───────╯#########",
		"### C ###╭───────╮",
		"#########│ ##### │",
		"#########╰───────╯")
	expectTarget(t, p, 8, 2, NoLine, 'a')
	if _, hit := p.TargetAt(term.Click{X: 9, Y: 2}); hit {
		t.Error("a card without a key can be clicked")
	}
}
