// Package date is a day of the calendar, with no time of day and no time zone.
//
// A date does not know when it begins or ends, so its arithmetic is not affected by summer time.
package date

import (
	"cmp"
	"time"
)

// Date is a year, a month and a day. Dates can be compared with ==. The zero value stands for no date, and is before every real date.
type Date struct {
	days int32 // since January 1 of the year 1
}

const secondsInADay = 24 * 60 * 60

// Of returns the date that a clock in t's own location shows.
func Of(t time.Time) Date {
	midnight := time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
	return Date{int32((midnight.Unix() - time.Time{}.Unix()) / secondsInADay)}
}

// Parse reads a date such as 2026-12-25.
func Parse(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	return Of(t), err
}

// Start returns the first moment of the date in a time zone.
func (d Date) Start(zone *time.Location) time.Time {
	start := time.Date(1, time.January, 1+int(d.days), 0, 0, 0, 0, zone)
	// Some zones change their clocks at midnight, which then happens never or twice. time.Date may pick either side of the change.
	from, until := start.ZoneBounds()
	if Of(start).Before(d) {
		return until
	}
	if before := from.Add(-time.Second); !from.IsZero() && Of(before) == d {
		return d.Start(time.FixedZone(before.Zone())).In(zone)
	}
	return start
}

// String writes the date as Parse reads it.
func (d Date) String() string { return d.Format(time.DateOnly) }

// Format writes the date in a layout of package time.
func (d Date) Format(layout string) string { return d.Start(time.UTC).Format(layout) }

// IsZero reports whether d stands for no date.
func (d Date) IsZero() bool { return d == Date{} }

// Before reports whether d is earlier than other.
func (d Date) Before(other Date) bool { return d.days < other.days }

// After reports whether d is later than other.
func (d Date) After(other Date) bool { return d.days > other.days }

// Compare orders dates from the earliest to the latest.
func (d Date) Compare(other Date) int { return cmp.Compare(d.days, other.days) }

// Day returns the day of the month, from 1.
func (d Date) Day() int { return d.Start(time.UTC).Day() }

// DaysSinceMonday returns 0 for a Monday and 6 for a Sunday.
func (d Date) DaysSinceMonday() int { return (int(d.Start(time.UTC).Weekday()) + 6) % 7 }

// AddDays returns the date that is n days later.
func (d Date) AddDays(n int) Date { return Date{d.days + int32(n)} }

// DaysSince returns how many days later than other the date is.
func (d Date) DaysSince(other Date) int { return int(d.days - other.days) }

// FirstOfWeek returns the Monday of the date's week.
func (d Date) FirstOfWeek() Date { return d.AddDays(-d.DaysSinceMonday()) }

// FirstOfMonth returns the first day of the date's month.
func (d Date) FirstOfMonth() Date { return d.AddDays(1 - d.Day()) }

// MonthsLater returns the first day of the month that is n months after the date's month.
func (d Date) MonthsLater(n int) Date { return Of(d.FirstOfMonth().Start(time.UTC).AddDate(0, n, 0)) }

// MarshalJSON writes the date as midnight in UTC, which is how the store's records have always held a date.
func (d Date) MarshalJSON() ([]byte, error) { return d.Start(time.UTC).MarshalJSON() }

// UnmarshalJSON reads what MarshalJSON writes.
func (d *Date) UnmarshalJSON(data []byte) error {
	var t time.Time
	err := t.UnmarshalJSON(data)
	*d = Of(t)
	return err
}
