package play

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// mark is a result on the side panel's list of those to beat. Its texts are made once, since the panel is painted each second.
type mark struct {
	rank, name, figure string
	time               time.Duration
	moves, score       int
	mine               bool
}

func newMark(rank, name string, by games.Metric, row persist.Row) mark {
	return mark{rank: rank, name: name, figure: results.Figure(by, row), time: row.Run.Time, moves: row.Run.Moves, score: row.Run.Score}
}

// marksShown is how many results the side panel lists.
const marksShown = 5

// loadMarks reads the results to beat, which are the leaders' and those just above the player's own.
// They come from the club that the screens show, unless nobody of that club has a result.
func (s *setup) loadMarks() {
	const near = 3
	q := scores.MainTable(s.mode, cmp.Or(s.past, s.day)).In(s.Filter.Club())
	page, err := s.Scores.Excerpt(q, s.Player.ID(), 0, marksShown)
	if err == nil && page.Total == 0 && q.Club != nil {
		q = q.In(nil)
		page, err = s.Scores.Excerpt(q, s.Player.ID(), 0, marksShown)
	}
	if !s.Complain(err) && page.Mine.Rank > marksShown {
		above, err := s.Scores.Excerpt(q, s.Player.ID(), page.Mine.Rank-near, near)
		s.Complain(err)
		page.Rows = slices.Concat(page.Rows[:marksShown-near], above.Rows)
	}
	s.marks = s.marks[:0]
	for _, r := range page.Rows {
		m := newMark(strconv.Itoa(r.Rank), results.Name(r.Name, r.Run.Player), q.By, r)
		if m.mine = r.Rank == page.Mine.Rank; m.mine {
			m.name = "you"
		}
		s.marks = append(s.marks, m)
	}
	if best := s.Sittings.Best(s.mode, page); best.Run.ID != 0 && best.Rank == 0 {
		m := newMark("", "your best", q.By, best)
		m.mine = true
		s.marks = append(s.marks, m)
	}
}

// settled reports whether the run has already passed a mark, or can no longer reach it.
func (m mark) settled(by games.Metric, g live.Snapshot) bool {
	switch by {
	case games.ByScore:
		return g.Score > m.score
	case games.ByMoves:
		return g.Moves > m.moves
	default:
		return g.Time > m.time
	}
}

// paintToBeat lists the results to beat at the top of the side panel, and returns the rest of the panel.
func (s *playingScreen) paintToBeat(side games.Canvas, g live.Snapshot) games.Canvas {
	if len(s.marks) == 0 {
		first := widget.Muted("Nobody has a result yet: yours will lead.").When(!s.Player.Guest() && s.attempt.Verdict(g) == verdict.Ranked)
		return widget.Below(side, 1+widget.Flow(side, side.W, []widget.Text{widget.Plain(widget.Blurb(s.mode)), widget.Blank, first}))
	}
	paintHeading(side, "To beat")
	digits := len(s.marks[len(s.marks)-1].rank)
	for i, m := range s.marks {
		role := games.Plain
		if m.mine {
			role = games.Good
		} else if m.settled(s.mode.Tables[0], g) {
			role = games.Muted
		}
		line, start := widget.Strip(side, 1+i, side.W), 0
		if side.W >= widget.SlimPanel && m.rank != "" {
			widget.Right(line, max(1, digits), 0, m.rank, games.Muted)
			start = max(1, digits) + 1
		}
		widget.Write(widget.Strip(line, 0, widget.Right(line, line.W, 0, m.figure, role)-1), start, 0, m.name, role)
	}
	return widget.Below(side, len(s.marks)+2)
}

// paintHeading begins a part of the side panel.
func paintHeading(side games.Canvas, title string) {
	side.Repeat(0, 0, side.W, '─', games.Muted)
	side.Set(widget.Write(side, 0, 0, title, games.Accent), 0, ' ', games.Plain)
}
