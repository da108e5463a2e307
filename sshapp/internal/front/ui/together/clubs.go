package together

import (
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

func (s *Services) openClubs() {
	const about = "A club shows the tables, the season and the news of the people you know."
	help := screen.Topic{Title: "Clubs", Text: about + " What a member played before joining counts.", Keys: []widget.Hint{player.ClubHelp}}
	s.Dialogs.List(help, func() (_ string, lines []widget.Line) {
		shown := "everyone"
		for _, c := range s.Filter.Mine() {
			lines = append(lines, widget.Opens(c.Name, "", func() { s.Send(screen.OpenDay{Club: c}) }))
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
			return func() { InviteToClub(s, c) }, err
		}})
}

func (s *Services) askClubCode() {
	s.Dialogs.Prompt(dialog.Question{Title: "Clubs", Text: "The club's code",
		Rule: "Paste the code, or the whole line that you were sent.", MaxWidth: 200,
		Submit: func(typed string) (func(), error) {
			c, err := s.Clubs.Join(s.Player.Visitor, typed)
			return func() {
				s.Send(screen.OpenDay{Club: c})
				s.Note = widget.Good(c.Welcome(s.Player.Name))
			}, err
		}})
}

// InviteToClub shows the line with which friends join a club.
func InviteToClub(s *Services, c *clubs.Club) {
	s.Dialogs.CopyText("Invite to "+c.Name, " ", "Join "+c.Name+":", c.Invitation(s.Address))
}

// RaceClub opens a race that is kept to a club, and calls the club's members to it.
func RaceClub(s *Services, c *clubs.Club) {
	mode := s.Modes.Last(s.Catalogue.Games[0])
	racer, err := s.Runs.OpenRace(s.Player.Visitor, race.Settings{Next: mode, Club: runs.MembersOf(s.Clubs, c)})
	if s.enter(racer, err); err == nil {
		s.callClub(racer)
	}
}
