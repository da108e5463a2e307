package season

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/arcade/arcade/persist/date"
)

type spanKind uint8

const (
	monthSpan spanKind = iota
	weekSpan
	daySpan
)

// Span is what a standing covers: a calendar month, a week from Monday to Sunday, or one day.
type Span struct {
	First date.Date
	last  date.Date
	kind  spanKind
}

// Month returns the span of the month in which a date lies.
func Month(day date.Date) Span {
	return Span{day.FirstOfMonth(), day.MonthsLater(1).AddDays(-1), monthSpan}
}

// Week returns the span of the week in which a date lies.
func Week(day date.Date) Span { return Span{day.FirstOfWeek(), day.FirstOfWeek().AddDays(6), weekSpan} }

// weekUpTo returns the days from Monday up to a date, for the week's standing as it was when that day closed.
func weekUpTo(day date.Date) Span { return Span{day.FirstOfWeek(), day, weekSpan} }

// Day returns the span of one date.
func Day(day date.Date) Span { return Span{day, day, daySpan} }

// IsDay reports whether the span is one day.
func (s Span) IsDay() bool { return s.kind == daySpan }

// IsWeek reports whether the span is a week.
func (s Span) IsWeek() bool { return s.kind == weekSpan }

// IsMonth reports whether the span is a month.
func (s Span) IsMonth() bool { return s.kind == monthSpan }

// BestDays returns how many of a player's days count in the span.
func (s Span) BestDays() int { return [...]int{monthSpan: 20, weekSpan: 5, daySpan: 1}[s.kind] }

// ParseSpan reads what String writes.
func ParseSpan(text string) (s Span, ok bool) {
	if day, err := date.Parse(text); err == nil {
		return Day(day), true
	}
	if year, week, isWeek := strings.Cut(strings.ToUpper(text), "-W"); isWeek {
		inFirstWeek, err := date.Parse(year + "-01-04")
		n, _ := strconv.Atoi(week)
		s = Week(inFirstWeek).Add(n - 1)
		return s, err == nil && s.String() == fmt.Sprintf("%s-W%02d", year, n)
	}
	first, err := date.Parse(text + "-01")
	return Month(first), err == nil
}

// String formats the span as YYYY-MM, YYYY-Www or YYYY-MM-DD, as it appears in commands, URLs and JSON.
func (s Span) String() string {
	switch s.kind {
	case daySpan:
		return s.First.String()
	case weekSpan:
		year, week := s.First.Start(time.UTC).ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	default:
		return s.First.Format("2006-01")
	}
}

// Title names the span for people.
func (s Span) Title() string {
	return s.First.Format([...]string{monthSpan: "January 2006", weekSpan: "Week of January 2, 2006", daySpan: "January 2, 2006"}[s.kind])
}

// Add returns the span that is n months, weeks or days later.
func (s Span) Add(n int) Span {
	switch s.kind {
	case daySpan:
		return Day(s.First.AddDays(n))
	case weekSpan:
		return Week(s.First.AddDays(7 * n))
	default:
		return Month(s.First.MonthsLater(n))
	}
}

// Last returns the span's last day.
func (s Span) Last() date.Date { return s.last }

// Has reports whether a date lies in the span.
func (s Span) Has(day date.Date) bool { return !day.Before(s.First) && !day.After(s.last) }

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
