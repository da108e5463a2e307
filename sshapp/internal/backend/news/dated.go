package news

import (
	"slices"
	"strings"

	"github.com/arcade/arcade/persist/date"
)

// Dated is an item for a list that has a heading for each day.
type Dated struct {
	Item // its text does not repeat the day
	Day  date.Date
}

// ByDay files each item under the day that it is about, the latest day first. A daily's winner goes under the day of that daily.
func (b *Board) ByDay(items []Item) (all []Dated) {
	for _, item := range items {
		dated := Dated{item, b.o.Calendar.DateOf(item.At)}
		if !item.dailyOf.IsZero() {
			dated.Day, dated.After = item.dailyOf, strings.Replace(item.After, item.dailyOf.Format(ofDay), "", 1)
		}
		all = append(all, dated)
	}
	slices.SortStableFunc(all, func(a, b Dated) int { return b.Day.Compare(a.Day) })
	return all
}

// ofDay is the layout in which the news of a daily's winner names the day.
const ofDay = " of Jan 2"
