package widget

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/term"
)

// Hint names a key and says what the key does. Footers and help leave out a hint whose Key is "".
type Hint struct{ Key, Does string }

// Key returns a hint.
func Key(key, does string) Hint { return Hint{key, does} }

// When returns the hint if it applies, and otherwise an empty hint.
func (h Hint) When(applies bool) Hint {
	if applies {
		return h
	}
	return Hint{}
}

// Code returns the key that a hint names, or 0 if it names several.
func (h Hint) Code() rune {
	switch h.Key {
	case "Enter":
		return term.Enter
	case "Space":
		return ' '
	case "Esc":
		return term.Escape
	case "Tab":
		return term.Tab
	case "↓", "Down":
		return term.Down
	case "↑":
		return term.Up
	}
	if len(h.Key) == 1 {
		return rune(h.Key[0])
	}
	return 0
}

func (h Hint) width() int {
	if h.Key == "" {
		return 0
	}
	return term.TextWidth(h.Key) + 1 + term.TextWidth(h.Does) + hintGap
}

const hintGap = 2

var (
	// HelpHint is in every footer.
	HelpHint = Hint{"?", "help"}
	// BackHint is in nearly every footer.
	BackHint  = Hint{"q", "back"}
	usualExit = []Hint{HelpHint, BackHint}
)

// Footer draws the note, and as many of the hints as fit, so put the most useful first. The hints for help and for going back are always
// drawn. In the narrow layout, a note covers the hints.
func (p *Page) Footer(hints ...Hint) { p.FooterWith(usualExit, hints...) }

// FooterWith is like Footer, but the hints that are always drawn are those in last.
func (p *Page) FooterWith(last []Hint, hints ...Hint) {
	room := p.W + hintGap
	if !p.Wide && p.Note.Text != "" {
		p.PaintNote(p.H)
		if 2*term.TextWidth(p.Corner.Text)+term.TextWidth(p.Note.Text) < p.W {
			Right(p.Canvas, p.W, p.H-1, p.Corner.Text, p.Corner.Role)
		}
		return
	}
	if p.Corner.Text != "" {
		room = Right(p.Canvas, p.W, p.H-1, p.Corner.Text, p.Corner.Role) + 1
	}
	for _, h := range last {
		room -= h.width()
	}
	fitting := make([]Hint, 0, 12) // a constant capacity keeps the slice on the stack
	for _, h := range hints {
		if h.width() <= room {
			fitting, room = append(fitting, h), room-h.width()
		}
	}
	x := room / 2
	paint := func(h Hint) {
		if h.Key != "" {
			if code := h.Code(); code != 0 && p.Mouse != term.NoMouse {
				p.Offer(p.Sub(x, p.H-1, games.Size{W: h.width() - hintGap, H: 1}), NoLine, code)
			}
			x = Write(p.Canvas, Write(p.Canvas, x, p.H-1, p.Keys.Label(h.Key), games.Strong)+1, p.H-1, h.Does, games.Muted) + hintGap
		}
	}
	for _, h := range fitting {
		paint(h)
	}
	for _, h := range last {
		paint(h)
	}
	if p.Note.Text != "" {
		p.PaintNote(p.H - 1)
	}
}

// PaintNote draws the note so that it ends just above line end. A long note grows upwards.
func (p *Page) PaintNote(end int) {
	lines := []Text{p.Note}
	top := max(0, end-Flow(games.Canvas{}, p.W, lines))
	for y := top; y < end; y++ {
		clear(p.Row(y))
	}
	Flow(Below(p.Canvas, top), p.W, lines)
}
