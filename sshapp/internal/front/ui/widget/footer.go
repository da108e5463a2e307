package widget

import (
	"slices"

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
	case "↓":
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

// mostHints is how many keys a footer names at most. The help has the rest.
const mostHints = 5

// Footer draws the note, and as many of the hints as fit, so put the most useful first. The hints for help and for going back are always
// drawn.
func (p *Page) Footer(hints ...Hint) { p.FooterWith(usualExit, hints...) }

// FooterWith is like Footer, but the hints that are always drawn are those in last.
func (p *Page) FooterWith(last []Hint, hints ...Hint) {
	p.paintNote()
	if p.Standings != "" {
		Centre(p.Canvas, p.H-1, p.Standings, games.Strong)
		return
	}
	room := p.W + hintGap
	if p.Corner.Text != "" {
		room = Right(p.Canvas, p.W, p.H-1, p.Corner.Text, p.Corner.Role) + 1
	}
	for _, h := range last {
		room -= h.width()
	}
	fitting := make([]Hint, 0, mostHints) // a constant capacity keeps the slice on the stack
	for _, h := range hints {
		if h.Key != "" && h.width() <= room && len(fitting)+len(last) < mostHints {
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
}

// paintNote draws the note, if there is one, just above the footer, or above the buttons that lie there.
// If a board lies there, the note takes the header's place instead.
func (p *Page) paintNote() {
	if p.Note.Text == "" {
		return
	}
	lines := []Text{p.Note}
	height := min(p.H-1, Flow(games.Canvas{}, p.W, lines))
	top := p.H - 1 - height
	if p.buttonsTop > 0 && (!p.Wide || p.buttonsTop >= top) {
		top = max(0, p.buttonsTop-height)
	}
	for y := top; y < p.H-1 && p.FullBoard; y++ {
		if !IsBlank(p.Canvas, 0, y, p.W) {
			top = 0
			break
		}
	}
	for y := range height {
		clear(p.Row(top + y))
	}
	Flow(Below(p.Canvas, top), p.W, lines)
	if p.NoteKey != 0 {
		p.Offer(p.Sub(0, top, games.Size{W: p.W, H: height}), NoLine, p.NoteKey)
	}
}

// Overflow returns the hints for which a footer has no room, however wide it is.
func Overflow(hints []Hint) []Hint {
	hints = slices.DeleteFunc(slices.Clone(hints), func(h Hint) bool { return h.Key == "" })
	return hints[min(len(hints), mostHints-len(usualExit)):]
}

// ListKeys draws a line for each hint.
func (p *Page) ListKeys(c games.Canvas, hints []Hint) {
	for y, h := range hints {
		line := Strip(c, y, c.W)
		Write(line, max(4, Write(line, 0, 0, p.Keys.Label(h.Key), games.Strong)+1), 0, h.Does, games.Muted)
		if h.Code() != 0 && p.Mouse != term.NoMouse {
			p.Offer(line, NoLine, h.Code())
		}
	}
}
