package rankings

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// monthScreen is the player's month as a calendar, from which each day's grid can be opened.
type monthScreen struct {
	*Services
	screen.Base
	chosen date.Date
	onBack bool // the cursor is on the button below the calendar

	read          date.Date // the date on which the fields below were read, or zero if they must be read again
	firstDay      date.Date // of the arcade
	diary         season.Diary
	place, before season.Standing // in the month on show, and in the month before it
}

func newMonthScreen(s *Services) *monthScreen { return &monthScreen{Services: s, chosen: s.today()} }

func (s *monthScreen) Shown() { s.read = date.Date{} }

func (s *monthScreen) Refresh() {
	month := season.Month(s.chosen)
	if s.read == s.today() && s.diary.Span == month {
		return
	}
	var failures [3]error
	s.read, s.firstDay = s.today(), s.Season.FirstDay()
	s.place, failures[0] = s.Answers.Standing(month, nil, s.Player.ID(), 0, 0)
	s.before, failures[1] = s.Answers.Standing(month.Add(-1), nil, s.Player.ID(), 0, 0)
	s.diary, failures[2] = s.Season.Diary(s.Player.ID(), month)
	s.Complain(cmp.Or(failures[:]...))
}

func (s *monthScreen) Handle(e term.Event) {
	key, _ := e.(term.Key)
	d, arrow := key.Direction()
	switch pick, picked := e.(widget.Pick); {
	case picked && pick.Line == backButton.Line():
		s.onBack = true
	case picked:
		s.chosen, s.onBack = s.diary.Span.First.AddDays(pick.Line), false
	case key.GoesBack(), key.Chooses() && s.onBack:
		s.Back()
	case key.Chooses():
		s.Push(NewDay(s.Services, s.chosen, nil))
	case arrow && s.onBack:
		s.onBack = d == games.Down
	case arrow:
		s.step(d)
	}
}

// backButton is the spot of the only button. Its line is greater than that of any day.
var backButton = widget.Spot{Row: 1}

// step moves the cursor by a day or a week.
func (s *monthScreen) step(d games.Direction) {
	dx, dy := d.Delta()
	switch to := s.chosen.AddDays(dx + 7*dy); {
	case to.After(s.today()) && to.FirstOfWeek() == s.today().FirstOfWeek():
		s.chosen = s.today()
	case to.After(s.today()):
		s.onBack = true
	case !to.Before(s.diary.Span.First) || s.hasEarlierMonth():
		s.chosen = to
	}
}

// hasEarlierMonth reports whether the month before has dailies, and points by the rule that a diary follows.
func (s *monthScreen) hasEarlierMonth() bool {
	return s.firstDay.Before(s.diary.Span.First) && s.before.Rule == season.ByStandard
}

func (s *monthScreen) Paint(p *widget.Page) {
	title := s.diary.Span.Title()
	if s.hasEarlierMonth() {
		title = "‹ " + title
	}
	c := p.Sheet("My month", title)
	p.Footer(widget.Key("Enter", "see it, and practise").When(!s.onBack), widget.Key("↑↓←→", "move"))
	if s.diary.Days == nil {
		return
	}
	lines := []widget.Text{widget.Accent(words.Sentence(s.place.Place()))}
	if s.diary.Span.Has(s.today()) {
		lines = append(lines, widget.Plain(s.diary.Outlook()))
	}
	if s.before.Mine.Rank > 0 && p.Wide {
		lines = append(lines, widget.Muted(s.diary.Span.Add(-1).First.Format("January: ")+s.before.Place()))
	}
	top := widget.Flow(c, c.W, lines)
	calendar := c.Sub(0, top, games.Size{W: c.W, H: c.H - top - 2})
	if calendar.H > 2*len(s.weeks())+1 {
		calendar = widget.Below(calendar, 1)
	}
	widget.Centre(c, c.H-2, fmt.Sprintf("Your best %d days count.", s.diary.Span.BestDays()), games.Muted)
	s.paintCalendar(p, calendar)
	cursor := widget.Spot{}
	if s.onBack {
		cursor = backButton
	}
	p.Buttons(widget.Strip(c, c.H-1, c.W), []widget.Button{{Label: "Back"}}, backButton.Row, cursor)
}

// weeks returns the calendar's rows, with the days that are still to come.
func (s *monthScreen) weeks() [][]season.DayPoints {
	whole := s.diary
	whole.Days = slices.Clip(whole.Days)
	for day := range whole.Span.Days() {
		if day.Day() > len(s.diary.Days) {
			whole.Days = append(whole.Days, season.DayPoints{Day: day})
		}
	}
	return whole.Weeks()
}

func (s *monthScreen) paintCalendar(p *widget.Page, c games.Canvas) {
	weeks, width := s.weeks(), c.W/7
	height, margin := max(2, min(3, (c.H-1)/len(weeks))), max(0, (c.W-7*width-(width-3))/2)
	for x := range 7 {
		widget.Right(c, margin+(x+1)*width, 0, time.Weekday((x + 1) % 7).String()[:3], games.Strong)
	}
	for y, week := range weeks {
		for x, day := range week {
			if day.Day.IsZero() {
				continue
			}
			box, role := c.Sub(margin+(x+1)*width-5, 1+height*y, games.Size{W: 5, H: 2}), games.Muted
			if day.Counts {
				role = games.Good
			}
			if day.Day.After(s.read) {
				widget.Right(box, box.W, 0, day.Day.Format("2."), games.Muted)
				continue
			}
			widget.Right(box, box.W, 0, day.Day.Format("2."), games.Wall)
			widget.Right(box, box.W, 1, day.Text(), role)
			p.Offer(box, day.Day.Day()-1, term.Enter)
			if day.Day == s.chosen && !s.onBack {
				widget.Point(box, 0)
			}
		}
	}
}

func (s *monthScreen) Help() screen.Topic {
	text := fmt.Sprintf("Your points from the dailies, day by day. The best %d days make your month. "+
		"Open an earlier day to see how everyone did, and to practise its deals against their ghosts.\n\n%s",
		s.diary.Span.BestDays(), season.ByStandard)
	return screen.Topic{Title: "My month", Text: text, Keys: []widget.Hint{
		widget.Key("arrows", "choose a day, also of an earlier month"), widget.Key("Enter", "open that day"),
	}}
}
