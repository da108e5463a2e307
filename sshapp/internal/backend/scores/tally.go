package scores

import (
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
)

// Tally counts how some runs have ended.
type Tally struct {
	Played, Won        int
	Streak, BestStreak int
	Reached            []int // how many runs reached each of the mode's milestones
}

// tallyOf counts the outcomes of runs. It leaves out races, runs against ghosts, runs that were abandoned after at most one move, and
// runs that were completed but not ranked.
func tallyOf(mode *games.Mode, newestFirst []persist.Run) Tally {
	t := Tally{Reached: make([]int, len(mode.Milestones))}
	for _, run := range slices.Backward(newestFirst) {
		won, end := run.Status == persist.Ranked, verdict.EndOf(run)
		if run.Aside || !won && end == 0 || end == verdict.Abandoned && run.Moves <= 1 {
			continue
		}
		t.Played++
		if won {
			t.Won++
			t.Streak++
		} else {
			t.Streak = 0
		}
		t.BestStreak = max(t.BestStreak, t.Streak)
		for i, milestone := range mode.Milestones {
			if milestone.Reached(results.ResultOf(run)) {
				t.Reached[i]++
			}
		}
	}
	return t
}

// Lines returns the tally as figures to show: the share of wins and the streak, if the game has streaks, and the share of runs that
// reached each milestone.
func (t Tally) Lines(mode *games.Mode) (lines []results.Column) {
	share := func(n int) string { return fmt.Sprintf("%d%% of %d", (100*n+t.Played/2)/t.Played, t.Played) }
	if t.Played == 0 {
		return nil
	}
	if mode.Game.Streaks {
		lines = append(lines, results.Column{Heading: "won", Text: share(t.Won)},
			results.Column{Heading: "in a row", Text: fmt.Sprintf("%d, best %d", t.Streak, t.BestStreak)})
	}
	for i, milestone := range mode.Milestones {
		lines = append(lines, results.Column{Heading: milestone.Name, Text: share(t.Reached[i])})
	}
	return lines
}

// Tallied reports whether a mode has anything for a Tally to count.
func Tallied(mode *games.Mode) bool { return mode.Game.Streaks || mode.Milestones != nil }

// Tally counts the outcomes of a player's latest thousand finished runs of a mode. The caller may pass further runs that may not be
// stored yet, and those that are newer than every stored run count too. If the mode is not Tallied, the result is empty.
func (r *Reader) Tally(player persist.PlayerID, mode *games.Mode, newestFirst ...persist.Run) (Tally, error) {
	if !Tallied(mode) {
		return Tally{}, nil
	}
	runs, err := r.History(player, mode, statsRuns)
	newer := slices.DeleteFunc(newestFirst, func(run persist.Run) bool { return runs != nil && run.ID <= runs[0].ID })
	return tallyOf(mode, append(newer, runs...)), err
}
