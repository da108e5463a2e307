package ui

import (
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// listScreen is a menu under a few words.
type listScreen struct {
	*session
	followsNews
	topic topic
	// read returns the words and the lines as things stand now.
	read func() (about string, lines []widget.Line)

	about string
	list  widget.List
}

func (s *session) openList(t topic, read func() (string, []widget.Line)) {
	s.push(&listScreen{session: s, followsNews: followsNews{s}, topic: t, read: read})
}

func (s *listScreen) aboutHeight() int {
	return len(widget.Wrap(s.about, s.layout.SheetSize().W)) + 1
}

func (s *listScreen) refresh() {
	var lines []widget.Line
	s.about, lines = s.read()
	s.list.Set(append(lines, widget.Opens("Back", "", s.back)), s.layout.SheetSize().H-s.aboutHeight())
}

func (s *listScreen) handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() {
		s.back()
	} else {
		s.list.Handle(e)
	}
}

func (s *listScreen) paint(p *widget.Page) {
	c := p.Sheet(s.topic.title, s.name)
	widget.Flow(c, c.W, []widget.Text{widget.Muted(s.about)})
	s.list.Paint(p, widget.Below(c, s.aboutHeight()))
	p.Footer(widget.Key("Enter", "choose"), widget.Key("←→", "change").When(s.list.Chosen().Turn != nil), widget.Key("↑↓", "move"))
}

func (s *listScreen) help() topic { return s.topic }

// confirm asks before something that cannot be taken back.
func (s *session) confirm(title, question, yes string, do func()) {
	s.openList(topic{title: title, text: question}, func() (string, []widget.Line) {
		return question, []widget.Line{widget.Opens("No", "", s.back), widget.Opens(yes, "", func() {
			s.back()
			do()
		})}
	})
}
