package ui

import (
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// line is a line of a menu that Enter opens, or that Left and Right change, or both.
type line struct {
	widget.Item
	open func()
	turn func(step int)
}

func opens(label, value string, open func()) line {
	return line{Item: widget.Item{Label: label, Value: value}, open: open}
}

func turns(label, value string, turn func(step int)) line {
	return line{widget.Item{Label: label, Value: value, Turnable: true}, func() { turn(1) }, turn}
}

func itemsOf(lines []line) (items []widget.Item) {
	for _, l := range lines {
		items = append(items, l.Item)
	}
	return items
}

// follow takes an event to some lines.
func follow(e term.Event, cursor *widget.Cursor, lines []line) {
	key, _ := e.(term.Key)
	switch chosen := lines[cursor.At]; {
	case cursor.Move(e, len(lines)):
	case key.Chooses() && chosen.open != nil:
		chosen.open()
	case widget.Sideways(key) != 0 && chosen.turn != nil:
		chosen.turn(widget.Sideways(key))
	}
}

// listScreen is a menu under a few words.
type listScreen struct {
	*session
	followsNews
	topic topic
	// read returns the words and the lines as things stand now.
	read func() (about string, lines []line)

	about  string
	lines  []line
	cursor widget.Cursor
}

func (s *session) openList(t topic, read func() (string, []line)) {
	s.push(&listScreen{session: s, followsNews: followsNews{s}, topic: t, read: read})
}

func (s *listScreen) aboutHeight() int {
	return len(widget.Wrap(s.about, s.layout.SheetSize().W)) + 1
}

func (s *listScreen) refresh() {
	s.about, s.lines = s.read()
	s.lines = append(s.lines, opens("Back", "", s.back))
	s.cursor.Reveal(s.layout.SheetSize().H-s.aboutHeight(), len(s.lines))
}

func (s *listScreen) handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() {
		s.back()
	} else {
		follow(e, &s.cursor, s.lines)
	}
}

func (s *listScreen) paint(p *widget.Page) {
	c := p.Sheet(s.topic.title, s.name)
	widget.Flow(c, c.W, []widget.Text{widget.Muted(s.about)})
	p.Menu(widget.Below(c, s.aboutHeight()), s.cursor, itemsOf(s.lines))
	p.Footer(widget.Key("Enter", "choose"), widget.Key("←→", "change").When(s.lines[s.cursor.At].turn != nil), widget.Key("↑↓", "move"))
}

func (s *listScreen) help() topic { return s.topic }

// confirm asks before something that cannot be taken back.
func (s *session) confirm(title, question, yes string, do func()) {
	s.openList(topic{title: title, text: question}, func() (string, []line) {
		return question, []line{opens("No", "", s.back), opens(yes, "", func() {
			s.back()
			do()
		})}
	})
}
