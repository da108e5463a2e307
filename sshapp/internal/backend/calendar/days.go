// Package calendar knows when a day's deals open and close, what they are, and who may see them.
package calendar

import (
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// grace lets a try that began just before midnight be finished.
const grace = time.Hour

// ClosingTime is the time of day at which the day before closes.
var ClosingTime = time.Time{}.Add(grace).Format("15:04 UTC")

// ForGuests says why a guest gets an earlier day's deal.
const ForGuests = "Guests get an earlier deal, so that nobody can practise today's. To play for points, run ssh-keygen and connect again."

// Closes returns when a day's tries end, and its deals become public.
func Closes(day time.Time) time.Time { return day.AddDate(0, 0, 1).Add(grace) }

// LatestClosed returns the latest day that has closed.
func LatestClosed(now time.Time) time.Time { return clock.Day(now.Add(-grace)).AddDate(0, 0, -1) }

// DayOfTry returns the day of a stored try at a daily, or the zero time for any other run.
func DayOfTry(run persist.Run) time.Time {
	if !run.Daily || run.Aside {
		return time.Time{}
	}
	return clock.Day(run.Began)
}
