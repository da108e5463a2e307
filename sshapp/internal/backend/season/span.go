package season

import (
	"iter"
	"time"

	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// Span is what a standing covers: a calendar month, or one day.
type Span struct {
	First time.Time
	IsDay bool
}

// MonthOf returns the first day of the month in which t lies.
func MonthOf(t time.Time) time.Time { return clock.Day(t).AddDate(0, 0, 1-t.UTC().Day()) }

// Month returns the span of the month in which t lies.
func Month(t time.Time) Span { return Span{First: MonthOf(t)} }

// Day returns the span of the day in which t lies.
func Day(t time.Time) Span { return Span{First: clock.Day(t), IsDay: true} }

const monthLayout = "2006-01"

// ParseSpan reads what String writes.
func ParseSpan(text string) (s Span, ok bool) {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return Day(day), true
	}
	month, err := time.Parse(monthLayout, text)
	return Month(month), err == nil
}

// String names the span as commands, addresses and JSON do.
func (s Span) String() string {
	if s.IsDay {
		return s.First.Format(time.DateOnly)
	}
	return s.First.Format(monthLayout)
}

// Title names the span for people.
func (s Span) Title() string {
	if s.IsDay {
		return s.First.Format("January 2, 2006")
	}
	return s.First.Format("January 2006")
}

// Add returns the span that is n months or days later.
func (s Span) Add(n int) Span {
	if s.IsDay {
		return Day(s.First.AddDate(0, 0, n))
	}
	return Month(s.First.AddDate(0, n, 0))
}

// Last returns the span's last day.
func (s Span) Last() time.Time { return s.Add(1).First.AddDate(0, 0, -1) }

// Has reports whether a moment lies in the span.
func (s Span) Has(t time.Time) bool { return !t.Before(s.First) && t.Before(s.Add(1).First) }

// Days yields the span's days in order.
func (s Span) Days() iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		for day := s.First; s.Has(day) && yield(day); {
			day = day.AddDate(0, 0, 1)
		}
	}
}

// Path returns the span's page on the site.
func (s Span) Path() string { return "/season/" + s.String() }

// Relative names a day that is today or yesterday.
func (s Span) Relative(now time.Time) string {
	if s.Has(now) {
		return "today"
	}
	return "yesterday"
}
