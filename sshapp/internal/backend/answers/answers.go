// Package answers puts together what takes several of the back end's packages to
// say. The screens, the commands and the site all ask here, and only draw the answer.
package answers

import (
	"cmp"
	"errors"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/daily"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// Options are where answers come from.
type Options struct {
	Clock  clock.Clock
	Scores *scores.Reader
	Season *season.Keeper
	News   *news.Board
	// CloseDays closes any day that has ended since the last upkeep.
	CloseDays func()
}

// Desk is safe for concurrent use.
type Desk struct{ o Options }

// New returns a desk.
func New(o Options) *Desk { return &Desk{o} }

// newsItems is how many a list of the news has.
const newsItems = 50

// News returns a reader's news, newest first, with those who have passed them since a lobby last said so.
func (d *Desk) News(reader persist.PlayerID) (items []news.Item, err error) {
	d.o.CloseDays()
	rivals, _, err := d.o.Scores.Rivals(reader, 0)
	for _, rival := range rivals {
		items = append(items, news.Passed(rival, rival.Run.Began.Add(rival.Run.Time)))
	}
	stored, failure := d.o.News.Read(reader, 0, newsItems)
	items = append(items, stored...)
	slices.SortStableFunc(items, func(a, b news.Item) int { return b.At.Compare(a.At) })
	return items, errors.Join(err, failure)
}

// Standing returns up to limit rows of a month or a day, after skipping some, and the reader's own.
func (d *Desk) Standing(of season.Span, reader persist.PlayerID, skip, limit int) (season.Page, error) {
	d.o.CloseDays()
	return d.o.Season.Page(of, reader, skip, limit)
}

// HallOfFame returns the months that have medals, newest first.
func (d *Desk) HallOfFame() ([]season.Podium, error) {
	d.o.CloseDays()
	return d.o.Season.HallOfFame()
}

// Leaders returns the first row of each mode's main table. An empty table's has rank 0.
func (d *Desk) Leaders(modes []*games.Mode) (leaders []scores.Standing, err error) {
	for _, mode := range modes {
		if mode.Shared() {
			continue
		}
		q := scores.MainTable(mode, d.o.Clock.Now())
		page, err := d.o.Scores.Page(q, 0, 0, 1)
		if err != nil {
			return nil, err
		}
		leader := scores.Standing{Query: q, Total: page.Total}
		if len(page.Rows) > 0 {
			leader.Row = page.Rows[0]
		}
		leaders = append(leaders, leader)
	}
	return leaders, nil
}

// Today is a player's day so far.
type Today struct {
	season.Card
	// InDay and InMonth have the player's own row alone.
	InDay, InMonth season.Page
}

// Today returns a player's checklist of dailies, and where it leaves them.
func (d *Desk) Today(id persist.PlayerID) (t Today, err error) {
	now := d.o.Clock.Now()
	t.Card, err = d.o.Season.Card(id, clock.Day(now))
	if err == nil {
		t.InDay, err = d.Standing(season.Day(now), id, 0, 0)
	}
	if err == nil {
		t.InMonth, err = d.Standing(season.Month(now), id, 0, 0)
	}
	return t, err
}

// OpenDays returns today, and before it yesterday while that can still be finished.
func (d *Desk) OpenDays() (days []season.Span) {
	now := d.o.Clock.Now()
	for day := season.Day(daily.LatestClosed(now)).Add(1); !day.First.After(now); day = day.Add(1) {
		days = append(days, day)
	}
	return days
}

// Player is what anyone may know of how a player has done.
type Player struct {
	Bests  []scores.Standing
	Streak int
	Medals []season.Medal
	Diary  season.Diary
	// InMonth and InLastMonth have the player's own row alone.
	InMonth, InLastMonth season.Page
}

// InSeason reports whether the player has a place in this month or the last, or a medal.
func (p Player) InSeason() bool { return p.InMonth.Mine.Rank+p.InLastMonth.Mine.Rank+len(p.Medals) > 0 }

// Player returns a player's page.
func (d *Desk) Player(id persist.PlayerID) (Player, error) {
	var p Player
	var failures [5]error
	var card season.Card
	now := d.o.Clock.Now()
	p.InMonth, failures[0] = d.Standing(season.Month(now), id, 0, 0)
	p.InLastMonth, failures[1] = d.Standing(season.Month(now).Add(-1), id, 0, 0)
	p.Diary, failures[2] = d.o.Season.Diary(id)
	p.Bests, failures[3] = d.o.Scores.Bests(id)
	card, failures[4] = d.o.Season.Card(id, clock.Day(now))
	p.Streak, p.Medals = card.Streak, d.o.Season.Medals(id)
	return p, cmp.Or(failures[:]...)
}
