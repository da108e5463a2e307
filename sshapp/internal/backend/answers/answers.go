// Package answers provides the queries that combine several of the back end's packages. The screens, the commands and the web site all
// use these queries, and only present the results.
package answers

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Options are what a Desk depends on.
type Options struct {
	Clock    clock.Clock
	Calendar *calendar.Calendar
	Scores   *scores.Reader
	Season   *season.Keeper
	Clubs    *clubs.Registry
	News     *news.Board
	// CloseDays closes any day that has ended since the last upkeep.
	CloseDays func()
}

// Desk answers the queries. It is safe for concurrent use.
type Desk struct{ o Options }

// New returns a desk.
func New(o Options) *Desk { return &Desk{o} }

// newsItems is how many stored items News reads, unless it filters them by club.
const newsItems = 50

// News returns a reader's news, newest first. It includes the players who have overtaken the reader since the lobby last reported that.
// If club is not nil, only the items about its members and the reader's own items are returned.
func (d *Desk) News(club *clubs.Club, reader persist.PlayerID) (items []news.Item, err error) {
	d.o.CloseDays()
	rivals, _, err := d.Rivals(reader, 0)
	for _, rival := range rivals {
		items = append(items, d.o.News.Passed(reader, rival))
	}
	most := newsItems
	if club != nil {
		most = math.MaxInt
	}
	stored, failure := d.o.News.Read(reader, 0, most)
	items = slices.DeleteFunc(append(items, stored...), func(item news.Item) bool { return !item.Own && !club.Has(item.Player) })
	slices.SortStableFunc(items, func(a, b news.Item) int { return b.At.Compare(a.At) })
	return items, errors.Join(err, failure)
}

// Rivals returns the rows that have overtaken the reader's, and prefers the members of the reader's clubs. See scores.Reader.Rivals for
// told and the number returned.
func (d *Desk) Rivals(reader persist.PlayerID, told uint64) ([]scores.Placing, uint64, error) {
	return d.o.Scores.Rivals(reader, func(other persist.PlayerID) bool { return d.o.Clubs.Shared(reader, other) != nil }, told)
}

// Standing returns up to limit rows of the standing of a span, after the first skip rows, together with the reader's own row.
// If club is not nil, only its members are included.
func (d *Desk) Standing(of season.Span, club *clubs.Club, reader persist.PlayerID, skip, limit int) (season.Standing, error) {
	d.o.CloseDays()
	return d.o.Season.Standing(of, club, reader, skip, limit)
}

// HallOfFame returns the months that have medals, newest first.
func (d *Desk) HallOfFame() ([]season.Medallists, error) {
	d.o.CloseDays()
	return d.o.Season.HallOfFame()
}

// Leaders returns the first row of each mode's main table, or a placing of rank 0 if the table is empty. It skips shared modes, which
// have no tables.
func (d *Desk) Leaders(modes []*games.Mode) (leaders []scores.Placing, err error) {
	for _, mode := range modes {
		if mode.Shared() {
			continue
		}
		q := scores.MainTable(mode, d.o.Calendar.Today())
		page, err := d.o.Scores.Excerpt(q, 0, 0, 1)
		if err != nil {
			return nil, err
		}
		leader := scores.Placing{Query: q, Total: page.Total}
		if len(page.Rows) > 0 {
			leader.Row = page.Rows[0]
		}
		leaders = append(leaders, leader)
	}
	return leaders, nil
}

// clubDayRows keeps a club's day short enough to paste.
const clubDayRows = 40

// ClubDay returns a club's standing for a day, and the leaders of the week and the month, as lines of text to paste into a chat.
func (d *Desk) ClubDay(club *clubs.Club, day date.Date) ([]string, error) {
	month, err := d.Standing(season.Month(day), club, 0, 0, 1)
	report, failure := d.o.Season.Report(day, club, clubDayRows)
	lines := report.Lines(news.Unquoted)
	for _, first := range month.Rows {
		lines = append(lines, fmt.Sprintf("%s leads %s with %s", first.Name, day.Format("January"), words.Count(first.Points, "points")))
	}
	return lines, cmp.Or(err, failure)
}

// Posts returns the posts of the latest days that have closed, newest first. For the whole arcade, it adds the other news of those days.
func (d *Desk) Posts(club *clubs.Club, days int) (posts []news.Post, err error) {
	d.o.CloseDays()
	first := d.o.Calendar.LatestClosed().AddDays(1 - days)
	if club == nil {
		items, failure := d.o.News.Read(events.Everyone, 0, math.MaxInt)
		posts, err = news.PostsOf(slices.DeleteFunc(items, func(i news.Item) bool { return i.At.Before(d.o.Calendar.Begins(first)) })), failure
	}
	for n := range days {
		post, failure := d.o.News.DayPost(first.AddDays(n), club)
		posts, err = append(posts, post...), cmp.Or(err, failure)
	}
	slices.SortStableFunc(posts, func(a, b news.Post) int { return b.At.Compare(a.At) })
	return posts, err
}

// OpenDays returns the days that have not closed, oldest first: yesterday while its dailies can still be finished, and today.
func (d *Desk) OpenDays() (days []season.Span) {
	now := d.o.Clock.Now()
	for day := season.Day(d.o.Calendar.LatestClosedAt(now)).Add(1); !day.First.After(d.o.Calendar.DateOf(now)); day = day.Add(1) {
		days = append(days, day)
	}
	return days
}

// Player is the public summary of a player's results.
type Player struct {
	Bests  []scores.Placing
	Streak season.Streak
	Medals []season.Medal
	Diary  season.Diary
	// InMonth and InLastMonth hold only the player's own row.
	InMonth, InLastMonth season.Standing
}

// InSeason reports whether the player has a place in this month or the last, or a medal.
func (p Player) InSeason() bool { return p.InMonth.Mine.Rank+p.InLastMonth.Mine.Rank+len(p.Medals) > 0 }

// Player returns the public summary of a player's results.
func (d *Desk) Player(id persist.PlayerID) (Player, error) {
	var p Player
	var failures [5]error
	var card season.Card
	today := d.o.Calendar.Today()
	p.InMonth, failures[0] = d.Standing(season.Month(today), nil, id, 0, 0)
	p.InLastMonth, failures[1] = d.Standing(season.Month(today).Add(-1), nil, id, 0, 0)
	p.Diary, failures[2] = d.o.Season.Diary(id, season.Month(today))
	p.Bests, failures[3] = d.o.Scores.Bests(id)
	card, failures[4] = d.o.Season.Card(id, today)
	p.Streak, p.Medals = card.Streak, d.o.Season.Medals(id)
	return p, cmp.Or(failures[:]...)
}

// PastMonth is a player's own row in the standing of an earlier month.
type PastMonth struct {
	Month season.Span
	season.Standing
}

// monthsRead bounds the work of PastMonths, which needs the whole standing of each month.
const monthsRead = 12

// PastMonths returns a player's rows in the latest months that they played before this one, newest first.
func (d *Desk) PastMonths(id persist.PlayerID) (past []PastMonth, err error) {
	months, err := d.o.Scores.MonthsTried(id, monthsRead)
	for _, first := range months {
		month := season.Month(first)
		if !month.Last().Before(d.o.Calendar.Today()) {
			continue
		}
		standing, err := d.Standing(month, nil, id, 0, 0)
		if err != nil {
			return nil, err
		}
		if standing.Mine.Rank > 0 {
			past = append(past, PastMonth{month, standing})
		}
	}
	return past, err
}
