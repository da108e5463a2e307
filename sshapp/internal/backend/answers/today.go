package answers

import (
	"cmp"
	"time"

	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
)

// Today is a player's progress in today's dailies, among the members of a club or in the whole arcade.
type Today struct {
	season.Card
	Grid season.Grid
	Zone string    // the name of the arcade's time zone
	Ends time.Time // when the next deals come
	// InDay, InWeek and InMonth hold only the player's own row, and the row above it.
	InDay, InWeek, InMonth season.Standing
	Week                   season.Diary
}

// Today returns a player's dailies and places, and the grid of everyone's. If club is not nil, only its members count.
func (d *Desk) Today(club *clubs.Club, reader *accounts.Account) (t Today, err error) {
	var failures [6]error
	id, today := reader.ID(), d.o.Calendar.Today()
	t.Zone, t.Ends = d.o.Calendar.Zone(), d.o.Calendar.Ends(today)
	t.Card, failures[0] = d.o.Season.Card(id, today)
	t.Grid, failures[1] = d.Grid(today, club, reader)
	t.InDay, failures[2] = d.Standing(season.Day(today), club, id, 0, 0)
	t.InWeek, failures[3] = d.Standing(season.Week(today), club, id, 0, 0)
	t.InMonth, failures[4] = d.Standing(season.Month(today), club, id, 0, 0)
	t.Week, failures[5] = d.o.Season.Diary(id, season.Week(today))
	if err := cmp.Or(failures[:]...); err != nil {
		return Today{Card: season.Card{Day: today}}, err
	}
	if mine := t.Grid.IndexOf(id); mine >= 0 {
		for i, inGrid := range t.Grid.Rows[mine].Tries {
			if club != nil {
				t.Tries[i].Rank, t.Tries[i].Total = inGrid.Rank, inGrid.Total
			}
		}
		t.Grid.Rows[mine].Tries = t.Tries // only the card knows of a try that the player's key has spent elsewhere
	}
	return t, nil
}

// Grid returns a day's grid. If club is not nil, it has only the club's members. The reader is nil for a visitor to the web site.
func (d *Desk) Grid(day date.Date, club *clubs.Club, reader *accounts.Account) (season.Grid, error) {
	d.o.CloseDays()
	if reader == nil {
		return d.o.Season.Grid(day, club, 0, "")
	}
	return d.o.Season.Grid(day, club, reader.ID(), reader.Name())
}
