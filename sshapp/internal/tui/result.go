package tui

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/runs"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// result is what the screen keeps about a run that is over.
type result struct {
	guard    resultGuard
	shortest *games.Solution // once it has been asked for
}

func (s *playScreen) updateResult(key term.Key) tea.Cmd {
	record, g := s.attempt.Record()
	report := s.attempt.Report()
	blocked := key.Code != 0 && s.result.guard.blocks(s.now)
	switch {
	case key.GoesBack():
		s.back()
	case blocked || report == nil:
	case key.Chooses() || key.Code == 'r':
		s.loadStanding()
		return s.deal()
	case key.Code == 'b':
		s.push(newTableScreen(s.model, s.mode))
	case key.Code == 'v':
		s.push(newReplayScreen(s.model, &scores.Replay{Name: s.name, Mode: s.mode, Run: report.Run, Record: record}))
	case key.Code == 'c' && s.shareable(report):
		s.push(&shareScreen{model: s.model, lines: s.shareText(report)})
	case key.Code == 't' && s.hasCoach() && g.Outcome == games.Won && s.coach.cancel == nil:
		return s.showShortest(record)
	}
	return nil
}

// showShortest replays the coach's solution. If that takes a search, the first key only asks.
func (s *playScreen) showShortest(record games.Record) tea.Cmd {
	replay := func(found games.Solution) {
		record.Events, record.End = nil, 0
		for _, m := range found.Moves {
			record.End += s.mode.Moment(coachPace(len(found.Moves)))
			record.Events = append(record.Events, games.Event{At: record.End, Move: m})
		}
		s.push(newReplayScreen(s.model, &scores.Replay{Name: "the coach", Mode: s.mode, Record: record}))
	}
	if s.result.shortest != nil {
		replay(*s.result.shortest)
		return nil
	}
	_, instant := s.Backend.Coaches.Of(s.mode.Game).Distance(record.Position)
	return s.coach.search(s, record.Position, func(found games.Solution) {
		if s.result.shortest = &found; instant && s.top() == screen(s) {
			replay(found)
		}
	})
}

func (s *playScreen) paintResult(p page, area games.Canvas, g live.Snapshot) {
	report := s.attempt.Report()
	if report == nil { // it comes with the next frame
		return
	}
	lines := slices.Concat(s.outcomeLines(g), []line{{}}, s.rankLines(report))
	if p.wide {
		_, side := p.split(p.header(s.mode.Title(), s.name))
		flowMiddle(panel(side, "", games.Hue(0)), lines...)
	} else {
		dialog(area, "", lines...)
	}
	ready := s.result.guard.down(s.model)
	p.footer(hint{"Enter", "again"}.when(ready), hint{"c", "share"}.when(ready && s.shareable(report)), hint{"v", "replay"}.when(ready),
		hint{"t", "shortest"}.when(ready && s.hasCoach() && g.Outcome == games.Won), hint{"b", "scores"}.when(ready))
}

func (s *playScreen) outcomeLines(g live.Snapshot) []line {
	headline := line{"Run ended", games.Warning}
	switch {
	case g.Outcome == games.Won && s.mode.Stepped():
		headline = line{"★ You win! ★", games.Good}
	case g.Outcome == games.Won:
		headline = line{"★ Solved! ★", games.Good}
	case g.Outcome == games.Lost:
		headline.text = g.Reason
	}
	lines := []line{headline, {}}
	if unit := s.mode.Game.ScoreUnit; unit != "" {
		lines = append(lines, line{words.Count(g.Score, unit), games.Strong}, line{"in " + words.Clock(g.Time), games.Muted})
	} else {
		pace := float64(g.Moves) / max(g.Time, time.Millisecond).Seconds()
		lines = append(lines, line{words.Time(g.Time), games.Strong}, line{s.movesText(g), games.Plain}, line{fmt.Sprintf("%.1f moves a second", pace), games.Muted})
	}
	if s.rival != nil {
		verdict := "The ghost wins"
		if by := s.mode.Tables[0]; (g.Outcome == games.Won || s.mode.Stepped()) && scores.Beats(s.attempt.Report().Run, s.rival.Run, by) {
			verdict = "You beat the ghost"
		}
		lines = append(lines, line{}, line{verdict, games.Accent}, line{words.Result(s.mode, s.rival.Run), games.Plain})
	}
	return lines
}

func (s *playScreen) movesText(g live.Snapshot) string {
	moves := words.Count(g.Moves, "moves")
	if !s.hasCoach() || g.Outcome != games.Won {
		return moves
	}
	record, _ := s.attempt.Record()
	fewest, optimal := s.Backend.Coaches.Of(s.mode.Game).Distance(record.Position)
	if found := s.result.shortest; found != nil {
		fewest, optimal = len(found.Moves), found.Optimal
	}
	switch {
	case s.coach.cancel != nil && !optimal:
		return moves + "; thinking…"
	case optimal && fewest == g.Moves && g.Tips > 0:
		return moves + ", the fewest"
	case optimal && fewest == g.Moves:
		return moves + ": perfect!"
	case optimal:
		return fmt.Sprintf("%s; %d were enough", moves, fewest)
	case s.result.shortest != nil:
		return fmt.Sprintf("%s; the coach found a way in %d", moves, fewest)
	default:
		return moves
	}
}

func (s *playScreen) rankLines(r *runs.Report) (lines []line) {
	if r.Run.Status != persist.Ranked && r.Run.Reason != "" {
		lines = append(lines, line{"Not ranked", games.Warning}, line{r.Run.Reason, games.Muted})
	}
	switch r.Saving {
	case runs.NotKept:
		return append(lines, line{"Guests' results are not kept.", games.Muted})
	case runs.Pending:
		return append(lines, line{"Saving…", games.Muted})
	case runs.Failing:
		return append(lines, line{"Not saved yet", games.Warning}, line{"The server keeps trying.", games.Muted})
	case runs.Saved:
	}
	by := s.mode.Tables[0]
	switch {
	case r.Best() && r.Before.Rank > 0:
		lines = append(lines, line{"Personal best!", games.Good}, line{"by " + gap(s.mode, r.Before.Run, r.Run), games.Good})
	case r.Best() && r.Run.Score == 0 && s.mode.Stepped(): // nothing to cheer
	case r.Best():
		lines = append(lines, line{"Personal best!", games.Good})
	case r.Mine.Rank > 0:
		lines = append(lines, line{"Your best: " + words.Figure(by, r.Mine), games.Plain})
	}
	if r.Mine.Rank > 0 {
		lines = append(lines, line{fmt.Sprintf("Rank %d of %d", r.Mine.Rank, r.Total), games.Accent})
	}
	if r.Next.Rank > 0 {
		lines = append(lines, line{"Beat " + words.Figure(by, r.Next) + " to pass", games.Plain}, line{r.Next.Name, games.Plain})
	}
	if r.Average.Rank > 0 && r.Average.Run.ID == r.Run.ID {
		lines = append(lines, line{"Best ao5: " + words.Time(r.Average.Average), games.Good})
	}
	return append(lines, line{"Saved as run " + r.Run.ID.String(), games.Muted})
}

// gap says by how much one run beats another on the mode's first table.
func gap(mode *games.Mode, worse, better persist.Run) string {
	switch {
	case better.Score != worse.Score:
		return words.Count(better.Score-worse.Score, mode.Game.ScoreUnit)
	case mode.Stepped():
		return words.Count(worse.Steps-better.Steps, "steps")
	case better.Time != worse.Time:
		return words.Time(worse.Time - better.Time)
	default:
		return words.Count(worse.Moves-better.Moves, "moves")
	}
}

func (s *playScreen) shareable(r *runs.Report) bool {
	return s.mode.Daily && r.Saving == runs.Saved && r.Run.Status == persist.Ranked
}

func (s *playScreen) shareText(r *runs.Report) []string {
	lines := []string{
		s.mode.Title() + " " + s.attempt.Day.Format(time.DateOnly),
		words.Result(s.mode, r.Run),
		fmt.Sprintf("Rank %d of %d, streak %d", r.Mine.Rank, r.Total, r.Streak),
	}
	if s.Connect != "" {
		lines = append(lines, s.Connect)
	}
	return lines
}

// shareScreen shows a text with nothing beside it, so that it can be copied.
type shareScreen struct {
	*model
	quiet
	lines []string
}

func (s *shareScreen) update(msg tea.Msg) tea.Cmd {
	if key, _ := msg.(term.Key); key.GoesBack() || key.Chooses() {
		s.back()
	}
	return nil
}

func (s *shareScreen) paint(p page) {
	p.header("Share", "select and copy")
	y := p.H/2 - 3
	for _, text := range s.lines {
		for _, part := range wrap(text, p.W) {
			write(p.Canvas, 0, y, part, games.Plain)
			y++
		}
	}
	p.footer()
}

func (s *shareScreen) help() topic {
	return topic{title: "Share", text: "Select the text with the mouse and copy it. It gives nothing of the deal away."}
}
