// Package season combines the results of all the dailies into one standing for each day, week and calendar month, and awards medals.
//
// A standing is computed from the dailies' tables in read transactions, and is cached in memory. So computing one never delays a save,
// and any change to those tables, such as a ban, also shows in the season.
package season

import (
	"cmp"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
)

// Rule is how a month gives points.
type Rule uint8

// The rules.
const (
	// ByStandard gives points by comparing a result with the daily's standard result, regardless of other players.
	ByStandard Rule = iota
	// ByPlace gives points by rank on the daily's table. It applies only to the months that were already over when the store of an
	// earlier release was upgraded.
	ByPlace
)

// String explains the rule to a player.
func (r Rule) String() string {
	if r == ByPlace {
		return "This month keeps the earlier rule: each daily gave its winner 100 points, and the others less, in even steps down its table."
	}
	return "Each daily has a standard result that is worth 50 points. A better one earns more, up to 100, whatever anyone else does. " +
		BestRule
}

// percent returns part as a percentage of whole, rounding halves up.
func percent(part, whole int) int { return (200*part + whole) / (2 * whole) }

func pointsByPlace(rank, rows int) int { return percent(rows-rank+1, rows) }

// points returns what a result earns under ByStandard. The figure is a time in milliseconds or a score, depending on the daily.
func (c countedDaily) points(figure int) int {
	switch {
	case c.Standard == 0:
		return 50
	case c.By == persist.ByScore:
		return percent(figure, figure+c.Standard)
	default:
		return percent(c.Standard, c.Standard+figure)
	}
}

// pointsOf returns what a day's first try earns under ByStandard.
func (c countedDaily) pointsOf(run persist.Run) int {
	switch {
	case run.Status != persist.Ranked:
		return 0
	case c.By == persist.ByScore:
		return c.points(run.Score)
	default:
		return c.points(int(run.Time.Milliseconds()))
	}
}

// Points returns what a day's first try has earned.
func Points(mode *games.Mode, run persist.Run) int { return countedDailyOf(mode).pointsOf(run) }

// tally is a sum of points, together with the id of the last run that was needed to reach the sum. That run is used to break ties.
type tally struct {
	points  int32
	reached persist.RunID // 0 if there was no ranked run
}

// plus adds two tallies. Under ByStandard, a result that earns no points cannot worsen the player's position in a tie.
func (t tally) plus(more tally, rule Rule) tally {
	sum := tally{t.points + more.points, max(t.reached, more.reached)}
	switch {
	case rule == ByPlace || t.reached == 0 || more.reached == 0:
	case sum.points == 0:
		sum.reached = min(t.reached, more.reached)
	case more.points == 0:
		sum.reached = t.reached
	case t.points == 0:
		sum.reached = more.reached
	}
	return sum
}

// score is a row of a standing.
type score struct {
	player       persist.PlayerID // 0 if the player has a better row, as can happen after a link
	holder       persist.PlayerID // the id under which the dailies' tables hold the results
	reached      persist.RunID
	order        uint64 // when the points were reached, as persist.Run.Order counts; the earlier row wins a tie
	points, days int32
}

// scoreOf returns a player's row, which sums the best of the given days. It sorts days in place.
func (s *standing) scoreOf(player persist.PlayerID, days []tally) score {
	slices.SortStableFunc(days, func(a, b tally) int { return cmp.Compare(b.points, a.points) })
	days = days[:min(len(days), s.span.BestDays())]
	var sum tally
	for _, day := range days {
		sum = sum.plus(day, s.rule)
	}
	return score{player: player, holder: player, reached: sum.reached, order: uint64(sum.reached), points: sum.points, days: int32(len(days))}
}

// compare orders the rows of a standing, the leader first.
func (r Rule) compare(a, b score) int {
	if r == ByPlace && a.points == b.points && a.days != b.days {
		return cmp.Compare(a.days, b.days)
	}
	return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(a.order, b.order))
}
