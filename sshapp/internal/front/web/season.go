package web

import (
	"cmp"
	"fmt"
	"net/http"
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/api"
)

type seasonRow struct {
	Rank int
	who
	Points, Days int
}

type podium struct {
	Month link
	Rows  []seasonRow
}

type seasonPage struct {
	Rows, Today []seasonRow
	When, Pages []link
	Hall        []podium
}

func (s *site) seasonRows(rows []season.Row) (out []seasonRow) {
	for _, row := range rows {
		out = append(out, seasonRow{row.Rank, s.who(row.Name, row.Player), row.Points, row.Days})
	}
	return out
}

// span is a month or a day of the season.
type span struct {
	first time.Time
	isDay bool
}

func (s *site) span(r *http.Request) (span, error) {
	now := s.Clock.Now().UTC()
	when := cmp.Or(r.PathValue("when"), now.Format(api.MonthLayout))
	known := func(t time.Time) bool { return t.Unix() > 0 && !t.After(now) }
	if day, err := time.Parse(time.DateOnly, when); err == nil && known(day) {
		return span{day, true}, nil
	}
	month, err := time.Parse(api.MonthLayout, when)
	if err != nil || !known(month) {
		return span{}, notFound(fmt.Sprintf("There is no season %s. A season is a month, and the latest is %s.", words.Quote(when), now.Format(api.MonthLayout)))
	}
	return span{first: month}, nil
}

func (s *site) standing(of span, skip, limit int) (season.Page, error) {
	if of.isDay {
		return s.Season.Day(of.first, 0, skip, limit)
	}
	return s.Season.Month(of.first, 0, skip, limit)
}

func (of span) add(n int) span {
	if of.isDay {
		return span{of.first.AddDate(0, 0, n), true}
	}
	return span{first: of.first.AddDate(0, n, 0)}
}

func (of span) link() link {
	if of.isDay {
		return link{Text: of.first.Format("January 2, 2006"), URL: "/season/" + of.first.Format(time.DateOnly)}
	}
	return link{Text: of.first.Format("January 2006"), URL: "/season/" + of.first.Format(api.MonthLayout)}
}

func (s *site) season(r *http.Request) (reply, error) {
	of, err := s.span(r)
	n, bad := number(r, "page", 1, maxPage)
	if err := cmp.Or(err, bad); err != nil {
		return reply{}, err
	}
	rows, err := s.standing(of, (n-1)*pageRows, pageRows)
	pages, beyond := pageLinks(r, n, rows.Total)
	hall, failure := s.Season.HallOfFame()
	if err := cmp.Or(err, failure, beyond); err != nil {
		return reply{}, err
	}
	page := seasonPage{Rows: s.seasonRows(rows.Rows), Pages: pages, When: s.neighbours(of)}
	for _, p := range hall {
		page.Hall = append(page.Hall, podium{span{first: p.Month}.link(), s.seasonRows(p.Rows)})
	}
	summary := "Points from the dailies: " + words.Count(rows.Total, "players") + "."
	if n == 1 && rows.Total > 0 {
		summary += fmt.Sprintf(" %s leads with %d.", rows.Rows[0].Shown(), rows.Rows[0].Points)
	}
	if rows.Provisional && of.isDay {
		summary += " This is provisional until the day closes."
	}
	if rows.Provisional && !of.isDay {
		rows, err = s.Season.Day(clock.Day(s.Clock.Now()), 0, 0, frontRows)
		page.Today = s.seasonRows(rows.Rows)
	}
	out, failure := render(s, r, "season", heading{"Season: " + of.link().Text, summary}, page)
	return out, cmp.Or(err, failure)
}

func (s *site) neighbours(of span) (links []link) {
	now := s.Clock.Now()
	if of.first.After(s.Season.FirstDay()) {
		links = append(links, link{Text: "‹ " + of.add(-1).link().Text, URL: of.add(-1).link().URL})
	}
	if !of.add(1).first.After(now) {
		links = append(links, link{Text: of.add(1).link().Text + " ›", URL: of.add(1).link().URL})
	}
	if of.isDay {
		return append(links, span{first: season.MonthOf(of.first)}.link())
	}
	last := span{of.add(1).first.AddDate(0, 0, -1), true}
	if last.first.After(now) {
		last.first = clock.Day(now)
	}
	return append(links, link{Text: "day by day", URL: last.link().URL})
}
