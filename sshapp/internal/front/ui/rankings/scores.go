package rankings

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
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// These lines stand above the table's rows. The cursor passes through them too.
const (
	metricLine = player.ModeLine + 1 + iota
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
	// dailyPeriods are the periods of a daily. They include yesterday, since anyone may replay yesterday's runs.
	dailyPeriods = []period{today, {"yesterday", func(day date.Date) persist.Period { return persist.Day(day.AddDays(-1)) }}}
)

type scoresScreen struct {
	*Services
	screen.Base
	mode           *games.Mode
	metric, period int
	table          widget.Table

	page   scores.Excerpt
	loaded [2]int // the first row and the height that page was read for
	digest *news.Digest
}

// NewScores returns the screen of a mode's tables. For a daily, yesterday chooses yesterday's table in place of today's.
func NewScores(services *Services, mode *games.Mode, yesterday bool) screen.Screen {
	s := &scoresScreen{Services: services, mode: mode, table: widget.Table{Head: selectorLines, At: player.GameLine}}
	if page, _ := s.Scores.Excerpt(s.query(), s.Player.ID(), 0, 0); page.Total > 0 { // if this fails, Refresh fails too and says why
		s.page, s.table.At = page, selectorLines
		if page.Mine.Rank <= widget.PageStep {
			s.table.At += max(0, page.Mine.Rank-1)
		}
	}
	if yesterday {
		s.turn(periodLine, 1)
	}
	return s
}

func (s *scoresScreen) Shown() {
	s.digest = nil
}

func (s *scoresScreen) periods() []period {
	if s.mode.Daily {
		return dailyPeriods
	}
	return periods
}

func (s *scoresScreen) query() scores.Query {
	return scores.Query{Mode: s.mode, By: s.mode.Tables[s.metric], Period: s.periods()[s.period].of(s.today()), Club: s.Filter.Club()}
}

func (s *scoresScreen) turn(selector, step int) {
	switch selector {
	case metricLine:
		s.metric = widget.Cycle(s.metric, step, len(s.mode.Tables))
	case periodLine:
		s.period = widget.Cycle(s.period, step, len(s.periods()))
	default:
		old := s.mode
		s.mode = s.Modes.Turn(old, selector, step, player.HasTables)
		if s.mode.Daily != old.Daily {
			s.period = 0
		}
		s.metric = max(0, slices.Index(s.mode.Tables, old.Tables[s.metric]))
	}
	s.digest = nil
	s.table.Rewind(selectorLines)
}

// chosen returns the row that the cursor is on, or false if the cursor is above the rows.
func (s *scoresScreen) chosen() (_ persist.Row, onRow bool) {
	row, onRow := s.table.Row()
	if i := row - s.table.First(); onRow && i < len(s.page.Rows) {
		return s.page.Rows[i], true
	}
	return persist.Row{}, false
}

func (*scoresScreen) Traits() screen.Traits { return screen.Traits{FollowsNews: true} }

func (s *scoresScreen) Handle(e term.Event) {
	key, _ := e.(term.Key)
	chosen, onRow := s.chosen()
	switch {
	case s.table.Move(e):
	case s.table.At == player.BackLine && (key.Chooses() || key.Code == term.Left):
		s.Back()
	case widget.Sideways(key) != 0:
		s.turn(s.table.At, widget.Sideways(key))
	case key.Code == player.ClubKey:
		s.Filter.Turn(1)
		s.digest = nil
		s.table.Rewind(selectorLines)
	case key.Code == term.Tab:
		s.turn(metricLine, 1)
	case key.Code == 'p':
		s.turn(periodLine, 1)
	case key.Code == 'm' && s.page.Mine.Rank > 0:
		s.table.GoTo(s.page.Mine.Rank - 1)
	case key.GoesBack():
		s.Back()
	case key.Chooses() && s.table.At < selectorLines:
		s.turn(s.table.At, 1)
	case !onRow:
	case key.Chooses():
		s.openReplay(chosen.Run.ID)
	case key.Code == 'g':
		if rival, err := s.Scores.Replay(chosen.Run.ID, backend.Viewer(s.Player.Visitor)); !s.Complain(err) &&
			!s.Complain(rival.Raceable()) {
			s.Send(screen.RaceGhost{Rival: rival})
		}
	}
}

// These are how many lines of the sheet lie above the rows and under them.
const linesAbove, linesUnder = selectorLines + 1, 1

// Refresh reads the rows in view again if the table has scrolled or there is a new digest of the news.
func (s *scoresScreen) Refresh() {
	height := max(1, s.Layout.SheetSize().H-linesAbove-linesUnder)
	s.table.Scroll(height, s.page.Total)
	for range 2 { // read twice if the table has shrunk and so scrolls back
		if wanted := [2]int{s.table.First(), height}; wanted != s.loaded || s.digest != s.News.Digest() {
			var err error
			s.loaded, s.digest = wanted, s.News.Digest()
			s.page, err = s.Scores.Excerpt(s.query(), s.Player.ID(), s.table.First(), height)
			s.Complain(err)
		}
		if s.page.Total == 0 && s.table.At >= selectorLines {
			s.table.At = player.ModeLine // on this line, Left and Right change the mode as they did on a row
		}
		s.table.Scroll(height, s.page.Total)
	}
}

func (s *scoresScreen) Paint(p *widget.Page) {
	c := p.Sheet("Scores", "")
	list := c.Sub(0, linesAbove, games.Size{W: c.W, H: c.H - linesAbove - linesUnder})
	by := s.query().By
	p.Header(s.Filter.Title("Scores: "+s.mode.Title()), words.Count(s.page.Total, "players"))
	s.table.PaintHead(p, c, append(player.ModeItems(s.mode), widget.Item{Label: "By", Value: string(by), Turnable: true},
		widget.Item{Label: "When", Value: s.periods()[s.period].label, Turnable: true})...)
	if s.page.Total == 0 {
		widget.FlowMiddle(list, widget.Muted(s.page.Absence()))
	} else {
		headings := widget.Columns{Rank: "#", Name: "name", Figure: string(by), Date: "date"}
		for _, column := range s.page.Columns(persist.Row{}) {
			headings.Others = append(headings.Others, column.Heading)
		}
		headings.Paint(widget.Strip(c, linesAbove-1, c.W), games.Muted, games.Muted)
	}
	s.table.PaintRows(p, list, func(line games.Canvas, row int) {
		if i := row - s.table.First(); i < len(s.page.Rows) {
			s.paintRow(line, s.page.Rows[i])
		}
	})
	s.table.MarkMore(list)
	if mine := s.page.Mine; mine.Rank > 0 && !s.table.InView(mine.Rank-1) {
		s.paintRow(widget.Strip(c, c.H-1, c.W), mine)
	}
	s.table.Point(list)
	chosen, onRow := s.chosen()
	if onRow && s.page.Gone[chosen.Run.ID] {
		p.Suggest("The moves of this run are gone.", games.Muted)
	}
	p.Footer(widget.Key("Enter", "replay").When(onRow), s.Filter.Hint(), widget.Key("g", "ghost").When(onRow),
		widget.Key("←→", "change"), widget.Key("Tab", "by"), widget.Key("p", "when"),
		widget.Key("m", "my row").When(s.page.Mine.Rank > 0))
}

func (s *scoresScreen) paintRow(c games.Canvas, r persist.Row) {
	by, role := s.query().By, games.Plain
	if r.Rank == s.page.Mine.Rank {
		role = games.Good
		c.Set(0, 0, '●', role)
	}
	text := widget.Columns{
		Rank: strconv.Itoa(r.Rank), Name: results.Name(r.Name, r.Run.Player), Medal: s.medalOf(r.Run.Player),
		Figure: results.Figure(by, r), Date: r.Run.Date().String(),
	}
	for _, column := range s.page.Columns(r) {
		text.Others = append(text.Others, column.Text)
	}
	text.Paint(c, widget.RankRole(r.Rank), role)
}

func (s *scoresScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Scores",
		Text: "One row a player: their best. Days and weeks are in " + s.Calendar.Zone() + ".\n\n" +
			"ao5 is five runs in a row, without the best and the worst, averaged; " +
			"ao12 is the same of twelve. An abandoned or unranked run counts as the worst.",
		Keys: []widget.Hint{
			widget.Key("↑ ↓", "move; also PgUp, PgDn, Home, End"), widget.Key("← →", "change the game, mode, measure or period"),
			widget.Key("Tab, p", "next measure, next period"),
			widget.Key("m", "go to my row"), widget.Key("Enter", "replay that run"), widget.Key("g", "race its ghost"), player.ClubHelp,
		},
	}
}

// openReplay plays a stored run back, or says why it cannot.
func (s *Services) openReplay(id persist.RunID) {
	if r, err := s.Scores.Replay(id, backend.Viewer(s.Player.Visitor)); !s.Complain(err) {
		s.Send(screen.OpenReplay{Replay: r})
	}
}
