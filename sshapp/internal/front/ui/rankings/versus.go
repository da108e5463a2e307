package rankings

import (
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// versusScreen compares the player's month with someone else's.
type versusScreen struct {
	*Services
	screen.Base
	season.Versus
}

func (s *Services) openVersus(name string) {
	if s.Player.Guest() {
		s.Complain(accounts.ErrGuest)
	} else if v, err := s.Season.Versus(s.Player.ID(), name); !s.Complain(err) {
		s.Push(&versusScreen{Services: s, Versus: v})
	}
}

func (s *versusScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() || key.Chooses() {
		s.Back()
	}
}

func (s *versusScreen) Paint(p *widget.Page) {
	c := p.Sheet("You and "+s.Name, s.Month.Title())
	theirs, figure := games.Hue(7), min(c.H/4, 9)
	step := max(1, min(2, (c.H-figure-6)/max(1, len(s.Dailies))))
	c = widget.Below(c, max(0, c.H-figure-6-step*len(s.Dailies))/3)
	side := func(x int, name string, won int, role games.Role) {
		half := c.Sub(x, 0, games.Size{W: c.W / 2, H: figure + 1})
		widget.Centre(half, 0, name, role)
		widget.Below(half, 1).Figure(strconv.Itoa(won), role)
	}
	side(0, s.Player.Name, s.Days.Won, games.Good)
	side(c.W/2, s.Name, s.Days.Lost, theirs)
	c = widget.Below(c, figure+2)
	c = widget.Below(c, 1+widget.Flow(c, c.W, []widget.Text{widget.Plain(s.Verdict())}))

	const label = 11
	most, room := 1, (c.W-label)/2-4
	for _, d := range s.Dailies {
		most = max(most, d.Won, d.Lost)
	}
	for i, d := range s.Dailies {
		y, left, right := i*step, (c.W-label)/2, (c.W+label)/2
		won, lost := (d.Won*room+most-1)/most, (d.Lost*room+most-1)/most
		widget.Centre(c, y, d.Mode.Game.Title, games.Plain)
		c.Repeat(left-won, y, won, '▇', games.Good)
		c.Repeat(right, y, lost, '▇', theirs)
		widget.Right(c, left-won-1, y, strconv.Itoa(d.Won), games.Muted)
		widget.Write(c, right+lost+1, y, strconv.Itoa(d.Lost), games.Muted)
	}
	widget.Centre(c, len(s.Dailies)*step, "Bars: the dailies that both finished.", games.Muted)
	p.Mouse = term.Clicks
	p.Footer()
}

func (s *versusScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "You and " + s.Name,
		Text: "The large figures count the days of this month on which you both played. A day goes to whoever earned more points. " +
			"The bars count each daily that you both finished.",
	}
}
