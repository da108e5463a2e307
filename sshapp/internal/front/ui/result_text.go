package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

func (s *resultScreen) movesText(g live.Snapshot) string {
	moves := words.Count(g.Moves, results.MoveUnit(s.mode.Game))
	if !s.hasCoach() || g.Outcome != games.Won {
		return moves
	}
	record, _ := s.attempt.Record()
	fewest, optimal := s.coaches.Of(s.mode.Game).Distance(record.Position)
	if found := s.shortest; found != nil {
		fewest, optimal = len(found.Moves), found.Optimal
	}
	switch {
	case optimal && fewest == g.Moves && g.Tips > 0:
		return moves + ", the fewest"
	case optimal && fewest == g.Moves:
		return moves + ": perfect!"
	case optimal:
		return fmt.Sprintf("%s; %d were enough", moves, fewest)
	case s.shortest != nil:
		return fmt.Sprintf("%s; the coach found a way in %d", moves, fewest)
	default:
		return moves
	}
}

func (s *resultScreen) rankLines(r *runs.Report) (lines []widget.Text) {
	if !r.Verdict.Has(verdict.Lost | verdict.Abandoned) { // which the headline says
		lines = s.whyUnranked(r.Verdict)
	}
	switch r.Saving {
	case runs.NotKept:
		return slices.Concat(lines, s.bestLines(r, s.before, s.bestOf(s.mode, scores.Excerpt{})),
			[]widget.Text{widget.Muted("Guests' results are not kept.")})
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
	lines = slices.Concat(lines, s.pointsLines(r), s.bestLines(r, r.Before, r.Mine))
	ranked := r.Run.Status == persist.Ranked
	if r.Mine.Rank > 0 && ranked {
		lines = append(lines, widget.Accent(fmt.Sprintf("Rank %d of %d", r.Mine.Rank, r.Total)))
	}
	if c := s.inClub; c.Mine.Rank > 0 && ranked {
		lines = append(lines, widget.Accent(fmt.Sprintf("%d of %d in %s", c.Mine.Rank, c.Total, c.Club.Name)))
	}
	if r.Next.Rank > 0 && ranked {
		lines = append(lines, widget.Plain("Beat "+results.Figure(by, r.Next)+" to pass"), widget.Plain(r.Next.Name))
	}
	if r.Ao5 > 0 {
		lines = append(lines, widget.Good("Best ao5: "+words.Time(r.Ao5)))
	}
	if r.Ao12 > 0 {
		lines = append(lines, widget.Good("Best ao12: "+words.Time(r.Ao12)))
	}
	return append(lines, widget.Muted("Saved as run "+r.Run.ID.String()))
}

// gap says by how much one run beats another on the mode's first table.
func gap(mode *games.Mode, worse, better persist.Run) string {
	switch {
	case mode.Scored() && better.Score != worse.Score:
		return words.Count(better.Score-worse.Score, results.ScoreUnit(mode.Game))
	case mode.Stepped():
		return words.Count(worse.Steps-better.Steps, "steps")
	case better.Time != worse.Time:
		return words.Time(worse.Time - better.Time)
	default:
		return words.Count(worse.Moves-better.Moves, results.MoveUnit(mode.Game))
	}
}

func (s *resultScreen) headline(g live.Snapshot) widget.Text {
	switch {
	case g.Outcome == games.Won && s.mode.Scored():
		return widget.Good("★ You win! ★")
	case g.Outcome == games.Won:
		return widget.Good("★ Solved! ★")
	case g.Ending == live.Overdue:
		return widget.Warning("The day has closed")
	case g.Outcome == games.Lost:
		return widget.Warning(g.Reason)
	default:
		return widget.Warning("Run ended")
	}
}

func (s *resultScreen) outcomeLines(g live.Snapshot) (lines []widget.Text) {
	switch {
	case s.mode.Scored():
		lines = append(lines, widget.Strong(words.Count(g.Score, results.ScoreUnit(s.mode.Game))+" in "+words.Clock(g.Time)))
	case g.Outcome == games.Won:
		lines = append(lines, widget.Strong(words.Time(g.Time)+" at "+pace(g.Moves, g.Time)+" "+results.MoveUnit(s.mode.Game)+" a second"),
			widget.Plain(s.movesText(g)))
	default:
		lines = s.lossLines(g)
	}
	if own := ownFigures(s.mode, g.Result); own != "" {
		lines = append(lines, widget.Plain(own))
	}
	if s.rival != nil {
		lines = append(lines, widget.Accent(s.ghostLine()))
	}
	return lines
}

// lossLines say how far an unsolved puzzle had come.
func (s *resultScreen) lossLines(g live.Snapshot) []widget.Text {
	done, all, unit := s.attempt.Work()
	if all == 0 {
		return []widget.Text{widget.Strong(fmt.Sprintf("%d%% done in %s", 100*g.Done/max(1, g.Goal), words.Clock(g.Time)))}
	}
	lines := []widget.Text{widget.Strong("After " + words.Time(g.Time)), widget.Plain(fmt.Sprintf("%s %d of %d", unit, done, all))}
	if done > 1 { // the deal's opening sets no pace
		lines = append(lines, widget.Plain("Heading for "+words.Clock(g.Time*time.Duration(all)/time.Duration(done))))
	}
	return lines
}

func (s *resultScreen) ghostLine() string {
	switch duel, theirs := s.attempt.Report().Duel, results.Text(s.mode, s.rival.Run); {
	case duel.Won:
		return "You beat the ghost: " + theirs
	case duel.Lost:
		return "The ghost wins: " + theirs
	case duel.Spoilt != "":
		return "No win: " + duel.Spoilt
	default:
		return "Neither you nor the ghost wins"
	}
}

// whyUnranked returns no lines for a run that can be ranked.
func (s *session) whyUnranked(v verdict.Verdict) []widget.Text {
	if v == verdict.Ranked {
		return nil
	}
	return []widget.Text{widget.Warning("Not ranked"), widget.Muted(strings.Join(s.runs.Rules().Reasons(v), "; "))}
}

// bestLines compares the run with the player's best.
func (s *resultScreen) bestLines(r *runs.Report, before persist.Run, best persist.Row) []widget.Text {
	cheer := "Personal best!"
	if r.Mine.Rank == 1 && r.Total > 1 {
		cheer = "★ New record! ★"
	}
	switch isBest := best.Run.ID == r.Run.ID; {
	case best.Run.ID == 0, isBest && (s.mode.Daily || !s.isBest(r)): // a daily has only one try, so it beats nothing
		return nil
	case isBest && before.ID != 0:
		return []widget.Text{widget.Good(cheer), widget.Good("by " + gap(s.mode, before, r.Run))}
	case isBest:
		return []widget.Text{widget.Good(cheer)}
	default:
		return []widget.Text{widget.Plain("Your best: " + results.Figure(s.mode.Tables[0], best))}
	}
}

func ownFigures(mode *games.Mode, r games.Result) string {
	var own []string
	for _, f := range mode.Game.FiguresIn(games.OnResult) {
		if text := f.Of(r); text != "" {
			own = append(own, f.Name+" "+text)
		}
	}
	return strings.Join(own, " · ")
}
