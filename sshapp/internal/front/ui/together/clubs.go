package together

import (
	"fmt"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// clubsScreen lists the player's clubs, with how each is doing today.
type clubsScreen struct {
	*Services
	screen.Base
	widget.Browser
	rows   []clubRow
	digest *news.Digest
}

type clubRow struct {
	*clubs.Club
	today season.Standing // has only the first three rows
}

// clubLines is how many lines a club's row takes.
const clubLines = 3

// NewClubs returns the list of the player's clubs.
func NewClubs(services *Services) screen.Screen {
	s := &clubsScreen{Services: services}
	s.Filters = []widget.Filter{{}}
	s.Buttons = []widget.Button{
		{Label: "Make a club", Press: s.askClubName}, {Label: "Join with a code", Press: s.askClubCode}, {Label: "Back", Press: s.Back},
	}
	s.Open = func(row int) { s.Send(screen.OpenDay{Club: s.rows[row].Club}) }
	s.GoToRow(0)
	return s
}

func (s *clubsScreen) Shown() { s.digest = nil }

func (*clubsScreen) Traits() screen.Traits {
	return screen.Traits{FollowsNews: true, ShowsInvitations: true}
}

func (s *clubsScreen) Refresh() {
	if s.digest != s.News.Digest() {
		s.digest, s.rows = s.News.Digest(), nil
		for _, c := range s.Filter.Mine() {
			today, err := s.Answers.Standing(season.Day(s.Calendar.DateOf(s.Now)), c, s.Player.ID(), 0, 3)
			s.Complain(err)
			s.rows = append(s.rows, clubRow{c, today})
		}
	}
	s.Scroll(s.Room(s.Layout).H/2/clubLines, len(s.rows))
}

func (s *clubsScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); !s.Browser.Handle(e) && key.GoesBack() {
		s.Back()
	}
}

const aboutClubs = "A club shows the day, the season, the scores and the news of the people you know."

func (s *clubsScreen) Paint(p *widget.Page) {
	c := s.Frame(p, "Clubs", "")
	x, _ := c.Middle(s.Layout.SheetSize())
	c = c.Sub(x, 1, games.Size{W: s.Layout.SheetSize().W, H: c.H})
	if len(s.rows) == 0 {
		widget.FlowMiddle(c, widget.Strong("You are in no club yet."), widget.Blank, widget.Plain(aboutClubs), widget.Blank,
			widget.Muted("Make one, and send its line to your friends."))
	}
	s.PaintRows(p, c, clubLines, func(line games.Canvas, row int) {
		club := s.rows[row]
		widget.Write(line, 2, 0, club.Name, games.Strong)
		widget.Right(line, line.W-1, 0, words.Count(len(club.Members), "members"), games.Muted)
		text := "Nobody has played today."
		if club.today.Total > 0 {
			text = fmt.Sprintf("%d played today. You: %s.", club.today.Total, club.today.Chase())
		}
		widget.Write(c, 2, (row-s.First())*clubLines+1, text, games.Muted)
	})
	if row, _ := s.Row(); len(s.rows) > 0 {
		var steps []widget.Step
		for _, e := range s.rows[max(s.First(), row)].today.Rows {
			steps = append(steps, widget.Step{Rank: e.Rank, Name: e.Shown(), Figure: strconv.Itoa(e.Points), Mine: e.Player == s.Player.ID()})
		}
		c = widget.Below(c, clubLines*min(len(s.rows), s.Room(s.Layout).H/2/clubLines))
		widget.PaintPodium(c.Sub(0, c.H/8, games.Size{W: c.W, H: min(c.H-c.H/8, 18)}), steps)
	}
	p.Footer(s.Hints("its day"))
}

func (*clubsScreen) Help() screen.Topic {
	return screen.Topic{Title: "Clubs", Text: aboutClubs + " What a member played before joining counts."}
}

func (s *Services) askClubName() {
	s.Dialogs.Prompt(dialog.Question{Title: "Clubs", Text: "The club's name", MaxWidth: names.MaxWidth,
		Submit: func(name string) (func(), error) {
			c, err := s.Clubs.Create(s.Player.Visitor, name)
			return func() { InviteToClub(s, c) }, err
		}})
}

func (s *Services) askClubCode() {
	s.Dialogs.Prompt(dialog.Question{Title: "Clubs", Text: "The club's code",
		Hint: "Paste the code, or the whole line that you were sent.", MaxWidth: 200,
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
func RaceClub(s *Services, c *clubs.Club) { s.raceClub(c, s.Modes.Last(s.Catalogue.Games[0])) }

func (s *Services) raceClub(c *clubs.Club, mode *games.Mode) {
	racer, err := s.Runs.OpenRace(s.Player.Visitor, race.Settings{Next: mode, Club: runs.MembersOf(s.Clubs, c)})
	if s.enter(racer, err); err == nil {
		s.callClub(racer)
	}
}
