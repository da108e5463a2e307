// Package season makes one standing of all the dailies, for each day and each calendar month.
//
// A standing is worked out from the dailies' tables, in read transactions, and
// kept in memory. So settling holds up no save, and whatever reaches those tables reaches the season.
package season

import (
	"cmp"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
)

// BestDays is how many of a player's days count in a month.
const BestDays = 20

// Rule is how a month gives points.
type Rule uint8

// The rules.
const (
	// ByStandard goes by the result alone.
	ByStandard Rule = iota
	// ByPlace is for the months that were over when a store of an earlier release was upgraded.
	ByPlace
)

// String explains the rule to a player.
func (r Rule) String() string {
	if r == ByPlace {
		return "This month keeps the earlier rule: each daily gave its winner 100 points, and the others less, in even steps down its table."
	}
	return "Each daily has a standard result that is worth 50 points. A better one earns more, up to 100, whatever anyone else does."
}

// percent rounds half up.
func percent(part, whole int) int { return (200*part + whole) / (2 * whole) }

func pointsByPlace(rank, rows int) int { return percent(rows-rank+1, rows) }

// points takes milliseconds or a score.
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

// pointsOf takes a day's first try.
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

// tally is some points, and the last run that they needed.
type tally struct {
	points  int32
	reached persist.RunID // 0 if there was no ranked run
}

// plus lets no result that earns nothing make a player later.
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
	player       persist.PlayerID // 0 if a link has given them a better row
	holder       persist.PlayerID // whom the tables file it under
	reached      persist.RunID
	order        uint64 // of getting there
	points, days int32
}

// scoreOf sums the best of the days on which a player has a result. It reorders them.
func scoreOf(player persist.PlayerID, days []tally, rule Rule) score {
	slices.SortStableFunc(days, func(a, b tally) int { return cmp.Compare(b.points, a.points) })
	days = days[:min(len(days), BestDays)]
	var sum tally
	for _, day := range days {
		sum = sum.plus(day, rule)
	}
	return score{player: player, holder: player, reached: sum.reached, order: uint64(sum.reached), points: sum.points, days: int32(len(days))}
}

// compare puts the leader first.
func (r Rule) compare(a, b score) int {
	if r == ByPlace && a.points == b.points && a.days != b.days {
		return cmp.Compare(a.days, b.days)
	}
	return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(a.order, b.order))
}
