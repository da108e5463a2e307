package ui

import (
	"slices"

	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

func (s *session) sendInvitation(name, code string) (sent bool) {
	if s.complain(s.runs.Invite(s.visitor, name, code)) {
		return false
	}
	s.note = widget.Good(name + " is invited")
	return true
}

// inviteScreen lists who could join the race that the player is in.
type inviteScreen struct {
	*session
	followsNews
	racer  *race.Racer
	people []string
	cursor widget.Cursor
}

func newInviteScreen(s *session, racer *race.Racer) *inviteScreen {
	return &inviteScreen{session: s, followsNews: followsNews{s}, racer: racer}
}

func (s *inviteScreen) refresh() {
	s.people = append(s.people[:0], "Back")
	room := s.racer.View()
	for _, p := range s.news.Digest().Online {
		present := slices.ContainsFunc(room.Standings, func(who race.Standing) bool { return who.Name == p.Name && !who.Away })
		if p.Invitable && !present && (room.Club == nil || room.Club.Has(uint64(p.ID))) {
			s.people = append(s.people, p.Name)
		}
	}
	s.cursor.Reveal(s.layout.SheetSize().H-3, len(s.people))
}

func (s *inviteScreen) handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.cursor.Move(e, len(s.people)):
	case key.GoesBack(), key.Chooses() && s.cursor.At == backLine:
		s.back()
	case key.Chooses():
		s.sendInvitation(s.people[s.cursor.At], s.racer.Code)
	}
}

func (s *inviteScreen) paint(p *widget.Page) {
	c := p.Sheet("Invite", "join "+s.racer.Code)
	widget.Flow(c, c.W, []widget.Text{widget.Accent(s.address.WithTerminal("join " + s.racer.Code))})
	items := make([]widget.Item, len(s.people))
	for i, name := range s.people {
		items[i].Label = name
	}
	p.Menu(widget.Below(c, 3), s.cursor, items)
	p.Mouse = term.NoMouse // so that the command can be copied
	p.Footer(widget.Key("Enter", "invite").When(s.cursor.At != backLine), widget.Key("↑↓", "move"))
}

func (*inviteScreen) help() topic {
	return topic{
		title: "Invite",
		text:  "Send a friend the command, or choose someone who is online. They see your invitation when they are next in the lobby.",
	}
}
