package api

import (
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
)

// Today is a player's checklist of dailies.
type Today struct {
	Day      string    `json:"day"`
	TimeZone string    `json:"timezone"`
	Ends     time.Time `json:"ends"`
	Points   int       `json:"points"`
	Streak   int       `json:"streak"`
	Dailies  []Daily   `json:"dailies"`
	// Rank is the player's rank in the day's standing, and MonthRank in the month's.
	Rank        int         `json:"rank,omitzero"`
	MonthPoints int         `json:"month_points,omitzero"`
	MonthRank   int         `json:"month_rank,omitzero"`
	WeekPoints  int         `json:"week_points,omitzero"`
	WeekRank    int         `json:"week_rank,omitzero"`
	Players     []DayPlayer `json:"players"`
}

// DayPlayer is a row of the day's grid. Dailies leaves out those that the player has not tried.
type DayPlayer struct {
	Name       string  `json:"name"`
	Rank       int     `json:"rank,omitzero"`
	Points     int     `json:"points"`
	Dailies    []Daily `json:"dailies"`
	LastPlayed string  `json:"last_played,omitzero"` // set for someone who has yet to play today
}

// Daily is a player's first try at a daily. Its status is "open" until they have begun.
type Daily struct {
	Mode   string `json:"mode"`
	Status string `json:"status"`
	*Figures
	Reason string `json:"reason,omitzero"`
	Points *int   `json:"points,omitzero"`
	Rank   int    `json:"rank,omitzero"`
	Best   bool   `json:"best,omitzero"`
	Spare  bool   `json:"not_counted,omitzero"`
}

// TodayOf converts a player's checklist to its JSON form. A try has figures and points only once it is over.
func TodayOf(t answers.Today) Today {
	out := Today{
		Day: t.Day.String(), TimeZone: t.Zone, Ends: t.Ends.UTC(),
		Points: t.Points, Streak: t.Streak.Days, Dailies: []Daily{},
		Rank: t.InDay.Mine.Rank, MonthPoints: t.InMonth.Mine.Points, MonthRank: t.InMonth.Mine.Rank,
		WeekPoints: t.InWeek.Mine.Points, WeekRank: t.InWeek.Mine.Rank, Players: []DayPlayer{},
	}
	for _, try := range t.Tries {
		out.Dailies = append(out.Dailies, dailyOf(try))
	}
	for _, row := range t.Grid.Rows {
		out.Players = append(out.Players, dayPlayerOf(t.Grid, row))
	}
	return out
}

func dailyOf(try season.Try) Daily {
	d := Daily{Mode: try.Mode.ID, Status: "open", Reason: try.Run.Reason, Rank: try.Rank, Spare: try.Spare}
	if try.Run.ID != 0 {
		d.Status = try.Run.Status.String()
	}
	if try.Done() {
		d.Figures, d.Points = new(FiguresOf(persist.Row{Run: try.Run})), &try.Points
	}
	return d
}

func dayPlayerOf(grid season.Grid, row season.GridRow) DayPlayer {
	p := DayPlayer{Name: row.Name, Rank: row.Rank, Points: row.Points, Dailies: []Daily{}}
	if !row.LastPlayed.IsZero() && row.LastPlayed != grid.Day {
		p.LastPlayed = row.LastPlayed.String()
	}
	for _, try := range row.Tries {
		if d := dailyOf(try); try.Run.ID != 0 {
			d.Rank, d.Reason, d.Best = 0, "", grid.IsBest(try)
			p.Dailies = append(p.Dailies, d)
		}
	}
	return p
}

// Month is a player's points in the current month.
type Month struct {
	Season string     `json:"season"`
	Points int        `json:"points"`
	Rank   int        `json:"rank,omitzero"`
	Days   []MonthDay `json:"days"`
	// Needed is how many points today must earn to count for the month, once twenty other days count.
	Needed int `json:"today_needs,omitzero"`
}

// MonthDay is a day on which a player has a ranked daily.
type MonthDay struct {
	Day    string `json:"day"`
	Points int    `json:"points"`
	Counts bool   `json:"counts"`
}

// MonthOf describes a player's month.
func MonthOf(p answers.Player) Month {
	m := Month{
		Season: p.Diary.Span.String(), Points: p.InMonth.Mine.Points,
		Rank: p.InMonth.Mine.Rank, Days: []MonthDay{}, Needed: p.Diary.Needed,
	}
	for _, day := range p.Diary.Days {
		if day.Played {
			m.Days = append(m.Days, MonthDay{day.Day.String(), day.Points, day.Counts})
		}
	}
	return m
}
