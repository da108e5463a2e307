package together

import (
	"slices"
	"strings"

	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

func (s *Services) openClubs() {
	const about = "A club shows the tables, the season and the news of the people you know."
	help := screen.Topic{Title: "Clubs", Text: about + " What a member played before joining counts.", Keys: []widget.Hint{player.ClubHelp}}
	s.Dialogs.List(help, func() (_ string, lines []widget.Line) {
		shown := "everyone"
		for _, c := range s.Filter.Mine() {
			lines = append(lines, widget.Opens(c.Name, "", func() { s.openClub(c) }))
			if c.ID == s.Player.Settings.Club {
				shown = c.Name
			}
		}
		if lines != nil {
			lines = append(lines, widget.Turns("Screens show", shown, s.Filter.Turn))
		}
		return about, append(lines, widget.Opens("Make a club", "", s.askClubName), widget.Opens("Join with a code", "", s.askClubCode))
	})
}

func (s *Services) askClubName() {
	s.Dialogs.Prompt(dialog.Question{Title: "Clubs", Text: "The club's name", Rule: names.Rule, MaxWidth: names.MaxWidth,
		Submit: func(name string) (func(), error) {
			c, err := s.Clubs.Create(s.Player.Visitor, name)
			return func() { s.inviteToClub(c) }, err
		}})
}

func (s *Services) askClubCode() {
	s.Dialogs.Prompt(dialog.Question{Title: "Clubs", Text: "The club's code",
		Rule: "Paste the code, or the whole line that you were sent.", MaxWidth: 200,
		Submit: func(typed string) (func(), error) {
			typed = strings.TrimSpace(typed)
			c, err := s.Clubs.Join(s.Player.Visitor, typed[strings.LastIndex(typed, " ")+1:])
			return func() { s.Note = widget.Good(c.Welcome()) }, err
		}})
}

func (s *Services) inviteToClub(c *clubs.Club) {
	s.Dialogs.CopyText("Invite to "+c.Name, " ", "Join "+c.Name+":", c.Invitation(s.Address))
}

func (s *Services) openClub(c *clubs.Club) {
	var roll clubs.Roll
	help := screen.Topic{Title: c.Name,
		Text: "The owner can replace the code, turn on a page, remove a member, hand the club over or delete it:\n\n" +
			s.Address.Connect + " club --help"}
	s.Dialogs.List(help, func() (string, []widget.Line) {
		now := s.Clubs.ByID(s.Player.ID(), c.ID)
		if now == nil {
			return "You are no longer in this club.", nil
		}
		if now != roll.Club {
			var err error
			roll, err = s.Clubs.Roll(now, s.Player.ID())
			s.Complain(err)
		}
		return words.Count(len(roll.People), "members") + ". " + roll.OwnerName + " owns it.", s.clubLines(roll)
	})
}

func (s *Services) clubLines(roll clubs.Roll) []widget.Line {
	lines := []widget.Line{
		widget.Opens("Invite a friend", "", func() { s.inviteToClub(roll.Club) }),
		widget.Opens("Share its day", "", func() { s.Send(screen.ShareDay{Day: s.Calendar.DateOf(s.Now), Club: roll.Club}) }),
		widget.Opens("Members", "", func() { s.openMembers(roll) }),
	}
	if link := s.Address.Site + roll.Path(); roll.Token != "" && s.Address.Site != "" {
		lines = append(lines, widget.Opens("Its secret page", "", func() { s.Dialogs.CopyText(roll.Name, "", link) }))
	}
	return append(lines, widget.Opens("Leave", "", func() {
		s.Dialogs.Confirm(roll.Name, "To come back you will need its code.", "Leave "+roll.Name, func() {
			s.Back()
			s.Send(screen.Work(func() func() {
				_, err := s.Clubs.Leave(s.Player.Visitor, roll.Name)
				return func() { s.Complain(err) }
			}))
		})
	}))
}

func (s *Services) openMembers(roll clubs.Roll) {
	var lines []widget.Line
	for _, person := range roll.People {
		lines = append(lines, widget.Opens(person.Name, s.Calendar.Format(person.Joined, "since Jan 2, 2006"), nil))
	}
	about := "The longest-standing come first."
	s.Dialogs.List(screen.Topic{Title: roll.Name, Text: about}, func() (string, []widget.Line) { return about, slices.Clip(lines) })
}
