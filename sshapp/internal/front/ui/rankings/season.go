package rankings

import (
	"cmp"

	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// These are the season's tabs.
const (
	dayView = iota
	weekView
	monthView
	hallView
)

// These are the indexes of the season's filters, after the club's.
const viewFilter, whenFilter = 1, 2

// seasonFilterLines is how many lines lie above the podium.
const seasonFilterLines = 2

// seasonScreen is the standing of a day, a week or a month, or the hall of fame.
type seasonScreen struct {
	ladder
	view    int
	ago     int // months, weeks or days before the present one
	leaders []season.Entry
	page    season.Standing
	hall    []season.Medallists
}

// NewSeason returns the screen of the season, showing the present month's standing.
func NewSeason(s *Services) screen.Screen { return newSeasonScreen(s, s.today()) }

// newSeasonScreen shows the month in which a day lies.
func newSeasonScreen(services *Services, day date.Date) *seasonScreen {
	s := &seasonScreen{ladder: ladder{Services: services}}
	s.read, s.Open, s.Sideways = s.readRows, s.openRow, s.turnWhen
	s.showMonth(day)
	return s
}

func (s *seasonScreen) showMonth(day date.Date) {
	s.view, s.ago = monthView, 0
	for s.span(s.ago).First.After(day) {
		s.ago++
	}
	s.GoToFilter(viewFilter)
	s.changed()
}

// span returns the month, week or day that lies ago such spans before the present one.
func (s *seasonScreen) span(ago int) season.Span {
	of := [...]func(date.Date) season.Span{season.Day, season.Week, season.Month, season.Month}[s.view]
	return of(s.today()).Add(-ago)
}

func (s *seasonScreen) turnView(step int) {
	s.view, s.ago = widget.Cycle(s.view, step, hallView+1), 0
	s.changed()
}

func (s *seasonScreen) turnWhen(step int) {
	if ago := s.ago - step; s.view != hallView && ago >= 0 && !s.span(ago).Last().Before(s.Season.FirstDay()) {
		s.ago = ago
		s.changed()
	}
}

func (s *seasonScreen) Refresh() {
	views := widget.Filter{Labels: []string{"day", "week", "month", "hall of fame"}, At: s.view, Turn: s.turnView}
	s.Filters = []widget.Filter{s.Filter.Tabs(s.changed), views, widget.Stepper(s.span(s.ago).Title(), s.turnWhen)}
	s.Buttons = []widget.Button{{Label: "Today's deals", Press: func() { s.Send(screen.OpenDay{}) }}, {Label: "Back", Press: s.Back}}
	if s.view == hallView {
		s.Filters[0], s.Filters[whenFilter] = widget.Filter{}, widget.Filter{}
	}
	s.load(seasonFilterLines)
}

func (s *seasonScreen) readRows(first, height int) (total, mine int) {
	var err error
	if s.view == hallView {
		s.hall, err = s.Answers.HallOfFame()
		s.Complain(err)
		return len(s.hall), 0
	}
	top, failure := s.Answers.Standing(s.span(s.ago), s.Filter.Club(), s.Player.ID(), 0, 3)
	s.leaders = top.Rows
	s.page, err = s.Answers.Standing(s.span(s.ago), s.Filter.Club(), s.Player.ID(), first, height)
	s.Complain(cmp.Or(err, failure))
	return s.page.Total, s.page.Mine.Rank
}

// entry returns a row of the standing, which must be in view.
func (s *seasonScreen) entry(row int) season.Entry {
	if i := row - s.First(); i >= 0 && i < len(s.page.Rows) {
		return s.page.Rows[i]
	}
	return season.Entry{}
}

func (s *seasonScreen) isMe(e season.Entry) bool { return e.Name != "" && e.Player == s.Player.ID() }

// choice returns what Enter does on a row, with the footer's word for that.
func (s *seasonScreen) choice(row int) widget.Button {
	switch e := s.entry(row); {
	case s.view == hallView:
		return widget.Button{Label: "that month", Press: func() { s.showMonth(s.hall[row].Month) }}
	case s.isMe(e):
		return widget.Button{Label: "my month", Press: func() { s.Push(newMonthScreen(s.Services)) }}
	case e.Name != "":
		return widget.Button{Label: "compare", Press: func() { s.openVersus(e.Name) }}
	default:
		return widget.Button{Press: func() {}}
	}
}

func (s *seasonScreen) openRow(row int) { s.choice(row).Press() }

func (s *seasonScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); key.Code == 'c' && s.view == dayView {
		s.share(s.span(s.ago).First)
	} else {
		s.ladder.Handle(e)
	}
}

func (s *seasonScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Season",
		Text: s.page.Rule.String() + " Your best 20 days of a month count, and your best 5 of a week; ties go to who got there first. " +
			"A day closes at " + s.Calendar.ClosingTime() + " on the next.\n\n" +
			"A month's first three get a medal, which shows beside their name as ★1, ★2 or ★3.",
		Keys: []widget.Hint{
			widget.Key("← →", "change what is shown, or when"), widget.Key("Enter", "on a name: compare the two of you"),
			widget.Key("m", "go to my row"), widget.Key("c", "share the day"), player.ClubHelp,
		},
	}
}
