package rankings

import (
	"cmp"
	"fmt"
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

const (
	profileRuns  = 100
	monthLine    = player.ModeLine + 1
	profileLines = monthLine + 1 // above the runs
)

type profileScreen struct {
	*Services
	screen.Base
	mode    *games.Mode
	table   widget.Table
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
	return &profileScreen{Services: s, mode: mode, table: widget.Table{Head: profileLines, At: player.GameLine}}
}

func (s *profileScreen) Shown() {
	var err error
	s.profile, err = s.Answers.Player(s.Player.ID())
	s.Complain(err)
	s.loadRuns()
}

// heights divides the sheet's height between the lines at the top, the chart and the list of runs.
func (s *profileScreen) heights() (top, chart, runs int) {
	top = max(profileLines, len(s.figures())) + 1
	if !s.Layout.Wide {
		top = profileLines + len(s.figures())
	}
	rest := s.Layout.SheetSize().H - top
	chart = min(rest*2/3, 20)
	return top, chart, rest - chart
}

func (s *profileScreen) Refresh() {
	_, _, height := s.heights()
	s.table.Scroll(height, len(s.latest))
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
	key, _ := e.(term.Key)
	step := widget.Sideways(key)
	if key.Chooses() && s.table.At < profileLines {
		step = 1
	}
	switch {
	case s.table.Move(e):
	case key.GoesBack(), s.table.At == player.BackLine && step != 0:
		s.Back()
	case key.Chooses() && s.table.At == monthLine:
		s.Push(newMonthScreen(s.Services))
	case step != 0:
		s.mode, s.table.At = s.Modes.Turn(s.mode, s.table.At, step, player.HasTables), min(s.table.At, player.ModeLine)
		s.loadRuns()
	case key.Chooses() && s.Player.Guest():
		s.Complain(accounts.ErrGuest)
	case key.Chooses():
		s.openReplay(s.latest[s.table.At-profileLines].ID)
	}
}

func (s *profileScreen) Paint(p *widget.Page) {
	c := p.Sheet(strings.TrimSpace(s.Player.Name+" "+s.medalOf(s.Player.ID()).Text), "streak: "+s.profile.Streak.String())
	top, chart, height := s.heights()
	width, bests := c.W, c.Sub(2, profileLines, games.Size{W: c.W - 3, H: top - profileLines})
	if p.Wide {
		width = c.W * 2 / 5
		bests = c.Sub(width+2, 0, games.Size{W: c.W - width - 3, H: top - 1})
	}
	s.table.PaintHead(p, c.Sub(0, 0, games.Size{W: width, H: c.H}),
		append(player.ModeItems(s.mode), widget.Item{Label: "My month", Value: words.Count(s.profile.InMonth.Mine.Points, "points")})...)
	s.paintBests(bests)
	if len(s.latest) == 0 {
		widget.FlowMiddle(widget.Below(c, top), widget.Muted("No runs of this mode yet."))
	}
	s.paintChart(c.Sub(0, top, games.Size{W: c.W - 1, H: chart}))
	list := c.Sub(0, top+chart, games.Size{W: c.W, H: height})
	s.table.PaintRows(p, list, func(line games.Canvas, row int) {
		s.paintRun(line.Sub(2, 0, games.Size{W: line.W - 4, H: 1}), s.latest[row])
	})
	s.table.Point(list)
	s.table.MarkMore(list)
	_, onRun := s.table.Row()
	p.Footer(widget.Key("Enter", "replay").When(onRun), widget.Key("←→", "change"), widget.Key("↑↓", "move"))
}

// figures returns the player's bests in the mode, and their tally of it.
func (s *profileScreen) figures() (lines []results.Column) {
	for _, best := range s.profile.Bests {
		if best.Mode == s.mode && (s.Layout.Wide || best.By != games.ByMoves) {
			text := fmt.Sprintf("%s, rank %d of %d", results.Figure(best.By, best.Row), best.Rank, best.Total)
			lines = append(lines, results.Column{Heading: "best " + string(best.By), Text: text})
		}
	}
	if by, best := s.mode.Tables[0], s.Sittings.Best(s.mode, scores.Excerpt{}); lines == nil && best.Run.ID != 0 {
		lines = append(lines, results.Column{Heading: "best " + string(by), Text: results.Figure(by, best) + ", this visit"})
	}
	return append(lines, s.tally.Lines(s.mode)...)
}

func (s *profileScreen) paintBests(c games.Canvas) {
	for y, line := range s.figures() {
		widget.Pair(c, y, words.Sentence(line.Heading), line.Text, games.Good)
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
