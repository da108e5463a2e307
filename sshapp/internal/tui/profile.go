package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const profileRuns = 50

type profileScreen struct {
	*model
	mode   *games.Mode
	cursor cursor

	bests  []scores.Standing
	runs   []persist.Run
	streak int
}

func (s *profileScreen) shown() {
	var err error
	s.bests, err = s.Backend.Scores.Bests(s.Visitor.ID())
	s.complain(err)
	dailies, err := s.Backend.Scores.Dailies(s.Visitor.ID())
	s.streak = dailies.Streak
	s.complain(err)
	s.loadRuns()
}

func (s *profileScreen) hidden() {}
func (s *profileScreen) closed() {}

func (s *profileScreen) loadRuns() {
	var err error
	s.runs, err = s.Backend.Scores.History(s.Visitor.ID(), s.mode, profileRuns)
	s.complain(err)
}

func (s *profileScreen) update(msg tea.Msg) tea.Cmd {
	switch key, _ := msg.(term.Key); {
	case s.cursor.move(key, len(s.runs)):
	case sideways(key) != 0:
		s.mode, s.cursor = s.nextMode(s.mode, sideways(key), hasTables), cursor{}
		s.loadRuns()
	case key.Chooses() && len(s.runs) > 0:
		s.openReplay(s.runs[s.cursor.at].ID)
	case key.GoesBack():
		s.back()
	}
	return nil
}

func (s *profileScreen) paint(p page) {
	c := p.sheet(s.name, "streak: "+words.Count(s.streak, "days"))
	top := c.Sub(2, 0, games.Size{W: c.W - 3, H: c.H})
	paintChoice(row(top, 0, top.W), "Mode", s.mode.Title(), true)
	for i, by := range s.mode.Tables {
		text, role := "none yet", games.Muted
		if at := slices.IndexFunc(s.bests, func(b scores.Standing) bool { return b.Mode == s.mode && b.By == by }); at >= 0 {
			best := s.bests[at]
			text, role = fmt.Sprintf("%s, rank %d of %d", words.Figure(by, best.Row), best.Rank, best.Total), games.Good
		}
		pair(top, 2+i, "Best "+string(by), text, role)
	}
	y := 2 + len(s.mode.Tables)
	pair(top, y, "Progress", sparkline(s.mode, s.runs, top.W-10), games.Accent)
	list := below(c, y+2)
	if s.Visitor.Guest() {
		flowMiddle(list, line{s.guestNotice(true), games.Warning})
	} else if len(s.runs) == 0 {
		flowMiddle(list, line{"No runs of this mode yet.", games.Muted})
	}
	s.cursor.paintList(list, len(s.runs), func(c games.Canvas, i int) {
		run := s.runs[i]
		text, role := words.Result(s.mode, run), games.Plain
		if run.Status != persist.Ranked {
			text, role = run.Status.String(), games.Muted
		}
		pair(c, 0, run.Began.Format("Jan 02 15:04"), text, role)
	})
	p.footer(hint{"←→", "mode"}, hint{"Enter", "replay"}.when(len(s.runs) > 0))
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

func (s *profileScreen) help() topic {
	return topic{
		title: "Profile",
		text:  "Your bests and latest runs in each mode. Progress draws your ranked runs from old to new; taller is better.",
		keys:  []hint{{"← →", "another mode"}, {"↑ ↓", "choose a run"}, {"Enter", "replay it"}},
	}
}
