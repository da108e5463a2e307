package season

import (
	"iter"

	"github.com/arcade/arcade/persist/date"
)

// Span is what a standing covers: a calendar month, or one day.
type Span struct {
	First date.Date
	IsDay bool
}

// Month returns the span of the month in which a date lies.
func Month(day date.Date) Span { return Span{First: day.FirstOfMonth()} }

// Day returns the span of one date.
func Day(day date.Date) Span { return Span{First: day, IsDay: true} }

// ParseSpan reads what String writes.
func ParseSpan(text string) (s Span, ok bool) {
	if day, err := date.Parse(text); err == nil {
		return Day(day), true
	}
	month, err := date.Parse(text + "-01")
	return Month(month), err == nil
}

// String formats the span as YYYY-MM or YYYY-MM-DD, as it appears in commands, URLs and JSON.
func (s Span) String() string {
	if s.IsDay {
		return s.First.String()
	}
	return s.First.Format("2006-01")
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
		return Day(s.First.AddDays(n))
	}
	return Month(s.First.MonthsLater(n))
}

// Last returns the span's last day.
func (s Span) Last() date.Date { return s.Add(1).First.AddDays(-1) }

// Has reports whether a date lies in the span.
func (s Span) Has(day date.Date) bool { return !day.Before(s.First) && day.Before(s.Add(1).First) }

// Days yields the span's days in order.
func (s Span) Days() iter.Seq[date.Date] {
	return func(yield func(date.Date) bool) {
		for day := s.First; s.Has(day) && yield(day); {
			day = day.AddDays(1)
		}
	}
}

// Path returns the span's page on the site.
func (s Span) Path() string { return "/season/" + s.String() }

// Relative returns "today" if the span includes today, and otherwise "yesterday". It is meant only for those two days.
func (s Span) Relative(today date.Date) string {
	if s.Has(today) {
		return "today"
	}
	return "yesterday"
}
