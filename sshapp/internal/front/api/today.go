package api

import (
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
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
	Rank        int `json:"rank,omitzero"`
	MonthPoints int `json:"month_points,omitzero"`
	MonthRank   int `json:"month_rank,omitzero"`
}

// Daily is a player's first try at a daily. Its status is "open" until they have begun.
type Daily struct {
	Mode   string `json:"mode"`
	Status string `json:"status"`
	*Figures
	Reason string `json:"reason,omitzero"`
	Points *int   `json:"points,omitzero"`
	Rank   int    `json:"rank,omitzero"`
}

// TodayOf converts a player's checklist to its JSON form. A try has figures and points only once it is over.
func TodayOf(t answers.Today) Today {
	out := Today{
		Day: t.Day.String(), TimeZone: t.Zone, Ends: t.Ends.UTC(),
		Points: t.Points, Streak: t.Streak.Days, Dailies: []Daily{},
		Rank: t.InDay.Mine.Rank, MonthPoints: t.InMonth.Mine.Points, MonthRank: t.InMonth.Mine.Rank,
	}
	for _, try := range t.Tries {
		d := Daily{Mode: try.Mode.ID, Status: "open", Reason: try.Run.Reason, Rank: try.Rank}
		if try.Run.ID != 0 {
			d.Status = try.Run.Status.String()
		}
		if try.Done() {
			d.Figures, d.Points = new(FiguresOf(persist.Row{Run: try.Run})), &try.Points
		}
		out.Dailies = append(out.Dailies, d)
	}
	return out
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
