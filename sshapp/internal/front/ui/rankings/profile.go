package rankings

import (
	"cmp"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

const profileRuns = 100

type profileScreen struct {
	*Services
	screen.Base
	widget.Browser
	mode    *games.Mode
	profile answers.Player
	latest  []persist.Run // newest first
	ranked  []persist.Run // for the chart, newest first
	tally   scores.Tally
}

// NewProfile returns the screen of the player's bests and latest runs.
// It opens on the mode that the player last played, or on the given mode if they have played none.
func NewProfile(s *Services, mode *games.Mode) screen.Screen {
	latest, err := s.Scores.LatestMode(s.Player.ID())
	s.Complain(err)
	mode = cmp.Or(s.Player.LatestMode, latest, mode)
	p := &profileScreen{Services: s, mode: mode}
	p.Open = p.replay
	p.Sideways = func(step int) { p.Filters[modeFilter].Turn(step) }
	p.GoToFilter(gameFilter)
	return p
}

func (s *profileScreen) Shown() {
	var err error
	s.profile, err = s.Answers.Player(s.Player.ID())
	s.Complain(err)
	s.loadRuns()
}

// heights divides the room between the filters and figures at the top, the chart and the list of runs.
func (s *profileScreen) heights() (top, chart, runs int) {
	top = 1 + len(s.figures())
	if s.Layout.Wide {
		top = 4 + (len(s.figures())+1)/2
	}
	rest := s.Room(s.Layout).H - top
	if len(s.ranked) > 0 {
		chart = min(rest*2/3, 20)
	}
	return top, chart, rest - chart
}

func (s *profileScreen) Refresh() {
	game, mode := s.Modes.Filters(s.mode, player.HasTables, func(mode *games.Mode) {
		s.mode = mode
		s.loadRuns()
	})
	s.Filters = []widget.Filter{{}, game, mode}
	s.Buttons = []widget.Button{{Label: "My month", Press: func() { s.Push(newMonthScreen(s.Services)) }}, {Label: "Back", Press: s.Back}}
	_, _, height := s.heights()
	s.Scroll(height, len(s.latest))
}

func (s *profileScreen) loadRuns() {
	var err error
	s.latest, err = s.Scores.History(s.Player.ID(), s.mode, profileRuns)
	s.Complain(err)
	s.ranked, err = s.Scores.Ranked(s.Player.ID(), s.mode, profileRuns)
	s.Complain(err)
	if s.Player.Guest() {
		s.latest = s.Sittings.Of(s.mode).NewestFirst()
		s.ranked = s.latest
	}
	s.tally = s.Sittings.Tally(s.mode)
}

func (s *profileScreen) Handle(e term.Event) {
	if key, _ := e.(term.Key); !s.Browser.Handle(e) && key.GoesBack() {
		s.Back()
	}
}

func (s *profileScreen) replay(row int) {
	if s.Player.Guest() {
		s.Complain(accounts.ErrGuest)
	} else {
		s.openReplay(s.latest[row].ID)
	}
}

func (s *profileScreen) Paint(p *widget.Page) {
	c := s.Frame(p, strings.TrimSpace(s.Player.Name+" "+s.medalOf(s.Player.ID()).Text), "streak: "+s.profile.Streak.String())
	top, chart, _ := s.heights()
	if p.Wide {
		s.PaintFilters(p, c, gameFilter)
		s.PaintFilters(p, widget.Below(c, 1), modeFilter)
		s.paintBests(widget.Below(c, 3), 2)
	} else {
		s.PaintFilters(p, c, gameFilter, modeFilter)
		s.paintBests(widget.Below(c, 1), 1)
	}
	if len(s.latest) == 0 {
		widget.FlowMiddle(widget.Below(c, top), widget.Strong("No runs of this mode yet."), widget.Blank,
			widget.Muted("Play it, and your progress shows here."))
	}
	if chart > 0 {
		s.paintChart(c.Sub(0, top, games.Size{W: c.W - 1, H: chart}))
	}
	s.PaintRows(p, widget.Below(c, top+chart), 1, func(line games.Canvas, row int) {
		s.paintRun(line.Sub(2, 0, games.Size{W: line.W - 3, H: 1}), s.latest[row])
	})
	p.Footer(s.Hints("replay"))
}

// figures returns the player's bests in the mode, and their tally of it.
func (s *profileScreen) figures() (lines []results.Column) {
	for _, best := range s.profile.Bests {
		if best.Mode == s.mode && (s.Layout.Wide || best.By != games.ByMoves) {
			text := results.Figure(best.By, best.Row) + ", " + words.Rank(best.Rank, best.Total)
			lines = append(lines, results.Column{Heading: "best " + string(best.By), Text: text})
		}
	}
	if by, best := s.mode.Tables[0], s.Sittings.Best(s.mode, scores.Excerpt{}); lines == nil && best.Run.ID != 0 {
		lines = append(lines, results.Column{Heading: "best " + string(by), Text: results.Figure(by, best) + ", this visit"})
	}
	return append(lines, s.tally.Lines(s.mode)...)
}

func (s *profileScreen) paintBests(c games.Canvas, columns int) {
	width := c.W / columns
	for i, line := range s.figures() {
		widget.Pair(c.Sub(i%columns*width+2, i/columns, games.Size{W: width - 4, H: 1}), 0, words.Sentence(line.Heading), line.Text, games.Plain)
	}
}

func (s *profileScreen) paintRun(c games.Canvas, run persist.Run) {
	label, text, role := s.Calendar.Format(run.Began, "Jan 02 15:04"), results.Text(s.mode, run), games.Plain
	switch {
	case run.Status == persist.Ranked:
	case run.Status != persist.Unranked:
		text, role = run.Status.String(), games.Muted
	case run.WasRace():
		label, role = run.Date().Format("Jan 02")+" race", games.Muted
	default:
		label, role = run.Date().Format("Jan 02")+" unranked", games.Muted
	}
	widget.Pair(c, 0, label, text, role)
}

func (s *profileScreen) paintChart(c games.Canvas) {
	if plot := scores.PlotOf(s.mode, s.ranked, widget.ChartRoom(c.W)); len(plot.Runs) > 0 {
		widget.Chart{Values: plot.Values, Means: plot.Means, Best: plot.Best, Label: plot.Label, First: plot.First, Last: plot.Last}.Paint(c)
	}
}

func (s *profileScreen) Help() screen.Topic {
	return screen.Topic{
		Title: "Profile",
		Text: "Your bests and latest runs in each mode. " +
			"The chart has your latest ranked runs from old to new, with a star on the best of them. " +
			"Its line is the mean of each run and the four before it.\n\n" +
			"Your streak counts the days on which you tried a daily. " + season.StreakRule,
		Keys: []widget.Hint{
			widget.Key("← →", "another game or mode"), widget.Key("↑ ↓", "choose a line"), widget.Key("Enter", "replay that run"),
		},
	}
}
