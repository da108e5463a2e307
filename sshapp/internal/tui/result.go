package tui

import (
	"fmt"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/runs"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/tui/widget"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// result is what the screen keeps about a run that is over.
type result struct {
	guard    resultGuard
	shortest *games.Solution // once it has been asked for
}

func (s *playScreen) handleResult(key term.Key) {
	record, g := s.attempt.Record()
	report := s.attempt.Report()
	blocked := key.Code != 0 && s.result.guard.blocks(s.now)
	switch {
	case key.GoesBack():
		s.back()
	case blocked || report == nil:
	case key.Chooses() || key.Code == 'r':
		s.loadStanding()
		s.deal()
	case key.Code == 'b':
		s.openScores()
	case key.Code == 'v':
		s.push(newReplayScreen(s.session, &scores.Replay{Name: s.name, Mode: s.mode, Run: report.Run, Record: record}))
	case key.Code == 'c' && s.shareable(report):
		s.push(&shareScreen{session: s.session, lines: s.shareText(report)})
	case key.Code == 't' && s.hasCoach() && g.Outcome == games.Won && s.coach.cancel == nil:
		s.showShortest(record)
	}
}

// showShortest replays the coach's solution. If that takes a search, the first key only asks.
func (s *playScreen) showShortest(record games.Record) {
	replay := func(found games.Solution) {
		record.Events, record.End = nil, 0
		for _, m := range found.Moves {
			record.End += s.mode.Moment(coachPace(len(found.Moves)))
			record.Events = append(record.Events, games.Event{At: record.End, Move: m})
		}
		s.push(newReplayScreen(s.session, &scores.Replay{Name: "the coach", Mode: s.mode, Record: record}))
	}
	if s.result.shortest != nil {
		replay(*s.result.shortest)
		return
	}
	_, instant := s.coaches.Of(s.mode.Game).Distance(record.Position)
	s.coach.search(s, record.Position, func(found games.Solution) {
		s.result.shortest = &found
		if instant && s.top() == screen(s) {
			replay(found)
		}
	})
}

func (s *playScreen) paintResult(p *widget.Page, area games.Canvas, g live.Snapshot) {
	report := s.attempt.Report()
	if report == nil { // it comes with the next frame
		return
	}
	lines := slices.Concat(s.outcomeLines(g), []widget.Text{{}}, s.rankLines(report))
	if p.Wide {
		_, side := p.Split(p.Header(s.heading(), s.name))
		widget.FlowMiddle(widget.Panel(side, "", games.Hue(0)), lines...)
	} else {
		widget.Dialog(area, "", lines...)
	}
	ready := s.result.guard.down(p, s.now)
	p.Footer(widget.Key("Enter", "again").When(ready), widget.Key("c", "share").When(ready && s.shareable(report)), widget.Key("v", "replay").When(ready),
		widget.Key("t", "shortest").When(ready && s.hasCoach() && g.Outcome == games.Won), widget.Key("b", "scores").When(ready))
}

func (s *playScreen) outcomeLines(g live.Snapshot) []widget.Text {
	headline := widget.Warning("Run ended")
	switch {
	case g.Outcome == games.Won && s.mode.Stepped():
		headline = widget.Good("★ You win! ★")
	case g.Outcome == games.Won:
		headline = widget.Good("★ Solved! ★")
	case g.Ending == live.Overdue:
		headline.Text = "The day has closed"
	case g.Outcome == games.Lost:
		headline.Text = g.Reason
	}
	lines := []widget.Text{headline, {}}
	if unit := s.mode.Game.ScoreUnit; unit != "" {
		lines = append(lines, widget.Strong(words.Count(g.Score, unit)), widget.Muted("in "+words.Clock(g.Time)))
	} else {
		pace := float64(g.Moves) / max(g.Time, time.Millisecond).Seconds()
		lines = append(lines, widget.Strong(words.Time(g.Time)), widget.Plain(s.movesText(g)), widget.Muted(fmt.Sprintf("%.1f moves a second", pace)))
	}
	if s.rival != nil {
		verdict := "The ghost wins"
		if by := s.mode.Tables[0]; (g.Outcome == games.Won || s.mode.Stepped()) && scores.Beats(s.attempt.Report().Run, s.rival.Run, by) {
			verdict = "You beat the ghost"
		}
		lines = append(lines, widget.Blank, widget.Accent(verdict), widget.Plain(words.Result(s.mode, s.rival.Run)))
	}
	return lines
}

func (s *playScreen) movesText(g live.Snapshot) string {
	moves := words.Count(g.Moves, "moves")
	if !s.hasCoach() || g.Outcome != games.Won {
		return moves
	}
	record, _ := s.attempt.Record()
	fewest, optimal := s.coaches.Of(s.mode.Game).Distance(record.Position)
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

func (s *playScreen) rankLines(r *runs.Report) (lines []widget.Text) {
	if r.Run.Status != persist.Ranked && r.Run.Reason != "" {
		lines = append(lines, widget.Warning("Not ranked"), widget.Muted(r.Run.Reason))
	}
	switch r.Saving {
	case runs.NotKept:
		return append(lines, widget.Muted("Guests' results are not kept."))
	case runs.Pending:
		return append(lines, widget.Muted("Saving…"))
	case runs.Failing:
		return append(lines, widget.Warning("Not saved yet"), widget.Muted("The server keeps trying."))
	case runs.Lost:
		return append(lines, widget.Warning("Not saved"), widget.Muted("The server cannot write, and has given this result up."))
	case runs.OverLimit:
		return append(lines, widget.Warning("Not saved"), widget.Muted(overLimit))
	case runs.Saved:
	}
	by := s.mode.Tables[0]
	switch {
	case r.Best() && s.mode.Daily: // there is only one try, so it beats nothing
	case r.Best() && r.Before.Rank > 0:
		lines = append(lines, widget.Good("Personal best!"), widget.Good("by "+gap(s.mode, r.Before.Run, r.Run)))
	case r.Best() && r.Run.Score == 0 && s.mode.Stepped(): // nothing to cheer
	case r.Best():
		lines = append(lines, widget.Good("Personal best!"))
	case r.Mine.Rank > 0:
		lines = append(lines, widget.Plain("Your best: "+words.Figure(by, r.Mine)))
	}
	if r.Mine.Rank > 0 {
		lines = append(lines, widget.Accent(fmt.Sprintf("Rank %d of %d", r.Mine.Rank, r.Total)))
	}
	if r.Next.Rank > 0 {
		lines = append(lines, widget.Plain("Beat "+words.Figure(by, r.Next)+" to pass"), widget.Plain(r.Next.Name))
	}
	if r.Average.Rank > 0 && r.Average.Run.ID == r.Run.ID {
		lines = append(lines, widget.Good("Best ao5: "+words.Time(r.Average.Average)))
	}
	return append(lines, widget.Muted("Saved as run "+r.Run.ID.String()))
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
	if s.connect != "" {
		lines = append(lines, s.connect)
	}
	return lines
}

// shareScreen shows a text with nothing beside it, so that it can be copied.
type shareScreen struct {
	*session
	noHooks
	lines []string
}

func (s *shareScreen) handle(e term.Event) {
	if key, _ := e.(term.Key); key.GoesBack() || key.Chooses() {
		s.back()
	}
}

func (s *shareScreen) paint(p *widget.Page) {
	p.Header("Share", "select and copy")
	y := p.H/2 - 3
	for _, text := range s.lines {
		for _, part := range widget.Wrap(text, p.W) {
			widget.Write(p.Canvas, 0, y, part, games.Plain)
			y++
		}
	}
	p.Footer()
}

func (s *shareScreen) help() topic {
	return topic{title: "Share", text: "Select the text with the mouse and copy it. It gives nothing of the deal away."}
}
