// Package calendar knows when a day's deals open and close, what they are, and who may see them.
//
// Only this package knows the arcade's time zone. Other packages ask the Calendar which date a moment lies in,
// when a date ends, and how to show a moment to people. A run stores its own date, so a change of zone never moves one.
package calendar

import (
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// grace is how long a day stays open after midnight, so that a try that began just before midnight can be finished.
const grace = time.Hour

// ForGuests says why a guest gets an earlier day's deal.
const ForGuests = "Guests get an earlier deal, so that nobody can practise today's. To play for points, " +
	words.HowToMakeKey + "."

// DateOf returns the date in which a moment lies.
func (c *Calendar) DateOf(t time.Time) date.Date { return c.eras.dateOf(t) }

// Today returns the present date.
func (c *Calendar) Today() date.Date { return c.DateOf(c.clock.Now()) }

// Begins returns the first moment of a date.
func (c *Calendar) Begins(day date.Date) time.Time { return c.eras.begins(day) }

// Ends returns the moment at which the next date begins, and brings new deals.
func (c *Calendar) Ends(day date.Date) time.Time { return c.Begins(day.AddDays(1)) }

// Closes returns when a day's tries end, and its deals become public.
func (c *Calendar) Closes(day date.Date) time.Time { return c.Ends(day).Add(grace) }

// Closed reports whether a day is certain to have closed.
func (c *Calendar) Closed(day date.Date) bool { return !day.After(c.LatestClosed()) }

// LatestClosed returns the latest day that is certain to have closed.
func (c *Calendar) LatestClosed() date.Date { return c.LatestClosedAt(c.clock.Certain()) }

// LatestClosedAt returns the latest day that has closed at a moment.
func (c *Calendar) LatestClosedAt(t time.Time) date.Date { return c.DateOf(t.Add(-grace)).AddDays(-1) }

// NextChange returns the next moment after t at which a date ends or a day closes. Players get new deals at the first, and
// guests at the second.
func (c *Calendar) NextChange(t time.Time) time.Time {
	today := c.DateOf(t)
	if closes := c.Closes(today.AddDays(-1)); t.Before(closes) {
		return closes
	}
	return c.Ends(today)
}

// Zone returns the name of the arcade's time zone, for people to read.
func (c *Calendar) Zone() string { return c.location().String() }

// Format writes a moment as a clock in the arcade's time zone shows it, in a layout of package time.
func (c *Calendar) Format(t time.Time, layout string) string {
	return t.In(c.location()).Format(layout)
}

// Moment writes a moment to the minute, with its date and its time zone.
func (c *Calendar) Moment(t time.Time) string { return c.Format(t, "2006-01-02 15:04 MST") }

// ClosingTime formats the time of day, with its time zone, at which today's tries end. That moment is early tomorrow.
func (c *Calendar) ClosingTime() string { return c.Format(c.Closes(c.Today()), "15:04 MST") }

// DayOfTry returns the day of a stored try at a daily, or the zero date for any other run.
func DayOfTry(run persist.Run) date.Date {
	if !run.Daily || run.Aside {
		return date.Date{}
	}
	return run.Date()
}
