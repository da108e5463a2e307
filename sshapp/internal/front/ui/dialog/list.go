package dialog

import (
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// listScreen is a menu under a few words.
type listScreen struct {
	*Opener
	screen.Base
	topic screen.Topic
	// read returns the text and the lines as they are now.
	read func() (about string, lines []widget.Line)

	about string
	list  widget.List
}

// List opens a menu under a few words. It calls read on every refresh for the words and the lines, and adds a button that goes back.
func (o *Opener) List(t screen.Topic, read func() (string, []widget.Line)) {
	o.Push(&listScreen{Opener: o, topic: t, read: read})
}

func (s *listScreen) aboutHeight() int {
	return len(widget.Wrap(s.about, s.Layout.SheetSize().W)) + 1
}

func (s *listScreen) Refresh() {
	var lines []widget.Line
	s.about, lines = s.read()
	s.list.Set(append(lines, widget.BackLine(s.Back)), s.Layout.SheetSize().H-s.aboutHeight())
}

func (*listScreen) Traits() screen.Traits { return screen.Traits{FollowsNews: true} }

func (s *listScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() {
		s.Back()
	} else {
		s.list.Handle(e)
	}
}

func (s *listScreen) Paint(p *widget.Page) {
	c := p.Sheet(s.topic.Title, s.player.Name)
	widget.Flow(c, c.W, []widget.Text{widget.Muted(s.about)})
	s.list.Paint(p, widget.Below(c, s.aboutHeight()))
	p.Footer(widget.Key("Enter", "choose"), widget.Key("←→", "change").When(s.list.Chosen().Turn != nil), widget.Key("↑↓", "move"))
}

func (s *listScreen) Help() screen.Topic { return s.topic }

// Confirm asks a question before something that cannot be undone, and calls do if the player chooses the line labelled yes.
func (o *Opener) Confirm(title, question, yes string, do func()) {
	o.List(screen.Topic{Title: title, Text: question}, func() (string, []widget.Line) {
		return question, []widget.Line{widget.Opens("No", "", o.Back), widget.Opens(yes, "", func() {
			o.Back()
			do()
		})}
	})
}
