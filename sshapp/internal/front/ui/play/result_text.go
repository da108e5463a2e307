package play

import (
	"fmt"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/outcome"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

func (s *resultScreen) movesText(g live.Snapshot) string {
	moves := words.Count(g.Moves, results.MoveUnit(s.mode.Game))
	if !s.hasCoach() || g.Outcome != games.Won {
		return moves
	}
	record, _ := s.attempt.Record()
	fewest, optimal := s.Coaches.Of(s.mode.Game).Distance(record.Position)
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
	if !outcome.SelfEvident(r.Verdict) {
		lines = s.whyUnranked(r.Verdict)
	}
	switch warning, detail := outcome.Saving(r); {
	case warning != "":
		return append(lines, widget.Warning(warning), widget.Muted(detail))
	case r.Saving == runs.NotKept:
		return slices.Concat(lines, s.bestLines(r, s.before, s.Sittings.Best(s.mode, scores.Excerpt{})), []widget.Text{widget.Muted(detail)})
	case r.Saving == runs.Saved:
		return slices.Concat(lines, s.standingLines(r), []widget.Text{widget.Muted(detail)})
	default:
		return append(lines, widget.Muted(detail))
	}
}

// standingLines says what a saved run has earned, and where it puts the player.
func (s *resultScreen) standingLines(r *runs.Report) []widget.Text {
	by := s.mode.Tables[0]
	lines := slices.Concat(s.pointsLines(r), s.bestLines(r, r.Before, r.Mine))
	ranked := r.Run.Status == persist.Ranked
	if s.wasDailyTry() && ranked { // the only try is spent, so there is nothing to beat
		return append(lines, s.amongLines()...)
	}
	if r.Mine.Rank > 0 && ranked {
		lines = append(lines, widget.Accent(words.Rank(r.Mine.Rank, r.Total)))
	}
	if c := s.inClub; c.Mine.Rank > 0 && ranked {
		lines = append(lines, widget.Accent(words.Rank(c.Mine.Rank, c.Total)+" in "+c.Club.Name))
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
	return lines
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
	if own := results.ResultFigures(s.mode, g.Result); own != "" {
		lines = append(lines, widget.Plain(own))
	}
	if s.rival != nil {
		lines = append(lines, widget.Accent(outcome.Duel(s.mode, s.attempt.Report().Duel, s.rival.Run)))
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
	if done > 1 { // the deal may make the first move, which says nothing of the player's pace
		lines = append(lines, widget.Plain("Heading for "+words.Clock(g.Time*time.Duration(all)/time.Duration(done))))
	}
	return lines
}

// whyUnranked says why a run is not ranked. It returns no lines for a run that is.
func (s *setup) whyUnranked(v verdict.Verdict) []widget.Text {
	if v == verdict.Ranked {
		return nil
	}
	return []widget.Text{widget.Warning(outcome.NotRanked), widget.Muted(outcome.WhyUnranked(s.Runs.Rules(), v))}
}

// bestLines compares the run with the player's best.
func (s *resultScreen) bestLines(r *runs.Report, before persist.Run, best persist.Row) []widget.Text {
	cheer := outcome.PersonalBest
	if r.Mine.Rank == 1 && r.Total > 1 {
		cheer = "★ New record! ★"
	}
	switch isBest := best.Run.ID == r.Run.ID; {
	case best.Run.ID == 0, isBest && (s.mode.Daily || !s.isBest(r)): // a daily has only one try, so there is no earlier best to beat
		return nil
	case isBest && before.ID != 0:
		return []widget.Text{widget.Good(cheer), widget.Good("by " + results.Gap(s.mode, before, r.Run))}
	case isBest:
		return []widget.Text{widget.Good(cheer)}
	default:
		return []widget.Text{widget.Plain("Your best: " + results.Figure(s.mode.Tables[0], best))}
	}
}
