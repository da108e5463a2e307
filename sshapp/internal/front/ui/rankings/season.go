package rankings

import (
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// The things that the season's screen can show.
const (
	monthView = iota
	weekView
	dayView
	hallView
	seasonViews
)

// These lines stand above the rows.
const (
	showLine = player.BackLine + 1 + iota
	whenLine
	seasonLines
)

type seasonScreen struct {
	*Services
	screen.Base
	view   int
	ago    int // months, weeks or days before the present one
	table  widget.Table
	page   season.Standing
	hall   []season.Medallists
	loaded [4]int
	digest *news.Digest
}

// NewSeason returns the screen of the season, showing the present month's standing.
func NewSeason(s *Services) screen.Screen { return newSeasonScreen(s, monthView) }

func newSeasonScreen(s *Services, view int) *seasonScreen {
	return &seasonScreen{Services: s, view: view, table: widget.Table{Head: seasonLines, At: showLine}}
}

// span returns the month, week or day that lies ago such spans before the present one.
func (s *seasonScreen) span(ago int) season.Span {
	of := [...]func(date.Date) season.Span{season.Month, season.Week, season.Day, season.Month}[s.view]
	return of(s.today()).Add(-ago)
}

func (s *seasonScreen) height() int { return max(1, s.Layout.SheetSize().H-seasonLines-2) }

func (s *seasonScreen) total() int {
	if s.view == hallView {
		return 4 * len(s.hall)
	}
	return s.page.Total
}

func (s *seasonScreen) Refresh() {
	s.table.Scroll(s.height(), s.total())
	for range 2 { // read twice if the table has shrunk and so scrolls back
		s.load()
		s.table.Scroll(s.height(), s.total())
	}
}

// load reads the rows in view again if the table has scrolled or there is a new digest of the news.
func (s *seasonScreen) load() {
	if wanted := [4]int{s.view, s.ago, s.table.First(), s.height()}; wanted != s.loaded || s.digest != s.News.Digest() {
		var err error
		s.loaded, s.digest = wanted, s.News.Digest()
		if s.view == hallView {
			s.hall, err = s.Answers.HallOfFame()
		} else {
			s.page, err = s.Answers.Standing(s.span(s.ago), s.Filter.Club(), s.Player.ID(), s.table.First(), s.height())
		}
		s.Complain(err)
	}
}

func (s *seasonScreen) turn(step int) {
	if s.table.At == showLine {
		s.view, s.ago = widget.Cycle(s.view, step, seasonViews), 0
	} else if ago := s.ago - step; ago >= 0 && !s.span(ago).Last().Before(s.Season.FirstDay()) {
		s.ago = ago
	}
	s.table.Rewind(whenLine)
}

func (*seasonScreen) Traits() screen.Traits { return screen.Traits{FollowsNews: true} }

func (s *seasonScreen) Handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.table.Move(e):
	case key.GoesBack(), key.Chooses() && s.table.At == player.BackLine:
		s.Back()
	case widget.Sideways(key) != 0 && s.table.At != player.BackLine:
		s.turn(widget.Sideways(key))
	case key.Chooses() && s.table.At == showLine:
		s.turn(1)
	case key.Chooses() && s.table.At == whenLine:
		s.turn(-1)
	case key.Code == player.ClubKey:
		s.Filter.Turn(1)
		s.digest = nil
		s.table.Rewind(whenLine)
	case key.Code == 'm' && s.page.Mine.Rank > 0 && s.view != hallView:
		s.table.GoTo(s.page.Mine.Rank - 1)
	case key.Code == 'c' && s.view == dayView:
		s.share(s.span(s.ago).First)
	}
}

func (s *seasonScreen) Paint(p *widget.Page) {
	aside, when := words.Count(s.page.Total, "players"), s.span(s.ago).Title()
	switch {
	case s.view == hallView:
		aside, when = "", "all months"
	case s.view == dayView && s.page.Provisional:
		when = s.span(s.ago).First.Format("Jan 2") + ", provisional"
	}
	if s.view != hallView && s.page.Rule == season.ByPlace {
		aside += ", earlier rule"
	}
	title := "Season"
	if s.view != hallView {
		title = s.Filter.Title(title)
	}
	c := p.Sheet(title, aside)
	show := [...]string{"the month", "the week", "the day", "the hall of fame"}[s.view]
	s.table.PaintHead(p, c, widget.Item{Label: "Back"}, widget.Item{Label: "Show", Value: show, Turnable: true},
		widget.Item{Label: "When", Value: when, Turnable: s.view != hallView})
	list := c.Sub(0, seasonLines+1, games.Size{W: c.W, H: s.height()})
	if s.total() == 0 {
		widget.FlowMiddle(list, widget.Muted([...]string{
			"Nobody has points in this month. Play the dailies, under Today.",
			"Nobody has points in this week.",
			"Nobody has a daily result on this day.", "A month's first three get their medals here.",
		}[s.view]))
	} else {
		headings := widget.Columns{Rank: "#", Name: "name", Figure: "points", Others: s.ofMonth("days")}
		headings.Paint(widget.Strip(c, seasonLines, c.W-1), games.Muted, games.Muted)
	}
	s.paintRows(c, list)
	s.table.Point(list)
	s.table.MarkMore(list)
	p.Footer(widget.Key("←→", "change"), s.Filter.Hint(), widget.Key("c", "share").When(s.view == dayView),
		widget.Key("m", "my row").When(s.page.Mine.Rank > 0 && s.view != hallView))
}

// ofMonth returns the text as an extra column, except in the standing of a single day, which has no such column.
func (s *seasonScreen) ofMonth(text string) []string {
	if s.view == dayView {
		return nil
	}
	return []string{text}
}

func (s *seasonScreen) paintRows(c, list games.Canvas) {
	paint := func(c games.Canvas, y int, row season.Entry) {
		role := games.Plain
		if row.Name != "" && row.Player == s.Player.ID() {
			role = games.Good
		}
		if y >= 0 {
			widget.Columns{
				Rank: strconv.Itoa(row.Rank), Name: row.Shown(), Medal: widget.MedalMark(row.Medal),
				Figure: strconv.Itoa(row.Points), Others: s.ofMonth(strconv.Itoa(row.Days)),
			}.Paint(widget.Strip(c, y, c.W-1), widget.RankRole(row.Rank), role)
		}
	}
	if s.view == hallView {
		for i, podium := range s.hall {
			widget.Write(list, 2, 4*i-s.table.First(), podium.Month.Format("January 2006"), games.Accent)
			if podium.Rule == season.ByPlace {
				widget.Right(list, list.W-2, 4*i-s.table.First(), "earlier rule", games.Muted)
			}
			for _, row := range podium.Rows {
				paint(list, 4*i+row.Rank-s.table.First(), row)
			}
		}
		return
	}
	for y, row := range s.page.Rows {
		paint(list, y, row)
	}
	if mine := s.page.Mine; mine.Rank > 0 && !s.table.InView(mine.Rank-1) {
		paint(c, c.H-1, mine)
	}
}

func (s *Services) medalOf(player persist.PlayerID) widget.Text {
	return widget.MedalMark(s.Season.BestMedal(player))
}

func (s *seasonScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Season",
		Text: s.page.Rule.String() + " Your best 20 days of a month count, and your best 5 of a week; ties go to who got there first. " +
			"A day closes at " + s.Calendar.ClosingTime() + " on the next.\n\n" +
			"A month's first three get a medal, which shows beside their name as ★1, ★2 or ★3.",
		Keys: []widget.Hint{
			widget.Key("← →", "change what is shown, or when"), widget.Key("m", "go to my row"), widget.Key("c", "share the day"), player.ClubHelp,
		},
	}
}
