package dialog

import (
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// textScreen shows a text with nothing beside it and the mouse off, so that it can be copied.
type textScreen struct {
	*Opener
	screen.Base
	title string
	lines []string
}

func (s *textScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() || key.Chooses() {
		s.Back()
	}
}

func (s *textScreen) Paint(p *widget.Page) {
	c := p.Header(s.title, "select and copy")
	text := strings.Join(s.lines, "\n")
	if c.ASCII {
		text = season.PlainSquares(text)
	}
	lines := widget.Wrap(text, c.W)
	for y, line := range lines {
		widget.Write(c, 0, max(0, c.H-len(lines))/2+y, line, games.Plain)
	}
	p.Footer()
}

func (s *textScreen) Help() screen.Topic {
	return screen.Topic{Title: s.title, Text: "Select the text with the mouse and copy it."}
}

// Text shows some lines that the player may want to select and copy.
func (o *Opener) Text(title string, lines ...string) {
	o.Push(&textScreen{Opener: o, title: title, lines: lines})
}

// CopyText shows a text and puts it on the clipboard. On the screen each part starts a new line, so that a command is not broken in two. On
// the clipboard the parts are joined by between.
func (o *Opener) CopyText(title, between string, lines ...string) {
	o.Send(screen.Copy(strings.Join(lines, between)))
	o.Text(title, lines...)
	o.Note = widget.Muted("Copied, if your terminal allows it.")
}
