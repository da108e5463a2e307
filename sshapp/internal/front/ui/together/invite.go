package together

import (
	"slices"

	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

func (s *Services) sendInvitation(name, code string) (sent bool) {
	if s.Complain(s.Runs.Invite(s.Player.Visitor, name, code)) {
		return false
	}
	s.Note = widget.Good(name + " is invited")
	return true
}

// callKey invites the whole club, in a room that is kept to a club.
const callKey = 'i'

// callClub invites every member of a room's club who is online and not in the room.
func (s *Services) callClub(racer *race.Racer) {
	room := racer.View()
	var present []string
	for _, who := range room.Standings {
		if !who.Away {
			present = append(present, who.Name)
		}
	}
	switch called, err := s.Runs.CallClub(s.Player.Visitor, room.Club, racer.Code, present); {
	case s.Complain(err):
	case called == 0:
		s.Note = widget.Muted("Nobody else of the club is online. They will see the race in their lobby.")
	default:
		s.Note = widget.Good("Called " + words.Count(called, "members") + ".")
	}
}

// inviteScreen lists who could join the race that the player is in.
type inviteScreen struct {
	*Services
	screen.Base
	racer *race.Racer
	list  widget.List
}

func newInviteScreen(s *Services, racer *race.Racer) *inviteScreen {
	return &inviteScreen{Services: s, racer: racer}
}

func (s *inviteScreen) Refresh() {
	var lines []widget.Line
	room := s.racer.View()
	for _, p := range s.News.Digest().Online {
		present := slices.ContainsFunc(room.Standings, func(who race.Standing) bool { return who.Name == p.Name && !who.Away })
		if p.Invitable && !present && (room.Club == nil || room.Club.Has(uint64(p.ID))) {
			lines = append(lines, widget.Opens(p.Name, "", func() { s.sendInvitation(p.Name, s.racer.Code) }))
		}
	}
	s.list.Set(append(lines, widget.BackLine(s.Back)), s.Layout.SheetSize().H-3)
}

func (*inviteScreen) Traits() screen.Traits { return screen.Traits{FollowsNews: true} }

func (s *inviteScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() {
		s.Back()
	} else {
		s.list.Handle(e)
	}
}

func (s *inviteScreen) Paint(p *widget.Page) {
	c := p.Sheet("Invite", "join "+s.racer.Code)
	widget.Flow(c, c.W, []widget.Text{widget.Accent(s.Address.WithTerminal("join " + s.racer.Code))})
	s.list.Paint(p, widget.Below(c, 3))
	p.Mouse = term.NoMouse // so that the command can be copied
	p.Footer(widget.Key("Enter", "invite").When(!s.list.Chosen().Button), widget.Key("↑↓", "move"))
}

func (*inviteScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Invite",
		Text:  "Send a friend the command, or choose someone who is online. They see your invitation once they are out of their game.",
	}
}
