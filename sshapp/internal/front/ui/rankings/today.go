package rankings

import (
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// todayScreen is the day's checklist.
type todayScreen struct {
	*Services
	screen.Base
	day    answers.Today
	digest *news.Digest
	list   widget.List // of the dailies, and then the links
	done   int         // how many dailies were done when the cursor was last moved to the next one
}

// NewToday returns the checklist of the day's dailies.
func NewToday(s *Services) screen.Screen {
	return &todayScreen{Services: s, done: -1}
}

func (s *todayScreen) Shown() {
	s.digest = nil
}

func (s *todayScreen) Refresh() {
	if s.digest == s.News.Digest() && s.day.Day == s.today() {
		return
	}
	var err error
	s.digest = s.News.Digest()
	s.day, err = s.Answers.Today(s.Filter.Club(), s.Player.Account)
	s.Complain(err)
	s.day.Card = s.Sittings.FillCard(s.day.Card)
	if s.done != s.day.Done() {
		s.done, s.list.At = s.day.Done(), s.day.Next(nil)
	}
	var lines []widget.Line
	for _, try := range s.day.Tries { // paintDaily draws these, so they need no label
		lines = append(lines, widget.Line{Open: func() { s.Send(screen.OpenDaily{Mode: try.Mode}) }})
	}
	lines = append(lines, s.links()...)
	s.list.Set(lines, len(lines))
}

func (s *todayScreen) links() []widget.Line {
	back := widget.Opens("Back", "", s.Back)
	if s.Player.Guest() {
		return []widget.Line{back}
	}
	links := []widget.Line{widget.Opens("Share the day", "", func() { s.share(s.day.Day) })}
	if c := s.Filter.Club(); c != nil {
		links = append(links, widget.Opens("Share the club's day", "", func() { s.shareClub(c, s.day.Day) }))
	}
	return append(links,
		widget.Opens("My month", "", func() { s.Push(&monthScreen{Services: s.Services}) }),
		widget.Opens("Today's standing", "", func() { s.Push(newSeasonScreen(s.Services, dayView)) }),
		back)
}

func (*todayScreen) Traits() screen.Traits { return screen.Traits{FollowsNews: true} }

func (s *todayScreen) Handle(e term.Event) {
	tries := s.day.Tries
	switch key, _ := e.(term.Key); {
	case s.list.Handle(e):
	case key.GoesBack():
		s.Back()
	case key.Code == player.ClubKey:
		s.Filter.Turn(1)
		s.digest = nil
	case key.Code == 'c':
		s.share(s.day.Day)
	case key.Code == 'b' && s.list.At < len(tries):
		s.Push(NewScores(s.Services, tries[s.list.At].Mode, false))
	}
}

func (s *todayScreen) Paint(p *widget.Page) {
	left := s.Calendar.Ends(s.today()).Sub(s.Now)
	p.ExpireAt(s.Now.Add(left%time.Minute + time.Millisecond))
	c := p.Sheet(s.Filter.Title("Today, "+s.day.Day.Format("Jan 2")), words.Wait(left)+" left")
	tries, step := s.day.Tries, 1
	if c.H >= len(tries)+s.list.Len()+10 {
		step = 2
	}
	paintTry(widget.Strip(c, 0, c.W), games.Muted, "", "result", "points", "place")
	for i, try := range tries {
		s.paintDaily(p, widget.Strip(c, step*(i+1), c.W), i, try)
	}
	c = widget.Below(c, step*len(tries)+2)
	c = widget.Below(c, s.paintTotals(c.Sub(2, 0, games.Size{W: c.W - 3, H: c.H}))+1)
	for i := len(tries); i < s.list.Len(); i++ {
		s.list.PaintLine(p, widget.Strip(c, i-len(tries), c.W), i)
	}
	onDaily, does := s.list.At < len(tries), "choose"
	if onDaily && tries[s.list.At].Done() {
		does = "practise"
	} else if onDaily {
		does = "play"
	}
	p.Footer(widget.Key("Enter", does), s.Filter.Hint(), widget.Key("c", "share").When(!s.Player.Guest()),
		widget.Key("b", "scores").When(onDaily))
}

func (s *todayScreen) paintDaily(p *widget.Page, row games.Canvas, line int, try season.Try) {
	name, points, place := player.TryLabel(try), "", try.Place()
	if try.Done() && !s.Player.Guest() {
		points = strconv.Itoa(try.Points)
	}
	if !p.Wide && try.Rank > 0 {
		place = "#" + strconv.Itoa(try.Rank)
	}
	paintTry(row, name.Role, name.Text, try.Text(), points, place)
	p.Offer(row, line, term.Enter)
	if line == s.list.At {
		widget.Point(row, 0)
	}
}

func paintTry(c games.Canvas, role games.Role, name, result, points, place string) {
	step := c.W / 4
	if c.W < widget.WideSize.W*3/4 {
		step = 7
	}
	widget.Right(c, c.W-1, 0, place, games.Muted)
	widget.Right(c, c.W-1-step, 0, points, role)
	end := widget.Right(c, c.W-1-step-min(step, 9), 0, result, role)
	widget.Write(widget.Strip(c, 0, end-1), 2, 0, name, role)
}

// paintTotals draws the player's places and streak, or a notice for a guest, and returns how many lines it took.
func (s *todayScreen) paintTotals(c games.Canvas) int {
	if s.Player.Guest() {
		return widget.Flow(c, c.W, []widget.Text{widget.Warning(s.whyEarlierDeal())})
	}
	widget.Pair(c, 0, "Today", s.day.InDay.Place(), games.Accent)
	widget.Pair(c, 1, s.day.Day.Format("January"), s.day.InMonth.Place(), games.Strong)
	widget.Pair(c, 2, "Streak", s.day.Streak.String(), games.Plain)
	return 3
}

func (s *Services) whyEarlierDeal() string {
	if s.Player.Fingerprint != "" {
		return s.Player.GuestNotice(true) + " Guests get an earlier deal."
	}
	return calendar.ForGuests
}

func (s *todayScreen) Help() screen.Topic {
	text := "Everyone gets the same deals each " + s.Calendar.Zone() + " day, and one ranked try at each.\n\n" +
		season.ByStandard.String() + "\n"
	for _, mode := range s.Catalogue.Dailies {
		if standard := results.Standard(mode); standard != "" {
			text += "\n" + mode.Game.Title + ": " + standard
		}
	}
	return screen.Topic{Title: "Today", Text: text, Keys: []widget.Hint{
		widget.Key("Enter", "play that daily"), widget.Key("b", "its scores"), widget.Key("c", "share the day"), player.ClubHelp,
	}}
}
