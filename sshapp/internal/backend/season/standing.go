// Package season makes one standing of all the dailies, for each day and each calendar month.
//
// A standing is worked out from the dailies' tables, in read transactions, and
// kept in memory until one of them changes. So settling holds up no save, and
// whatever reaches those tables reaches the season.
package season

import (
	"cmp"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
)

// BestDays is how many of a player's days count in a month.
const BestDays = 20

// Points returns what a rank is worth on a table of so many rows.
func Points(rank, rows int) int { return (200*(rows-rank+1) + rows) / (2 * rows) }

// stretch is some days in a row.
type stretch struct {
	First time.Time
	Days  int
}

func oneDay(day time.Time) stretch { return stretch{day, 1} }

// monthUpTo returns the days of a month that have been settled.
func monthUpTo(month, settled time.Time) stretch {
	s := stretch{First: month}
	for day := month; day.Month() == month.Month() && !day.After(settled); day = day.AddDate(0, 0, 1) {
		s.Days++
	}
	return s
}

func (k *Keeper) tables(day time.Time) (tables []persist.Table) {
	for _, c := range k.dailies {
		tables = append(tables, c.table(day))
	}
	return tables
}

func (k *Keeper) changes(tx *persist.Tx, s stretch) (n uint64) {
	for i := range s.Days {
		for _, table := range k.tables(s.First.AddDate(0, 0, i)) {
			n += tx.Changes(table)
		}
	}
	return n
}

// score is a player's points, on a day or in all.
type score struct {
	player       persist.PlayerID
	points, days int32
	reached      persist.RunID // the last run that they come from
}

// standing never changes.
type standing struct {
	changes uint64
	rows    []score
	rankOf  map[persist.PlayerID]int32
}

// dayScore is small, since there is one for each player and day.
type dayScore struct {
	points  int32
	reached persist.RunID
}

// work reads a day at a time, so that no transaction stays open for long.
func (k *Keeper) work(s stretch) (*standing, error) {
	result, days := &standing{rankOf: map[persist.PlayerID]int32{}}, map[persist.PlayerID][]dayScore{}
	for i := range s.Days {
		day, today := s.First.AddDate(0, 0, i), map[persist.PlayerID]dayScore{}
		err := k.o.Store.View(func(tx *persist.Tx) error {
			result.changes += k.changes(tx, oneDay(day))
			for _, table := range k.tables(day) {
				places := tx.Places(table)
				for rank, place := range places {
					sum := today[place.Player]
					today[place.Player] = dayScore{sum.points + int32(Points(rank+1, len(places))), max(sum.reached, place.Run)}
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		for player, d := range today {
			days[player] = append(days[player], d)
		}
	}
	for player, played := range days {
		slices.SortStableFunc(played, func(a, b dayScore) int { return cmp.Compare(b.points, a.points) })
		total := score{player: player}
		for _, d := range played[:min(len(played), BestDays)] {
			total.points, total.days, total.reached = total.points+d.points, total.days+1, max(total.reached, d.reached)
		}
		result.rows = append(result.rows, total)
	}
	slices.SortFunc(result.rows, func(a, b score) int {
		return cmp.Or(cmp.Compare(b.points, a.points), cmp.Compare(a.days, b.days), cmp.Compare(a.reached, b.reached))
	})
	for i, row := range result.rows {
		result.rankOf[row.player] = int32(i + 1)
	}
	return result, nil
}
