package tui

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/term"
)

// The two layouts. A window between them gets the narrow one, with more air.
var (
	narrowSize = games.Size{W: 40, H: 20}
	wideSize   = games.Size{W: 80, H: 24}
)

const sideWidth = 30

// page is the stage, with the header and footer that every screen shares.
type page struct {
	games.Canvas
	wide bool
	note line
}

func newPage(c games.Canvas) page { return page{Canvas: c, wide: c.Size == wideSize} }

// suggest shows a note unless something more pressing is there.
func (p *page) suggest(text string, role games.Role) {
	if p.note.text == "" {
		p.note = line{text, role}
	}
}

// header paints the top line and returns the room between it and the footer.
func (p page) header(title, aside string) games.Canvas {
	if !p.wide {
		write(row(p.Canvas, 0, right(p.Canvas, p.W, 0, aside, games.Strong)-1), 0, 0, title, games.Accent)
		return p.Sub(0, 1, games.Size{W: p.W, H: p.H - 2})
	}
	write(row(p.Canvas, 0, right(p.Canvas, p.W-1, 0, aside, games.Muted)-1), 1, 0, title, games.Accent)
	for hue := range games.Hues {
		p.Repeat(hue*p.W/games.Hues, 1, p.W/games.Hues, '─', games.Hue(hue))
	}
	return p.Sub(0, 2, games.Size{W: p.W, H: p.H - 4})
}

// sheet paints the header of a screen of text, and returns a column to write it in.
func (p page) sheet(title, aside string) games.Canvas {
	body := p.header(title, aside)
	size := games.Size{W: min(body.W, 64), H: body.H - 1}
	x, _ := body.Middle(size)
	return body.Sub(x, 1, size)
}

// split returns the field and the side panel of a game. The narrow layout has no panel.
func (p page) split(body games.Canvas) (field, side games.Canvas) {
	if !p.wide {
		return body, games.Canvas{}
	}
	return body.Sub(0, 0, games.Size{W: body.W - sideWidth, H: body.H}), body.Sub(body.W-sideWidth, 0, games.Size{W: sideWidth - 1, H: body.H})
}

// fieldTop is the line of the stage on which header's canvas starts.
func (p page) fieldTop() int {
	if p.wide {
		return 2
	}
	return 1
}

// hint names a key. One without a key is left out.
type hint struct{ key, does string }

func (h hint) when(applies bool) hint {
	if applies {
		return h
	}
	return hint{}
}

func (h hint) width() int {
	if h.key == "" {
		return 0
	}
	return term.TextWidth(h.key) + 1 + term.TextWidth(h.does) + hintGap
}

const hintGap = 2

var (
	helpHint  = hint{"?", "help"}
	usualExit = []hint{helpHint, {"q", "back"}}
)

// footer paints the note, and as many hints as fit, most useful first. Help
// and the way back always do. In the narrow layout a note covers the hints.
func (p page) footer(hints ...hint) { p.footerWith(usualExit, hints...) }

func (p page) footerWith(last []hint, hints ...hint) {
	if !p.wide && p.note.text != "" {
		p.paintNote(p.H)
		return
	}
	room := p.W + hintGap
	for _, h := range last {
		room -= h.width()
	}
	for i, h := range hints {
		if h.width() > room {
			hints[i] = hint{}
		}
		room -= hints[i].width()
	}
	x := room / 2
	paint := func(h hint) {
		if h.key != "" {
			x = write(p.Canvas, write(p.Canvas, x, p.H-1, h.key, games.Strong)+1, p.H-1, h.does, games.Muted) + hintGap
		}
	}
	for _, h := range hints {
		paint(h)
	}
	for _, h := range last {
		paint(h)
	}
	if p.note.text != "" {
		p.paintNote(p.H - 1)
	}
}

// paintNote ends above line end, and grows upwards.
func (p page) paintNote(end int) {
	lines := []line{p.note}
	top := max(0, end-flow(games.Canvas{}, p.W, lines))
	for y := top; y < end; y++ {
		clear(p.Row(y))
	}
	flow(below(p.Canvas, top), p.W, lines)
}
