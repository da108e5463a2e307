package rankings

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// monthScreen is the player's month as a calendar.
type monthScreen struct {
	*Services
	screen.Base
	profile answers.Player
	read    date.Date // the date on which profile was read
}

func (s *monthScreen) Refresh() {
	if s.read != s.today() {
		var err error
		s.read = s.today()
		s.profile, err = s.Answers.Player(s.Player.ID())
		s.Complain(err)
	}
}

func (s *monthScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() || key.Chooses() {
		s.Back()
	}
}

func (s *monthScreen) Paint(p *widget.Page) {
	diary := s.profile.Diary
	c := p.Sheet("My month", diary.Span.Title())
	p.Mouse = term.Clicks
	p.Footer()
	if diary.Days == nil {
		return
	}
	lines := []widget.Text{widget.Accent(words.Sentence(s.profile.InMonth.Place())), widget.Plain(diary.Outlook())}
	if last := s.profile.InLastMonth; last.Mine.Rank > 0 {
		lines = append(lines, widget.Muted(diary.Span.Add(-1).First.Format("January: ")+last.Place()))
	}
	top := widget.Flow(c, c.W, lines)
	calendar := c.Sub(0, top, games.Size{W: c.W, H: c.H - top - 1})
	if calendar.H > 2*len(diary.Weeks())+1 {
		calendar = widget.Below(calendar, 1)
	}
	widget.Centre(c, c.H-1, fmt.Sprintf("Best %d days count; not those in ( ).", s.profile.Diary.Span.BestDays()), games.Muted)
	paintCalendar(calendar, diary)
}

func paintCalendar(c games.Canvas, diary season.Diary) {
	weeks, width := diary.Weeks(), c.W/7
	height, margin := max(2, min(3, (c.H-1)/len(weeks))), (c.W-7*width-(width-3))/2
	for x := range 7 {
		widget.Right(c, margin+(x+1)*width, 0, time.Weekday((x + 1) % 7).String()[:3], games.Strong)
	}
	for y, week := range weeks {
		for x, day := range week {
			role := games.Muted
			if day.Counts {
				role = games.Good
			}
			if end := margin + (x+1)*width; !day.Day.IsZero() {
				widget.Right(c, end, 1+height*y, day.Day.Format("2."), games.Wall)
				widget.Right(c, end, 2+height*y, day.Text(), role)
			}
		}
	}
}

func (s *monthScreen) Help() screen.Topic {
	text := fmt.Sprintf("Your points from the dailies, day by day. The best %d days make your month.\n\n%s",
		s.profile.Diary.Span.BestDays(), season.ByStandard)
	return screen.Topic{Title: "My month", Text: text}
}
