package season

import (
	"cmp"
	"fmt"

	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Report is a day's standing, with the leader of the week up to that day.
type Report struct {
	Day        date.Date
	Club       *clubs.Club // nil for the whole arcade
	Standing   Standing
	WeekLeader Entry // has rank 0 if nobody has played in the week
	weekWon    bool  // the week has closed, and its leader was not alone in it
}

// Report returns the report of a day, with up to limit rows. If club is not nil, it covers only the club's members.
func (k *Keeper) Report(day date.Date, club *clubs.Club, limit int) (Report, error) {
	standing, err := k.Standing(Day(day), club, 0, 0, limit)
	week, failure := k.Standing(weekUpTo(day), club, 0, 0, 1)
	r := Report{Day: day, Club: club, Standing: standing, weekWon: day == Week(day).Last() && !week.Provisional && week.Total > 1}
	if week.Total > 0 {
		r.WeekLeader = week.Rows[0]
	}
	return r, cmp.Or(err, failure)
}

// Lines writes the report for a chat. Every name that a player has chosen passes through quote.
func (r Report) Lines(quote func(name string) string) []string {
	heading := fmt.Sprintf("%s: %d played", r.Day.Format("Monday, January 2"), r.Standing.Total)
	if r.Club != nil {
		heading = quote(r.Club.Name) + ", " + heading
	}
	lines := []string{heading}
	for _, row := range r.Standing.Rows {
		lines = append(lines, fmt.Sprintf("%d. %s %d", row.Rank, quote(row.Shown()), row.Points))
	}
	if more := r.Standing.Total - len(r.Standing.Rows); more > 0 {
		lines = append(lines, fmt.Sprint("and ", more, " more"))
	}
	if leader := r.WeekLeader; leader.Points > 0 {
		verb := " leads"
		if r.weekWon {
			verb = " wins"
		}
		lines = append(lines, quote(leader.Shown())+verb+" the week with "+words.Count(leader.Points, "points"))
	}
	return lines
}
