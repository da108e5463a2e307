package answers

import (
	"cmp"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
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

// AmongThem says where a player's ranked try at a daily leaves them: at that daily, and in the day. It speaks of the members of a club,
// or of everyone if club is nil.
func (d *Desk) AmongThem(club *clubs.Club, player persist.PlayerID, mode *games.Mode, day date.Date) (lines []string, err error) {
	q := scores.MainTable(mode, day).In(club)
	table, err := d.o.Scores.Excerpt(q, player, 0, 2)
	standing, failure := d.o.Season.Standing(season.Day(day), club, player, 0, 0)
	if err := cmp.Or(err, failure); err != nil || table.Mine.Rank == 0 {
		return nil, err
	}
	name := func(row persist.Row) string { return results.Name(row.Name, row.Run.Player) }
	place := words.Rank(table.Mine.Rank, table.Total)
	if club != nil {
		place += " in " + club.Name
	}
	switch first := table.Rows[0]; {
	case table.Total == 1:
		lines = []string{place + ", so far"}
	case table.Mine.Rank == 1:
		lines = []string{place, "Ahead of " + name(table.Rows[1]) + "'s " + results.Figure(q.By, table.Rows[1])}
	case results.Figure(q.By, first) == results.Figure(q.By, table.Mine):
		lines = []string{place, "Level with " + name(first) + ", who was earlier"}
	default:
		lines = []string{place, name(first) + " leads with " + results.Figure(q.By, first)}
	}
	if standing.Total > 1 {
		lines = append(lines, "The day: "+standing.Chase())
	}
	return lines, nil
}

// Farewell returns what to print when a player leaves: their day, and when the next deals come. It is "" in an arcade with no dailies.
// If byText is set, it names no daily that cannot be played by text as still to play.
func (d *Desk) Farewell(reader *accounts.Visitor, byText bool) (string, error) {
	club := d.o.Clubs.Nearest(reader.ID(), reader.Settings().Club)
	t, err := d.Today(club, reader.Account)
	if err != nil || len(t.Tries) == 0 {
		return "", err
	}
	if reader.Guest() && reader.Fingerprint != "" {
		return "Nothing is kept for a guest. Your key can play for points from tomorrow.", nil
	}
	if reader.Guest() {
		return "Nothing is kept for a guest. To play for points, " + words.HowToMakeKey + ".", nil
	}
	if byText {
		t.Card = t.ByText()
	}
	var done, open []string
	for _, try := range t.Tries {
		if try.Done() {
			done = append(done, try.Bracket(try.Mode.Game.Title+" "+try.Text()))
		} else {
			open = append(open, try.Mode.Game.Title)
		}
	}
	var lines []string
	if done != nil {
		total := "Today: " + words.Count(t.Points, "points")
		if t.InDay.Mine.Rank > 0 && t.InDay.Total > 1 {
			total += ", " + words.Rank(t.InDay.Mine.Rank, t.InDay.Total)
			if club != nil {
				total += " in " + club.Name
			}
		}
		lines = append(lines, total+". "+cmp.Or(t.Streak.Cheer(), "Streak: "+t.Streak.String()+"."), strings.Join(done, ", ")+".")
	}
	if open != nil {
		lines = append(lines, "Still to play today: "+strings.Join(open, ", ")+".")
	}
	next := "New deals in " + words.Wait(t.Ends.Sub(d.o.Clock.Now())) + ", at " + d.o.Calendar.Format(t.Ends, "15:04 MST") + "."
	return strings.Join(append(lines, next), "\n"), nil
}
