package tui

import (
	"slices"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/news"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// The lines above a table's rows, which the cursor passes through too.
const (
	modeLine = iota
	metricLine
	periodLine
	selectorLines
)

type period struct {
	label string
	of    func(now time.Time) persist.Period
}

var (
	today   = period{"today", persist.Day}
	periods = []period{{"all time", func(time.Time) persist.Period { return persist.AllTime }}, {"this week", persist.Week}, today}
	// dailyPeriods has yesterday, whose replays are open to all.
	dailyPeriods = []period{today, {"yesterday", func(now time.Time) persist.Period { return persist.Day(now.Add(-24 * time.Hour)) }}}
)

type tableScreen struct {
	*model
	mode           *games.Mode
	metric, period int
	focus          cursor // over the selectors and then the rows
	rows           cursor

	page   scores.Page
	loaded cursor // the first row and the height that page was read for
	digest *news.Digest
}

func newTableScreen(m *model, mode *games.Mode) *tableScreen {
	s := &tableScreen{model: m, mode: mode}
	if page, _ := m.Backend.Scores.Page(s.query(), m.Visitor.ID(), 0, 0); page.Total > 0 { // load reports any failure
		s.page, s.focus.at = page, selectorLines
		if page.Mine.Rank <= pageStep {
			s.focus.at += max(0, page.Mine.Rank-1)
		}
	}
	return s
}

func (s *tableScreen) shown() {
	s.Backend.News.Readers.Add(s.Visitor.Client.Signal)
	s.digest = nil
}

func (s *tableScreen) hidden() { s.Backend.News.Readers.Remove(s.Visitor.Client.Signal) }

func (s *tableScreen) closed() {}

func (s *tableScreen) periods() []period {
	if s.mode.Daily {
		return dailyPeriods
	}
	return periods
}

func (s *tableScreen) query() scores.Query {
	return scores.Query{Mode: s.mode, By: s.mode.Tables[s.metric], Period: s.periods()[s.period].of(s.now)}
}

// nextMode steps through the modes that suit.
func (m *model) nextMode(from *games.Mode, step int, suits func(*games.Mode) bool) *games.Mode {
	modes := slices.DeleteFunc(slices.Clone(m.Backend.Catalogue.Modes), func(mode *games.Mode) bool { return !suits(mode) })
	return modes[cycle(slices.Index(modes, from), step, len(modes))]
}

func hasTables(mode *games.Mode) bool { return len(mode.Tables) > 0 }

func (s *tableScreen) turn(selector, step int) {
	switch selector {
	case metricLine:
		s.metric = cycle(s.metric, step, len(s.mode.Tables))
	case periodLine:
		s.period = cycle(s.period, step, len(s.periods()))
	default:
		old := s.mode
		if s.mode = s.nextMode(old, step, hasTables); s.mode.Daily != old.Daily {
			s.period = 0
		}
		s.metric = max(0, slices.Index(s.mode.Tables, old.Tables[s.metric]))
	}
	s.digest, s.rows, s.focus.at = nil, cursor{}, min(s.focus.at, selectorLines)
}

func (s *tableScreen) update(msg tea.Msg) tea.Cmd {
	key, _ := msg.(term.Key)
	chosen := s.focus.at - selectorLines - s.rows.first
	switch {
	case s.focus.move(key, selectorLines+s.page.Total):
	case sideways(key) != 0:
		s.turn(s.focus.at, sideways(key))
	case key.Code == term.Tab:
		s.turn(metricLine, 1)
	case key.Code == 'p':
		s.turn(periodLine, 1)
	case key.Code == 'm' && s.page.Mine.Rank > 0:
		s.focus.at = selectorLines + s.page.Mine.Rank - 1
	case key.GoesBack():
		s.back()
	case key.Chooses() && s.focus.at < selectorLines:
		s.turn(s.focus.at, 1)
	case s.focus.at < selectorLines || chosen >= len(s.page.Rows):
	case key.Chooses():
		s.openReplay(s.page.Rows[chosen].Run.ID)
	case key.Code == 'g':
		if rival, err := s.Backend.Scores.Replay(s.page.Rows[chosen].Run.ID, backend.Viewer(s.Visitor)); !s.complain(err) {
			s.push(newPlayScreen(s.model, rival.Mode, rival))
		}
	}
	return nil
}

// load reads the rows in view, if they or the news have changed.
func (s *tableScreen) load(height int) {
	for range 2 { // the total may have shrunk under the cursor
		s.rows.at = s.focus.at - selectorLines
		s.rows.reveal(height, s.page.Total)
		if wanted := (cursor{at: height, first: s.rows.first}); wanted != s.loaded || s.digest != s.Backend.News.Digest() {
			var err error
			s.page, err = s.Backend.Scores.Page(s.query(), s.Visitor.ID(), s.rows.first, height)
			s.loaded, s.digest = wanted, s.Backend.News.Digest()
			s.complain(err)
		}
		if s.page.Total == 0 && s.focus.at >= selectorLines {
			s.focus.at = modeLine // where Left and Right do what they did on a row
		}
		s.focus.at = min(s.focus.at, selectorLines+s.page.Total-1)
	}
}

func (s *tableScreen) paint(p page) {
	const above, under = selectorLines + 2, 1
	c := p.sheet("Scores", "")
	list := c.Sub(0, above, games.Size{W: c.W, H: c.H - above - under})
	s.load(list.H)
	by := s.query().By
	p.header("Scores", words.Count(s.page.Total, "players"))
	for i, value := range []string{s.mode.Title(), string(by), s.periods()[s.period].label} {
		paintChoice(c.Sub(2, i, games.Size{W: c.W - 3, H: 1}), []string{"Mode", "By", "When"}[i], value, i == s.focus.at)
	}
	if s.page.Total == 0 {
		flowMiddle(list, line{"Nobody is on this table yet.", games.Muted})
	} else {
		second, _ := words.Second(by, persist.Row{})
		paintColumns(row(c, above-1, c.W), games.Muted, games.Muted, columns{"#", "name", string(by), second, "date"})
	}
	for y, r := range s.page.Rows {
		s.paintRow(row(list, y, c.W), r)
	}
	if mine := s.page.Mine.Rank - 1; mine >= 0 && (mine < s.rows.first || mine >= s.rows.first+list.H) {
		s.paintRow(row(c, c.H-1, c.W), s.page.Mine)
	}
	chosen := s.focus.at - selectorLines - s.rows.first
	onRow := s.focus.at >= selectorLines && chosen < len(s.page.Rows)
	if !onRow {
		point(c, s.focus.at)
	} else if point(list, chosen); s.page.Gone[s.page.Rows[chosen].Run.ID] {
		p.suggest("The moves of this run are gone.", games.Muted)
	}
	p.footer(hint{"Enter", "replay"}.when(onRow), hint{"g", "ghost"}.when(onRow), hint{"←→", "change"}, hint{"Tab", "by"}, hint{"p", "when"},
		hint{"m", "my row"}.when(s.page.Mine.Rank > 0))
}

func (s *tableScreen) paintRow(c games.Canvas, r persist.Row) {
	by, role := s.query().By, games.Plain
	if r.Rank == s.page.Mine.Rank {
		role = games.Good
		c.Set(0, 0, '●', role)
	}
	_, second := words.Second(by, r)
	paintColumns(c, medal(r.Rank), role, columns{strconv.Itoa(r.Rank), r.Name, words.Figure(by, r), second, r.Run.Began.Format(time.DateOnly)})
}

type columns struct{ rank, name, first, second, date string }

func paintColumns(c games.Canvas, rankRole, role games.Role, text columns) {
	end := c.W - 1
	if c.W >= 60 {
		right(c, end, 0, text.date, games.Muted)
		end -= 12
	}
	right(c, end, 0, text.second, games.Muted)
	end = right(c, end-max(9, len(text.second)+1), 0, text.first, role)
	start := write(c, max(1, 4-len(text.rank)), 0, text.rank, rankRole) + 1
	write(row(c, 0, end-1), start, 0, text.name, role)
}

func (s *tableScreen) help() topic {
	return topic{
		title: "Scores",
		text: "One row a player: their best. Days and weeks are in UTC.\n\n" +
			"ao5 is five runs in a row, without the best and the worst, averaged. An abandoned or unranked run counts as the worst.",
		keys: []hint{
			{"↑ ↓", "move; also PgUp, PgDn, Home, End"}, {"← →", "change the mode, measure or period"}, {"Tab, p", "next measure, next period"},
			{"m", "go to my row"}, {"Enter", "replay that run"}, {"g", "race its ghost"},
		},
	}
}
