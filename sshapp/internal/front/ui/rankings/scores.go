package rankings

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// These are the indexes of the filters of a screen about one mode, after the club's.
const (
	gameFilter = 1 + iota
	modeFilter
	metricFilter
	periodFilter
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

// scoresScreen is a table of one mode.
type scoresScreen struct {
	ladder
	mode           *games.Mode
	metric, period int
	leaders        []persist.Row
	page           scores.Excerpt
}

// NewScores returns the screen of a mode's tables. For a daily, yesterday chooses yesterday's table in place of today's.
func NewScores(services *Services, mode *games.Mode, yesterday bool) screen.Screen {
	s := &scoresScreen{ladder: ladder{Services: services}, mode: mode}
	s.read, s.Open = s.readRows, s.replay
	s.Sideways = func(step int) { s.Filters[modeFilter].Turn(step) }
	if yesterday {
		s.period = 1
	}
	s.GoToRow(0)
	return s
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

func (s *scoresScreen) setMode(mode *games.Mode) {
	if mode.Daily != s.mode.Daily {
		s.period = 0
	}
	s.mode, s.metric = mode, max(0, slices.Index(mode.Tables, s.mode.Tables[s.metric]))
	s.changed()
}

// scoresFilterLines is how many lines lie above the podium.
const scoresFilterLines = 2

func (s *scoresScreen) Refresh() {
	cycle := func(at *int, n int) func(int) {
		return func(step int) {
			*at = widget.Cycle(*at, step, n)
			s.changed()
		}
	}
	game, mode := s.Modes.Filters(s.mode, player.HasTables, s.setMode)
	s.Filters = []widget.Filter{
		s.Filter.Tabs(s.changed), game, mode,
		widget.Stepper("by "+string(s.query().By), cycle(&s.metric, len(s.mode.Tables))),
		widget.Stepper(s.periods()[s.period].label, cycle(&s.period, len(s.periods()))),
	}
	s.Buttons = []widget.Button{{Label: "Play", Press: func() { s.Send(screen.OpenMode{Mode: s.mode}) }}, {Label: "Back", Press: s.Back}}
	_, wasOnRow := s.Row()
	opening := s.loaded == [2]int{}
	switch s.load(scoresFilterLines); {
	case opening && s.First() > widget.PageStep: // from far down a table, Up would take long to reach the tabs
		s.GoToFilter(gameFilter)
	case wasOnRow && s.total == 0:
		s.GoToFilter(modeFilter) // here, Left and Right change the mode as they did on a row
	}
}

func (s *scoresScreen) readRows(first, height int) (total, mine int) {
	var err, failure error
	s.page, err = s.Scores.Excerpt(s.query(), s.Player.ID(), first, height)
	top := s.page
	if first > 0 || height < 3 {
		top, failure = s.Scores.Excerpt(s.query(), 0, 0, 3)
	}
	s.leaders = top.Rows[:min(3, len(top.Rows))]
	s.Complain(cmp.Or(err, failure))
	return s.page.Total, s.page.Mine.Rank
}

// rowAt returns a row of the table, or false if the row is not in view.
func (s *scoresScreen) rowAt(row int) (persist.Row, bool) {
	if i := row - s.First(); i >= 0 && i < len(s.page.Rows) {
		return s.page.Rows[i], true
	}
	return persist.Row{}, false
}

func (s *scoresScreen) replay(row int) {
	if r, shown := s.rowAt(row); shown {
		s.openReplay(r.Run.ID)
	}
}

func (s *scoresScreen) Handle(e term.Event) {
	row, _ := s.Row()
	chosen, onRow := s.rowAt(row)
	switch key, _ := e.(term.Key); {
	case key.Code == term.Tab:
		s.Filters[metricFilter].Turn(1)
	case key.Code == 'p':
		s.Filters[periodFilter].Turn(1)
	case key.Code == 'g' && onRow:
		if rival, err := s.Scores.Replay(chosen.Run.ID, backend.Viewer(s.Player.Visitor)); !s.Complain(err) &&
			!s.Complain(rival.Raceable()) {
			s.Send(screen.RaceGhost{Rival: rival})
		}
	default:
		s.ladder.Handle(e)
	}
}

func (s *scoresScreen) Paint(p *widget.Page) {
	c := s.Frame(p, "Scores", words.Count(s.total, "players"))
	if p.Wide {
		s.PaintFilters(p, c, gameFilter)
		s.PaintFilters(p, widget.Below(c, 1), modeFilter, metricFilter, periodFilter)
	} else {
		s.PaintFilters(p, c, gameFilter, modeFilter)
		s.PaintFilters(p, widget.Below(c, 1), metricFilter, periodFilter)
	}
	if s.total == 0 {
		widget.FlowMiddle(widget.Below(c, scoresFilterLines), widget.Strong(s.page.Absence()), widget.Blank,
			widget.Muted("Play, and the record is yours.").When(s.period == 0 || !s.mode.Daily))
	} else {
		s.paintTable(p, c)
	}
	row, _ := s.Row()
	chosen, onRow := s.rowAt(row)
	gone := onRow && s.page.Gone[chosen.Run.ID]
	if gone {
		p.Suggest("The moves of this run are gone.", games.Muted)
	}
	enter, arrows := s.Hints("replay")
	p.Footer(enter.When(!gone), widget.Key("g", "ghost").When(onRow && !gone), arrows, s.Filter.Hint())
}

func (s *scoresScreen) paintTable(p *widget.Page, c games.Canvas) {
	by := s.query().By
	var steps []widget.Step
	for _, r := range s.leaders {
		steps = append(steps, widget.Step{
			Rank: r.Rank, Name: results.Name(r.Name, r.Run.Player), Figure: results.Figure(by, r), Mine: r.Rank == s.mine,
		})
	}
	line, rows := s.paint(c, scoresFilterLines, steps)
	headings := widget.Columns{Figure: string(by), Date: "date"}
	for _, column := range s.page.Columns(persist.Row{}) {
		headings.Others = append(headings.Others, column.Heading)
	}
	headings.Paint(line, games.Muted, games.Muted)
	s.PaintRows(p, rows, 1, func(line games.Canvas, row int) {
		r, _ := s.rowAt(row)
		text := widget.Columns{
			Rank: strconv.Itoa(r.Rank), Name: results.Name(r.Name, r.Run.Player), Medal: s.medalOf(r.Run.Player),
			Figure: results.Figure(by, r), Date: r.Run.Date().String(),
		}
		for _, column := range s.page.Columns(r) {
			text.Others = append(text.Others, column.Text)
		}
		text.Paint(line, widget.RankRole(r.Rank), roleOf(line, r.Rank == s.mine))
	})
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
