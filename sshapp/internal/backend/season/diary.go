package season

import (
	"slices"
	"strconv"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// DayPoints is what a player earned on one day of a month.
type DayPoints struct {
	Day            date.Date
	Points         int
	Played, Counts bool // Played: the day has a ranked result. Counts: the day is among the player's best.
}

// Diary is a player's points for each day of a month or a week.
type Diary struct {
	Span Span
	Days []DayPoints // up to today
	// Needed is how many points the player needs today to raise the total. It is 0 while any result would count.
	Needed int
}

// Diary returns a player's points for each day of a span that has begun.
func (k *Keeper) Diary(player persist.PlayerID, of Span) (Diary, error) {
	today := k.o.Calendar.Today()
	d := Diary{Span: of}
	err := k.o.Store.View(func(tx *persist.Tx) error {
		for i, day := range k.daysOf(tx, player, of)[:min(max(0, today.DaysSince(of.First)), of.Last().DaysSince(of.First))+1] {
			d.Days = append(d.Days, DayPoints{Day: of.First.AddDays(i), Points: int(day.points), Played: day.reached != 0})
		}
		return nil
	})
	if err != nil {
		return d, err
	}
	for _, day := range d.bestOf(d.Days) {
		day.Counts = true
	}
	if earlier := d.bestOf(d.Days[:len(d.Days)-1]); len(earlier) == of.BestDays() {
		d.Needed = earlier[len(earlier)-1].Points + 1
	}
	return d, nil
}

// bestOf returns pointers to the days that count towards the total, best first.
func (d Diary) bestOf(days []DayPoints) (best []*DayPoints) {
	for i, day := range days {
		if day.Played {
			best = append(best, &days[i])
		}
	}
	slices.SortStableFunc(best, func(a, b *DayPoints) int { return b.Points - a.Points })
	return best[:min(len(best), d.Span.BestDays())]
}

// Weeks lays the days out as the rows of a calendar whose weeks start on Monday. The cells before the first of the month have the zero
// date, and the last row ends with today.
func (d Diary) Weeks() [][]DayPoints {
	cells := append(make([]DayPoints, d.Span.First.DaysSinceMonday()), d.Days...)
	return slices.Collect(slices.Chunk(cells, 7))
}

// Text formats the day's points. They are in brackets if the day does not count, and a day without a result is a dash.
func (d DayPoints) Text() string {
	switch {
	case d.Counts:
		return strconv.Itoa(d.Points)
	case d.Played:
		return "(" + strconv.Itoa(d.Points) + ")"
	default:
		return "-"
	}
}

// Outlook returns a sentence that says whether today counts towards the month, or what it would take.
func (d Diary) Outlook() string {
	switch today := d.Days[len(d.Days)-1]; {
	case today.Counts:
		return "Today counts."
	case d.Needed > 0:
		return "Today counts from " + words.Count(d.Needed, "points") + "."
	default:
		return "Any result today counts."
	}
}
