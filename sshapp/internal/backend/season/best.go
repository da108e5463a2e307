package season

import (
	"cmp"
	"slices"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

// bestDailies is how many of a player's dailies count on one day.
const bestDailies = 5

// BestRule explains to a player which dailies count.
const BestRule = "A day counts your best five dailies."

// compareWorth orders a player's results of one day, starting with the one that is the surest to count.
func compareWorth(a, b earning) int {
	return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(a.Run, b.Run))
}

// scoring says which results earn points.
type scoring struct {
	dailies []countedDaily
	// Before this day, all of a player's dailies count.
	bestSince date.Date
}

// firstDayOfBest returns the first day on which only the best dailies count. An arcade that had more than five before it had this rule
// keeps every point that was earned then.
func (s scoring) firstDayOfBest(tx *persist.Tx, today date.Date) date.Date {
	first, played := tx.FirstDaily()
	for day := today.AddDays(1); played && !day.Before(first); day = day.AddDays(-1) {
		withResults := slices.DeleteFunc(slices.Clone(s.dailies), func(c countedDaily) bool { return tx.Total(c.table(day)) == 0 })
		if len(withResults) > bestDailies {
			return day.AddDays(1)
		}
	}
	return date.Date{}
}

// best returns those results of a day that count, of one player or of many. It reuses the memory of all.
func (s scoring) best(day date.Date, all []earning) []earning {
	if len(all) <= bestDailies || day.Before(s.bestSince) {
		return all
	}
	played := make(map[persist.PlayerID]int, len(all)/bestDailies)
	for _, e := range all {
		played[e.Player]++
	}
	var surplus []earning // the results of the players who have too many
	all = slices.DeleteFunc(all, func(e earning) bool {
		if played[e.Player] > bestDailies {
			surplus = append(surplus, e)
		}
		return played[e.Player] > bestDailies
	})
	slices.SortFunc(surplus, func(a, b earning) int { return cmp.Or(cmp.Compare(a.Player, b.Player), compareWorth(a, b)) })
	for len(surplus) > 0 {
		all, surplus = append(all, surplus[:bestDailies]...), surplus[played[surplus[0].Player]:]
	}
	return all
}

// earnedBy returns those of a player's results of a day that count.
func (s scoring) earnedBy(tx *persist.Tx, player persist.PlayerID, day date.Date) (all []earning) {
	for _, c := range s.dailies {
		if run, _ := tx.Attempt(player, c.Mode, day); run.Status == persist.Ranked {
			all = append(all, earning{persist.Place{Player: player, Run: run.ID}, c.pointsOf(run)})
		}
	}
	return s.best(day, all)
}

// total adds up results under ByStandard.
func total(earned []earning) (sum tally) {
	for _, e := range earned {
		sum = sum.plus(tally{int32(e.points), e.Run}, ByStandard)
	}
	return sum
}

// markSpare marks those of a player's finished tries of a day that do not count, and returns the points of the others.
func (s scoring) markSpare(day date.Date, tries []Try) (points int) {
	var done []earning
	for _, try := range tries {
		if try.Done() {
			done = append(done, earning{persist.Place{Run: try.Run.ID}, try.Points})
		}
	}
	counting := s.best(day, done)
	for i, try := range tries {
		tries[i].Spare = try.Done() && !slices.ContainsFunc(counting, func(e earning) bool { return e.Run == try.Run.ID })
	}
	return int(total(counting).points)
}
