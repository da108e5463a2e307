package ui

import (
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// The things that the season's screen can show.
const (
	monthView = iota
	dayView
	hallView
	seasonViews
)

// The lines above its rows.
const (
	showLine = backLine + 1 + iota
	whenLine
	seasonLines
)

type seasonScreen struct {
	*session
	followsNews
	view        int
	ago         int // months or days before the present one
	focus, rows widget.Cursor
	page        season.Standing
	hall        []season.Medallists
	loaded      [4]int
	digest      *news.Digest
}

func newSeasonScreen(s *session, view int) *seasonScreen {
	return &seasonScreen{session: s, followsNews: followsNews{s}, view: view, focus: widget.Cursor{At: showLine}}
}

func (s *seasonScreen) when(ago int) date.Date {
	if s.view == dayView {
		return s.today().AddDays(-ago)
	}
	return s.today().MonthsLater(-ago)
}

func (s *seasonScreen) height() int { return max(1, s.layout.SheetSize().H-seasonLines-2) }

func (s *seasonScreen) total() int {
	if s.view == hallView {
		return 4 * len(s.hall)
	}
	return s.page.Total
}

func (s *seasonScreen) refresh() {
	s.rows.At = s.focus.At - seasonLines
	s.rows.Reveal(s.height(), s.total())
	if wanted := [4]int{s.view, s.ago, s.rows.First, s.height()}; wanted != s.loaded || s.digest != s.news.Digest() {
		var err error
		s.loaded, s.digest = wanted, s.news.Digest()
		switch s.view {
		case monthView:
			s.page, err = s.answers.Standing(season.Month(s.when(s.ago)), s.club(), s.visitor.ID(), s.rows.First, s.height())
		case dayView:
			s.page, err = s.answers.Standing(season.Day(s.when(s.ago)), s.club(), s.visitor.ID(), s.rows.First, s.height())
		default:
			s.hall, err = s.answers.HallOfFame()
		}
		s.complain(err)
	}
	s.focus.At = min(s.focus.At, seasonLines+s.total()-1)
}

func (s *seasonScreen) turn(step int) {
	first := s.season.FirstDay()
	if s.view != dayView {
		first = first.FirstOfMonth()
	}
	if s.focus.At == showLine {
		s.view, s.ago = widget.Cycle(s.view, step, seasonViews), 0
	} else if ago := s.ago - step; ago >= 0 && !s.when(ago).Before(first) {
		s.ago = ago
	}
	s.rows, s.focus.At = widget.Cursor{}, min(s.focus.At, whenLine)
}

func (s *seasonScreen) handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.focus.Move(e, seasonLines+s.total()):
	case key.GoesBack(), key.Chooses() && s.focus.At == backLine:
		s.back()
	case widget.Sideways(key) != 0 && s.focus.At != backLine:
		s.turn(widget.Sideways(key))
	case key.Chooses() && s.focus.At == showLine:
		s.turn(1)
	case key.Chooses() && s.focus.At == whenLine:
		s.turn(-1)
	case key.Code == clubKey:
		s.turnClub(1)
		s.digest = nil
		s.rows, s.focus.At = widget.Cursor{}, min(s.focus.At, whenLine)
	case key.Code == 'm' && s.page.Mine.Rank > 0 && s.view != hallView:
		s.focus.At = seasonLines + s.page.Mine.Rank - 1
	case key.Code == 'c' && s.view == dayView:
		s.share(s.when(s.ago))
	}
}

func (s *seasonScreen) paint(p *widget.Page) {
	aside, when := words.Count(s.page.Total, "players"), s.when(s.ago).Format("January 2006")
	switch {
	case s.view == hallView:
		aside, when = "", "all months"
	case s.view == dayView && s.page.Provisional:
		when = s.when(s.ago).Format("Jan 2") + ", provisional"
	case s.view == dayView:
		when = s.when(s.ago).Format("January 2, 2006")
	}
	if s.view != hallView && s.page.Rule == season.ByPlace {
		aside += ", earlier rule"
	}
	title := "Season"
	if s.view != hallView {
		title = s.among(title)
	}
	c := p.Sheet(title, aside)
	show := [...]string{"the month", "the day", "the hall of fame"}[s.view]
	for i, item := range []widget.Item{{Label: "Back"}, {Label: "Show", Value: show, Turnable: true},
		{Label: "When", Value: when, Turnable: s.view != hallView}} {
		p.Item(widget.Strip(c, i, c.W), i, item, i == s.focus.At)
	}
	list := c.Sub(0, seasonLines+1, games.Size{W: c.W, H: s.height()})
	if s.total() == 0 {
		widget.FlowMiddle(list, widget.Muted([...]string{
			"Nobody has points in this month. Play the dailies, under Today.",
			"Nobody has a daily result on this day.", "A month's first three get their medals here.",
		}[s.view]))
	} else {
		paintColumns(widget.Strip(c, seasonLines, c.W-1), games.Muted, games.Muted, columns{
			rank: "#", name: "name", first: "points", others: s.ofMonth("days"),
		})
	}
	s.paintRows(c, list)

	if s.focus.At >= seasonLines {
		widget.Point(list, s.rows.At-s.rows.First)
	}
	widget.MarkMore(list, s.rows.First > 0, s.rows.First+list.H < s.total())
	p.Footer(widget.Key("←→", "change"), s.clubHint(), widget.Key("c", "share").When(s.view == dayView),
		widget.Key("m", "my row").When(s.page.Mine.Rank > 0 && s.view != hallView))
}

// ofMonth returns a column that a single day has no use for.
func (s *seasonScreen) ofMonth(text string) []string {
	if s.view == dayView {
		return nil
	}
	return []string{text}
}

func (s *seasonScreen) paintRows(c, list games.Canvas) {
	paint := func(c games.Canvas, y int, row season.Entry) {
		role := games.Plain
		if row.Name != "" && row.Player == s.visitor.ID() {
			role = games.Good
		}
		if y >= 0 {
			paintColumns(widget.Strip(c, y, c.W-1), widget.Medal(row.Rank), role,
				columns{
					rank: strconv.Itoa(row.Rank), name: row.Shown(), medal: medalMark(row.Medal),
					first: strconv.Itoa(row.Points), others: s.ofMonth(strconv.Itoa(row.Days)),
				})
		}
	}
	if s.view == hallView {
		for i, podium := range s.hall {
			widget.Write(list, 2, 4*i-s.rows.First, podium.Month.Format("January 2006"), games.Accent)
			if podium.Rule == season.ByPlace {
				widget.Right(list, list.W-2, 4*i-s.rows.First, "earlier rule", games.Muted)
			}
			for _, row := range podium.Rows {
				paint(list, 4*i+row.Rank-s.rows.First, row)
			}
		}
		return
	}
	for y, row := range s.page.Rows {
		paint(list, y, row)
	}
	if mine := s.page.Mine.Rank - 1; mine >= 0 && (mine < s.rows.First || mine >= s.rows.First+list.H) {
		paint(c, c.H-1, s.page.Mine)
	}
}

func (s *session) medalOf(player persist.PlayerID) widget.Text {
	return medalMark(s.season.BestMedal(player))
}

// medalMark is blank for place 0. Its digit tells the metal without colour.
func medalMark(place int) widget.Text {
	if place == 0 {
		return widget.Blank
	}
	return widget.Text{Text: "★" + strconv.Itoa(place), Role: [...]games.Role{1: games.Warning, 2: games.Muted, 3: games.Hue(1)}[place]}
}

func (s *seasonScreen) help() topic {
	return topic{
		title: "Season",
		text: s.page.Rule.String() + " Your best 20 days of a month count, and ties go to who got there first. " +
			"A day closes at " + s.calendar.ClosingTime() + " on the next.\n\n" +
			"A month's first three get a medal, which shows beside their name as ★1, ★2 or ★3.",
		keys: []widget.Hint{
			widget.Key("← →", "change what is shown, or when"), widget.Key("m", "go to my row"), widget.Key("c", "share the day"), clubHelp,
		},
	}
}
