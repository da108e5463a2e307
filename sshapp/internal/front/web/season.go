package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

type seasonRow struct {
	Rank int
	who
	Points, Days int
	Found        bool // the visitor looked for this row
}

type standing []seasonRow

// SeveralDays reports whether any player has points from more than one day, so that a column of days is worth showing.
func (s standing) SeveralDays() bool {
	return slices.ContainsFunc(s, func(row seasonRow) bool { return row.Days > 1 })
}

// excerpt is the first rows of a standing, with a link to the rest.
type excerpt struct {
	link
	Rows    standing
	ByPlace bool
}

type seasonPage struct {
	Rows       standing
	Rule       season.Rule
	When       []link
	Past       bool
	Pager      pager
	Days, Hall []excerpt
}

func (s *site) seasonRows(rows []season.Entry) (out standing) {
	for _, row := range rows {
		out = append(out, seasonRow{row.Rank, who{row.Name, row.Medal, row.Player, !s.Address.Private}, row.Points, row.Days, false})
	}
	return out
}

// epoch is the date after which a season must start to have a page.
var epoch, _ = date.Parse("1970-01-01")

func (s *site) span(r *http.Request) (season.Span, error) {
	today := s.Calendar.Today()
	when := cmp.Or(r.PathValue("when"), season.Month(today).String())
	of, ok := season.ParseSpan(when)
	switch when {
	case "today":
		of, ok = season.Day(today), true
	case "week":
		of, ok = season.Week(today), true
	}
	if !ok || !of.First.After(epoch) || of.First.After(today) {
		const text = "There is no season %s. The latest month is %s, and the latest week %s."
		return of, notFound(fmt.Sprintf(text, words.Quote(when), season.Month(today), season.Week(today)))
	}
	return of, nil
}

func standingAt(of season.Span) location { return location{of.Path(), url.Values{}} }

func linkTo(of season.Span) link { return link{Text: of.Title(), URL: of.Path()} }

func (s *site) season(r *http.Request) (reply, error) {
	of, err := s.span(r)
	if err != nil {
		return reply{}, err
	}
	pages, err := s.pagerFor(r, standingAt(of), func(player persist.PlayerID) (int, int, error) {
		own, err := s.Answers.Standing(of, nil, player, 0, 0)
		return own.Mine.Rank, own.Total, err
	})
	rows, unread := s.Answers.Standing(of, nil, 0, pages.skip, pageRows)
	hall, failure := s.Answers.HallOfFame()
	if err := cmp.Or(err, unread, failure); err != nil {
		return reply{}, err
	}
	page := seasonPage{Rows: s.seasonRows(rows.Rows), Rule: rows.Rule, Pager: pages, When: s.neighbours(of), Past: !of.Has(s.Calendar.Today())}
	for i, row := range page.Rows {
		page.Rows[i].Found = row.Rank == pages.found
	}
	for _, p := range hall {
		page.Hall = append(page.Hall, excerpt{linkTo(season.Month(p.Month)), s.seasonRows(p.Rows), p.Rule == season.ByPlace})
	}
	summary := "Points from the dailies: " + words.Count(rows.Total, "players") + "."
	if pages.skip == 0 && rows.Total > 0 {
		summary += fmt.Sprintf(" %s %s with %d.", rows.Rows[0].Shown(), leads(!rows.Provisional), rows.Rows[0].Points)
	}
	if rows.Provisional {
		summary += s.provisionalUntil(of.Last())
	}
	if rows.Provisional && of.IsMonth() {
		page.Days, err = s.openDays(of)
	}
	out, failure := render(s, r, "season", heading{"Season: " + of.Title(), summary}, page)
	return out, cmp.Or(err, failure)
}

func (s *site) neighbours(of season.Span) (links []link) {
	today := s.Calendar.Today()
	if earlier := linkTo(of.Add(-1)); of.First.After(s.Season.FirstDay()) {
		links = append(links, link{Text: "‹ " + earlier.Text, URL: earlier.URL})
	}
	if later := linkTo(of.Add(1)); !of.Add(1).First.After(today) {
		links = append(links, link{Text: later.Text + " ›", URL: later.URL})
	}
	last := of.Last()
	if last.After(today) {
		last = today
	}
	return append(links, link{"day", s.currentPath(season.Day(last)), of.IsDay()}, link{"week", s.currentPath(season.Week(last)), of.IsWeek()},
		link{"month", s.currentPath(season.Month(last)), of.IsMonth()})
}

// currentPath returns the path of a span's page. It has no date if the span includes today, so that a link moves on with the calendar.
func (s *site) currentPath(of season.Span) string {
	switch {
	case !of.Has(s.Calendar.Today()):
		return of.Path()
	case of.IsDay():
		return "/season/today"
	case of.IsWeek():
		return "/season/week"
	default:
		return "/season"
	}
}

// openDays returns the leaders of the days that have not closed, up to the end of a month.
func (s *site) openDays(month season.Span) (days []excerpt, err error) {
	for _, day := range slices.Backward(s.Answers.OpenDays()) {
		top, err := s.Answers.Standing(day, nil, 0, 0, frontRows)
		if err != nil {
			return nil, err
		}
		if top.Total > 0 && !day.First.After(month.Last()) {
			title := words.Sentence(day.Relative(s.Calendar.Today())) + ", provisional"
			days = append(days, excerpt{link: link{Text: title, URL: s.currentPath(day)}, Rows: s.seasonRows(top.Rows)})
		}
	}
	return days, nil
}
