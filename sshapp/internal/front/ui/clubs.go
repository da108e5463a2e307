package ui

import (
	"slices"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// club returns the one whose members the screens show, or nil for everyone.
func (s *session) club() *clubs.Club { return s.clubs.ByID(s.visitor.ID(), s.settings.Club) }

// turnClub steps through everyone and the player's clubs.
func (s *session) turnClub(step int) {
	choices := append([]*clubs.Club{nil}, s.clubs.Of(s.visitor.ID())...)
	if len(choices) == 1 {
		s.Note = widget.Muted("You are in no club yet: see Clubs, under Together.")
		return
	}
	next := choices[widget.Cycle(max(0, slices.Index(choices, s.club())), step, len(choices))]
	var id string
	if next != nil {
		id = next.ID
	}
	s.changeSettings(func(to *persist.Settings) { to.Club = id })
}

const clubKey = 'e'

var clubHelp = widget.Key(string(clubKey), "one of your clubs, or everyone")

func (s *session) clubHint() widget.Hint {
	return widget.Key(string(clubKey), "club").When(s.clubs.Of(s.visitor.ID()) != nil)
}

// among puts the shown club before a title.
func (s *session) among(title string) string {
	if c := s.club(); c != nil {
		return c.Name + " · " + title
	}
	return title
}

func (s *session) openClubs() {
	const about = "A club shows the tables, the season and the news of the people you know."
	help := screen.Topic{Title: "Clubs", Text: about + " What a member played before joining counts.", Keys: []widget.Hint{clubHelp}}
	s.openList(help, func() (_ string, lines []widget.Line) {
		shown := "everyone"
		for _, c := range s.clubs.Of(s.visitor.ID()) {
			lines = append(lines, widget.Opens(c.Name, "", func() { s.openClub(c) }))
			if c.ID == s.settings.Club {
				shown = c.Name
			}
		}
		if lines != nil {
			lines = append(lines, widget.Turns("Screens show", shown, s.turnClub))
		}
		return about, append(lines, widget.Opens("Make a club", "", s.askClubName), widget.Opens("Join with a code", "", s.askClubCode))
	})
}

func (s *session) askClubName() {
	s.prompt(promptScreen{title: "Clubs", question: "The club's name", rule: names.Rule, most: names.MaxWidth,
		submit: func(name string) (func(), error) {
			c, err := s.clubs.Create(s.visitor, name)
			return func() { s.inviteToClub(c) }, err
		}})
}

func (s *session) askClubCode() {
	s.prompt(promptScreen{title: "Clubs", question: "The club's code",
		rule: "Paste the code, or the whole line that you were sent.", most: 200,
		submit: func(typed string) (func(), error) {
			typed = strings.TrimSpace(typed)
			c, err := s.clubs.Join(s.visitor, typed[strings.LastIndex(typed, " ")+1:])
			return func() { s.Note = widget.Good(c.Welcome()) }, err
		}})
}

func (s *session) inviteToClub(c *clubs.Club) {
	s.offerText("Invite to "+c.Name, " ", "Join "+c.Name+":", c.Invitation(s.address))
}

func (s *session) shareClub(c *clubs.Club, day date.Date) {
	if lines, err := s.answers.ClubDay(c, day); !s.Complain(err) {
		s.offerText("Share", "\n", lines...)
	}
}

func (s *session) openClub(c *clubs.Club) {
	var roll clubs.Roll
	help := screen.Topic{Title: c.Name,
		Text: "The owner can replace the code, turn on a page, remove a member, hand the club over or delete it:\n\n" +
			s.address.Connect + " club --help"}
	s.openList(help, func() (string, []widget.Line) {
		now := s.clubs.ByID(s.visitor.ID(), c.ID)
		if now == nil {
			return "You are no longer in this club.", nil
		}
		if now != roll.Club {
			var err error
			roll, err = s.clubs.Roll(now, s.visitor.ID())
			s.Complain(err)
		}
		return words.Count(len(roll.People), "members") + ". " + roll.OwnerName + " owns it.", s.clubLines(roll)
	})
}

func (s *session) clubLines(roll clubs.Roll) []widget.Line {
	lines := []widget.Line{
		widget.Opens("Invite a friend", "", func() { s.inviteToClub(roll.Club) }),
		widget.Opens("Share its day", "", func() { s.shareClub(roll.Club, s.today()) }),
		widget.Opens("Members", "", func() { s.openMembers(roll) }),
	}
	if link := s.address.Site + roll.Path(); roll.Token != "" && s.address.Site != "" {
		lines = append(lines, widget.Opens("Its secret page", "", func() { s.offerText(roll.Name, "", link) }))
	}
	return append(lines, widget.Opens("Leave", "", func() {
		s.confirm(roll.Name, "To come back you will need its code.", "Leave "+roll.Name, func() {
			s.Back()
			s.Send(screen.Work(func() func() {
				_, err := s.clubs.Leave(s.visitor, roll.Name)
				return func() { s.Complain(err) }
			}))
		})
	}))
}

func (s *session) openMembers(roll clubs.Roll) {
	var lines []widget.Line
	for _, person := range roll.People {
		lines = append(lines, widget.Opens(person.Name, s.calendar.Format(person.Joined, "since Jan 2, 2006"), nil))
	}
	about := "The longest-standing come first."
	s.openList(screen.Topic{Title: roll.Name, Text: about}, func() (string, []widget.Line) { return about, slices.Clip(lines) })
}
