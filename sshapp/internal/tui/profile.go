package tui

import (
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/tui/widget"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const profileRuns = 50

type profileScreen struct {
	*session
	noHooks
	mode   *games.Mode
	cursor widget.Cursor

	bests  []scores.Standing
	latest []persist.Run
	streak int
}

func (s *profileScreen) shown() {
	var err error
	s.bests, err = s.scores.Bests(s.visitor.ID())
	s.complain(err)
	dailies, err := s.scores.Dailies(s.visitor.ID())
	s.streak = dailies.Streak
	s.complain(err)
	s.loadRuns()
}

func (s *profileScreen) refresh() {
	s.cursor.Reveal(s.layout.SheetSize().H-len(s.mode.Tables)-4, len(s.latest))
}

func (s *profileScreen) loadRuns() {
	var err error
	s.latest, err = s.scores.History(s.visitor.ID(), s.mode, profileRuns)
	s.complain(err)
}

func (s *profileScreen) handle(e term.Event) {
	switch key, _ := e.(term.Key); {
	case s.cursor.Move(key, len(s.latest)):
	case widget.Sideways(key) != 0:
		s.mode, s.cursor = s.nextMode(s.mode, widget.Sideways(key), hasTables), widget.Cursor{}
		s.loadRuns()
	case key.Chooses() && len(s.latest) > 0:
		s.openReplay(s.latest[s.cursor.At].ID)
	case key.GoesBack():
		s.back()
	}
}

func (s *profileScreen) paint(p *widget.Page) {
	c := p.Sheet(s.name, "streak: "+words.Count(s.streak, "days"))
	top := c.Sub(2, 0, games.Size{W: c.W - 3, H: c.H})
	widget.PaintChoice(widget.Row(top, 0, top.W), "Mode", s.mode.Title(), true)
	for i, by := range s.mode.Tables {
		text, role := "none yet", games.Muted
		if at := slices.IndexFunc(s.bests, func(b scores.Standing) bool { return b.Mode == s.mode && b.By == by }); at >= 0 {
			best := s.bests[at]
			text, role = fmt.Sprintf("%s, rank %d of %d", words.Figure(by, best.Row), best.Rank, best.Total), games.Good
		}
		widget.Pair(top, 2+i, "Best "+string(by), text, role)
	}
	y := 2 + len(s.mode.Tables)
	widget.Pair(top, y, "Progress", sparkline(s.mode, s.latest, top.W-10), games.Accent)
	list := widget.Below(c, y+2)
	if s.visitor.Guest() {
		widget.FlowMiddle(list, widget.Warning(s.guestNotice(true)))
	} else if len(s.latest) == 0 {
		widget.FlowMiddle(list, widget.Muted("No runs of this mode yet."))
	}
	s.cursor.PaintList(list, len(s.latest), func(c games.Canvas, i int) {
		run := s.latest[i]
		text, role := words.Result(s.mode, run), games.Plain
		if run.Status != persist.Ranked {
			text, role = run.Status.String(), games.Muted
		}
		widget.Pair(c, 0, run.Began.Format("Jan 02 15:04"), text, role)
	})
	p.Footer(widget.Key("←→", "mode"), widget.Key("Enter", "replay").When(len(s.latest) > 0))
}

func (s *profileScreen) help() topic {
	return topic{
		title: "Profile",
		text:  "Your bests and latest runs in each mode. Progress draws your ranked runs from old to new; taller is better.",
		keys:  []widget.Hint{widget.Key("← →", "another mode"), widget.Key("↑ ↓", "choose a run"), widget.Key("Enter", "replay it")},
	}
}

// sparkline draws the ranked runs, oldest first. Taller is better.
func sparkline(mode *games.Mode, newestFirst []persist.Run, width int) string {
	var merits []int64
	for _, run := range newestFirst {
		if run.Status != persist.Ranked || len(merits) == width {
			continue
		}
		merit := -run.Time.Milliseconds()
		if mode.Tables[0] == games.ByScore {
			merit = int64(run.Score)
		}
		merits = append(merits, merit)
	}
	if len(merits) == 0 {
		return ""
	}
	heights, worst, best := []rune("▁▂▃▄▅▆▇█"), slices.Min(merits), slices.Max(merits)
	var drawn []rune
	for _, merit := range slices.Backward(merits) {
		drawn = append(drawn, heights[int64(len(heights)-1)*(merit-worst)/max(1, best-worst)])
	}
	return string(drawn)
}
