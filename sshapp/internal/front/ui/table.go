package ui

import (
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// The lines above a table's rows, which the cursor passes through too.
const (
	metricLine = modeLine + 1 + iota
	periodLine
	selectorLines
)

type period struct {
	label string
	of    func(day date.Date) persist.Period
}

var (
	today   = period{"today", persist.Day}
	periods = []period{{"all time", func(date.Date) persist.Period { return persist.AllTime }}, {"this week", persist.Week}, today}
	// dailyPeriods has yesterday, whose replays are open to all.
	dailyPeriods = []period{today, {"yesterday", func(day date.Date) persist.Period { return persist.Day(day.AddDays(-1)) }}}
)

type tableScreen struct {
	*session
	followsNews
	mode           *games.Mode
	metric, period int
	focus          widget.Cursor // over the selectors and then the rows
	rows           widget.Cursor

	page   scores.Excerpt
	loaded [2]int // the first row and the height that page was read for
	digest *news.Digest
}

func newTableScreen(session *session, mode *games.Mode) *tableScreen {
	s := &tableScreen{session: session, followsNews: followsNews{session}, mode: mode, focus: widget.Cursor{At: gameLine}}
	if page, _ := s.scores.Excerpt(s.query(), s.visitor.ID(), 0, 0); page.Total > 0 { // load reports any failure
		s.page, s.focus.At = page, selectorLines
		if page.Mine.Rank <= widget.PageStep {
			s.focus.At += max(0, page.Mine.Rank-1)
		}
	}
	return s
}

func (s *tableScreen) shown() {
	s.followsNews.shown()
	s.digest = nil
}

func (s *tableScreen) periods() []period {
	if s.mode.Daily {
		return dailyPeriods
	}
	return periods
}

func (s *tableScreen) query() scores.Query {
	return scores.Query{Mode: s.mode, By: s.mode.Tables[s.metric], Period: s.periods()[s.period].of(s.today()), Club: s.club()}
}

func (s *tableScreen) turn(selector, step int) {
	switch selector {
	case metricLine:
		s.metric = widget.Cycle(s.metric, step, len(s.mode.Tables))
	case periodLine:
		s.period = widget.Cycle(s.period, step, len(s.periods()))
	default:
		old := s.mode
		s.mode = s.turnMode(old, selector, step, hasTables)
		if s.mode.Daily != old.Daily {
			s.period = 0
		}
		s.metric = max(0, slices.Index(s.mode.Tables, old.Tables[s.metric]))
	}
	s.digest, s.rows, s.focus.At = nil, widget.Cursor{}, min(s.focus.At, selectorLines)
}

func (s *tableScreen) handle(e term.Event) {
	key, _ := e.(term.Key)
	chosen := s.focus.At - selectorLines - s.rows.First
	switch {
	case s.focus.Move(e, selectorLines+s.page.Total):
	case s.focus.At == backLine && (key.Chooses() || key.Code == term.Left):
		s.back()
	case widget.Sideways(key) != 0:
		s.turn(s.focus.At, widget.Sideways(key))
	case key.Code == clubKey:
		s.turnClub(1)
		s.digest = nil
		s.rows, s.focus.At = widget.Cursor{}, min(s.focus.At, selectorLines)
	case key.Code == term.Tab:
		s.turn(metricLine, 1)
	case key.Code == 'p':
		s.turn(periodLine, 1)
	case key.Code == 'm' && s.page.Mine.Rank > 0:
		s.focus.At = selectorLines + s.page.Mine.Rank - 1
	case key.GoesBack():
		s.back()
	case key.Chooses() && s.focus.At < selectorLines:
		s.turn(s.focus.At, 1)
	case s.focus.At < selectorLines || chosen >= len(s.page.Rows):
	case key.Chooses():
		s.openReplay(s.page.Rows[chosen].Run.ID)
	case key.Code == 'g':
		if rival, err := s.scores.Replay(s.page.Rows[chosen].Run.ID, backend.Viewer(s.visitor)); !s.complain(err) &&
			!s.complain(rival.Raceable()) {
			s.closeWhere(func(other screen) bool { // one ghost at a time: each holds a whole record
				play, is := other.(interface{ racesGhost() bool })
				return is && play.racesGhost()
			})
			s.push(newPlayScreen(s.session, rival.Mode, rival))
		}
	}
}

// The lines of a sheet above and under the rows.
const above, under = selectorLines + 1, 1

// refresh reads the rows in view, if they or the news have changed.
func (s *tableScreen) refresh() {
	height := max(1, s.layout.SheetSize().H-above-under)
	for range 2 { // the total may have shrunk under the cursor
		s.rows.At = s.focus.At - selectorLines
		s.rows.Reveal(height, s.page.Total)
		if wanted := [2]int{s.rows.First, height}; wanted != s.loaded || s.digest != s.news.Digest() {
			var err error
			s.loaded, s.digest = wanted, s.news.Digest()
			s.page, err = s.scores.Excerpt(s.query(), s.visitor.ID(), s.rows.First, height)
			s.complain(err)
		}
		if s.page.Total == 0 && s.focus.At >= selectorLines {
			s.focus.At = modeLine // where Left and Right do what they did on a row
		}
		s.focus.At = min(s.focus.At, selectorLines+s.page.Total-1)
	}
}

func (s *tableScreen) paint(p *widget.Page) {
	c := p.Sheet("Scores", "")
	list := c.Sub(0, above, games.Size{W: c.W, H: c.H - above - under})
	by := s.query().By
	p.Header(s.among("Scores: "+s.mode.Title()), words.Count(s.page.Total, "players"))
	for i, item := range append(modeItems(s.mode), widget.Item{Label: "By", Value: string(by), Turnable: true},
		widget.Item{Label: "When", Value: s.periods()[s.period].label, Turnable: true}) {
		p.Item(widget.Strip(c, i, c.W), i, item, i == s.focus.At)
	}
	if s.page.Total == 0 {
		widget.FlowMiddle(list, widget.Muted(s.page.Absence()))
	} else {
		headings := columns{rank: "#", name: "name", first: string(by), date: "date"}
		for _, column := range s.page.Columns(persist.Row{}) {
			headings.others = append(headings.others, column.Heading)
		}
		paintColumns(widget.Strip(c, above-1, c.W), games.Muted, games.Muted, headings)
	}
	for y, r := range s.page.Rows {
		s.paintRow(widget.Strip(list, y, c.W), r)
		p.Offer(widget.Strip(list, y, c.W), selectorLines+s.rows.First+y, term.Enter)
	}
	widget.MarkMore(list, s.rows.First > 0, s.rows.First+list.H < s.page.Total)
	if mine := s.page.Mine.Rank - 1; mine >= 0 && (mine < s.rows.First || mine >= s.rows.First+list.H) {
		s.paintRow(widget.Strip(c, c.H-1, c.W), s.page.Mine)
	}
	chosen := s.focus.At - selectorLines - s.rows.First
	onRow := s.focus.At >= selectorLines && chosen < len(s.page.Rows)
	if onRow {
		widget.Point(list, chosen)
	}
	if onRow && s.page.Gone[s.page.Rows[chosen].Run.ID] {
		p.Suggest("The moves of this run are gone.", games.Muted)
	}
	p.Footer(widget.Key("Enter", "replay").When(onRow), s.clubHint(), widget.Key("g", "ghost").When(onRow),
		widget.Key("←→", "change"), widget.Key("Tab", "by"), widget.Key("p", "when"),
		widget.Key("m", "my row").When(s.page.Mine.Rank > 0))
}

func (s *tableScreen) paintRow(c games.Canvas, r persist.Row) {
	by, role := s.query().By, games.Plain
	if r.Rank == s.page.Mine.Rank {
		role = games.Good
		c.Set(0, 0, '●', role)
	}
	text := columns{
		rank: strconv.Itoa(r.Rank), name: results.Name(r.Name, r.Run.Player), medal: s.medalOf(r.Run.Player),
		first: results.Figure(by, r), date: r.Run.Date().String(),
	}
	for _, column := range s.page.Columns(r) {
		text.others = append(text.others, column.Text)
	}
	paintColumns(c, widget.Medal(r.Rank), role, text)
}

type columns struct {
	rank, name, first, date string
	medal                   widget.Text
	others                  []string // as many as fit
}

func paintColumns(c games.Canvas, rankRole, role games.Role, text columns) {
	end := c.W - 1
	if c.W >= 60 && text.date != "" {
		widget.Right(c, end, 0, text.date, games.Muted)
		end -= 12
	}
	const otherWidth, rest = 10, 28
	for _, other := range slices.Backward(text.others[:min(len(text.others), max(1, (end-rest)/otherWidth))]) {
		widget.Right(c, end, 0, other, games.Muted)
		end -= otherWidth
	}
	end = widget.Right(c, end, 0, text.first, role)
	start := widget.Write(c, max(1, 4-len(text.rank)), 0, text.rank, rankRole) + 1
	paintName(c.Sub(start, 0, games.Size{W: end - 1 - start, H: 1}), text.name, role, text.medal)
}

func (s *tableScreen) help() topic {
	return topic{
		title: "Scores",
		text: "One row a player: their best. Days and weeks are in " + s.calendar.Zone() + ".\n\n" +
			"ao5 is five runs in a row, without the best and the worst, averaged; " +
			"ao12 is the same of twelve. An abandoned or unranked run counts as the worst.",
		keys: []widget.Hint{
			widget.Key("↑ ↓", "move; also PgUp, PgDn, Home, End"), widget.Key("← →", "change the game, mode, measure or period"),
			widget.Key("Tab, p", "next measure, next period"),
			widget.Key("m", "go to my row"), widget.Key("Enter", "replay that run"), widget.Key("g", "race its ghost"), clubHelp,
		},
	}
}

// paintName cuts a name short before it does the medal.
func paintName(c games.Canvas, name string, role games.Role, medal widget.Text) {
	room := c.W
	if medal.Text != "" {
		room -= 1 + term.TextWidth(medal.Text)
	}
	widget.Write(c, widget.Write(widget.Strip(c, 0, room), 0, 0, name, role)+1, 0, medal.Text, medal.Role)
}
