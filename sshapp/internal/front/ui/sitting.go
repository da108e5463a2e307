package ui

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/timing"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// sittingLength is how many runs a sitting remembers.
const sittingLength = 100

// sitting is the runs that a session has finished in one mode.
type sitting struct {
	runs          []persist.Run // oldest first
	count, ranked int
	total         persist.Run // the ranked runs' times and scores, summed
	best          persist.Run
	breakdowns    []timing.Breakdown // a guest's latest, since the store has none
}

func (s *session) sittingOf(mode *games.Mode) *sitting {
	if s.sittings[mode] == nil {
		if s.sittings == nil {
			s.sittings = map[*games.Mode]*sitting{}
		}
		s.sittings[mode] = new(sitting)
	}
	return s.sittings[mode]
}

// add skips races and ghost runs, as averages do.
func (s *sitting) add(mode *games.Mode, run persist.Run) {
	if run.ID == 0 || run.Aside || slices.ContainsFunc(s.runs, func(r persist.Run) bool { return r.ID == run.ID }) {
		return
	}
	s.runs = append(s.runs[max(0, len(s.runs)-sittingLength+1):], run)
	s.count++
	if run.Status != persist.Ranked {
		return
	}
	s.ranked, s.total.Time, s.total.Score = s.ranked+1, s.total.Time+run.Time, s.total.Score+run.Score
	if s.best.ID == 0 || scores.Beats(run, s.best, mode.Tables[0]) {
		s.best = run
	}
}

// bestOf returns the player's best: on the table, or of this sitting if the table lacks it, as it
// does a guest's. Its run's ID is 0 if there is none.
func (s *session) bestOf(mode *games.Mode, page scores.Excerpt) persist.Row {
	if sitting := s.sittings[mode]; sitting != nil && sitting.best.ID != 0 && (!mode.Daily || s.visitor.Guest()) &&
		(page.Mine.Rank == 0 || scores.Beats(sitting.best, page.Mine.Run, mode.Tables[0])) {
		return persist.Row{Run: sitting.best}
	}
	return page.Mine
}

// bestLabel names what bestOf returns, which in a daily is about one day alone.
func bestLabel(mode *games.Mode) string {
	if mode.Daily {
		return "Your try"
	}
	return "Your best"
}

// tallyOf adds the runs of the sitting that the store lacks: a guest's, or one that is about to be saved.
func (s *session) tallyOf(mode *games.Mode) scores.Tally {
	if !scores.Tallied(mode) {
		return scores.Tally{}
	}
	var recent []persist.Run
	if sitting := s.sittings[mode]; sitting != nil {
		recent = sitting.newestFirst()
	}
	tally, err := s.scores.Tally(s.visitor.ID(), mode, recent...)
	s.Complain(err)
	return tally
}

func (s *sitting) newestFirst() []persist.Run {
	runs := slices.Clone(s.runs)
	slices.Reverse(runs)
	return runs
}

// paintWins returns what is left of a side panel.
func (s *setup) paintWins(side games.Canvas) games.Canvas {
	if !s.mode.Game.Streaks || s.mode.Daily || s.tally.Played == 0 {
		return side
	}
	for y, line := range s.tally.Lines(s.mode) {
		if side.W < widget.SlimPanel-4 {
			line.Text = strings.Replace(line.Text, ", best ", " / ", 1)
		}
		widget.Pair(side, y, words.Sentence(line.Heading), line.Text, games.Plain)
	}
	return widget.Below(side, 3)
}

// figures yields the labels and values of the mean, and before it of the averages where the mode ranks by time.
func (s *sitting) figures(mode *games.Mode) iter.Seq2[string, string] {
	return func(yield func(label, value string) bool) {
		by := mode.Tables[0]
		for _, average := range [...]games.Metric{games.ByAverage, games.ByAverage12} {
			if by != games.ByTime {
				break
			}
			if mean, valid := catalogue.Metric(average).Average(s.runs); valid && !yield(string(average), words.Time(mean)) {
				return
			}
		}
		if n := s.ranked; n > 0 {
			mean := persist.Run{Time: (s.total.Time / time.Duration(n)).Round(time.Millisecond), Score: (s.total.Score + n/2) / n}
			yield("mean", results.Figure(by, persist.Row{Run: mean}))
		}
	}
}

// paint takes a nil sitting for an empty one.
func (s *sitting) paint(c games.Canvas, mode *games.Mode) {
	if s == nil || s.count == 0 || mode.Daily || c.H < 2 {
		return
	}
	c.Repeat(0, 0, c.W, '─', games.Muted)
	widget.Write(c, 0, 0, "Session ", games.Accent)
	if count := " " + words.Count(s.count, "runs"); len("Session")+len(count) <= c.W {
		widget.Right(c, c.W, 0, count, games.Plain)
	}
	y := 1
	for label, value := range s.figures(mode) {
		widget.Pair(c, y, label, value, games.Strong)
		y++
	}
	if c.H > 12 {
		y++
	}
	for i := 0; i < len(s.runs) && y+i < c.H; i++ {
		run := s.runs[len(s.runs)-1-i]
		text, role := results.Figure(mode.Tables[0], persist.Row{Run: run}), games.Plain
		switch {
		case run.Status != persist.Ranked:
			text, role = results.Status(run), games.Muted
		case run.ID == s.best.ID:
			text, role = "★ "+text, games.Good
		}
		widget.Pair(c, y+i, "#"+strconv.Itoa(s.count-i), text, role)
	}
}

// line is the sitting for the narrow layout.
func (s *sitting) line(mode *games.Mode) string {
	if s == nil || mode.Daily || s.count < 2 {
		return ""
	}
	parts := []string{"#" + strconv.Itoa(s.count)}
	for label, value := range s.figures(mode) {
		if len(parts) < 3 {
			parts = append(parts, label+" "+value)
		}
	}
	return strings.Join(parts, " · ")
}
