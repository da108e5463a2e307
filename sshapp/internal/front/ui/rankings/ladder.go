package rankings

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// ladder is what the season and the scores have in common: filters, a podium of the first three, and rows around the player's own.
type ladder struct {
	*Services
	screen.Base
	widget.Browser
	// read reads the podium and the rows in view, and returns how many rows there are and the player's rank among them.
	read func(first, height int) (total, mine int)

	total, mine int
	loaded      [2]int // the first row and the height that were last read
	digest      *news.Digest
	placed      bool // the rows have been scrolled to the player's own since the filters last changed
}

func (*ladder) Traits() screen.Traits {
	return screen.Traits{FollowsNews: true, ShowsInvitations: true}
}

func (s *ladder) Shown() { s.digest = nil }

// changed is called after a change of filter.
func (s *ladder) changed() { s.digest, s.placed = nil, false }

// heights divides the room under the filters, which take the given number of lines, between the podium and the rows.
func (s *ladder) heights(filters int) (podium, rows int) {
	room := s.Room(s.Layout).H - filters
	podium = min(max(min(room*2/5+1, 14), room-s.total-2), room*3/5, 20)
	if !s.Layout.Wide {
		podium = min(podium, 7)
	}
	return podium, room - podium - 1
}

// load reads again if the rows have scrolled or there is a new digest of the news.
func (s *ladder) load(filters int) {
	for range 3 { // what is read decides how many rows fit, and where they begin
		_, height := s.heights(filters)
		if wanted := [2]int{s.First(), height}; wanted != s.loaded || s.digest != s.News.Digest() {
			s.loaded, s.digest = wanted, s.News.Digest()
			s.total, s.mine = s.read(s.First(), max(1, height))
		}
		_, height = s.heights(filters)
		s.Scroll(height, s.total)
		if !s.placed {
			s.placed = true
			s.Centre(max(0, s.mine-1))
			s.Scroll(height, s.total)
		}
	}
}

func (s *ladder) Handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.Browser.Handle(e):
	case key.GoesBack():
		s.Back()
	case key.Code == player.ClubKey:
		s.Filter.Turn(1)
		s.changed()
	case key.Code == 'm' && s.mine > 0:
		s.GoToRow(s.mine - 1)
	}
}

// paint draws the podium under the filters, and returns the line under the podium and the area of the rows.
func (s *ladder) paint(c games.Canvas, filters int, steps []widget.Step) (between, rows games.Canvas) {
	podium, _ := s.heights(filters)
	widget.PaintPodium(c.Sub(0, filters, games.Size{W: c.W, H: podium}), steps)
	return widget.Strip(c, filters+podium, c.W-1), widget.Below(c, filters+podium+1)
}

// roleOf returns the role of a row, and marks the player's own row in a way that needs no colour.
func roleOf(line games.Canvas, mine bool) games.Role {
	if !mine {
		return games.Plain
	}
	line.Set(0, 0, '●', games.Good)
	return games.Good
}

func (s *Services) medalOf(player persist.PlayerID) widget.Text {
	return widget.MedalMark(s.Season.BestMedal(player))
}
