package api

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
)

// Stats is a player's averages and latest runs in one mode.
type Stats struct {
	Mode      string      `json:"mode"`
	Runs      int         `json:"runs"`
	BestMS    int64       `json:"best_ms,omitzero"`
	MeanMS    int64       `json:"mean_ms,omitzero"`
	Ao5MS     int64       `json:"ao5_ms,omitzero"`
	Ao12MS    int64       `json:"ao12_ms,omitzero"`
	BestScore *int        `json:"best_score,omitzero"`
	MeanScore *int        `json:"mean_score,omitzero"`
	Recent    []RecentRun `json:"recent"`
	Wins      *Wins       `json:"wins,omitzero"`
	// Reached gives, for each milestone such as a tile, how many of the Counted runs reached it.
	Counted int            `json:"counted,omitzero"`
	Reached map[string]int `json:"reached,omitzero"`
}

// Wins counts a player's wins and streaks, in a game that can be lost.
type Wins struct {
	Played     int `json:"played"`
	Won        int `json:"won"`
	Streak     int `json:"streak"`
	BestStreak int `json:"best_streak"`
}

// RecentRun is one of a player's latest runs.
type RecentRun struct {
	Status string `json:"status"`
	Figures
}

// StatsOf converts a player's statistics to their JSON form, with times or scores according to what the mode ranks by.
func StatsOf(mode *games.Mode, s scores.Stats) Stats {
	out := Stats{Mode: mode.ID, Runs: s.Runs, Ao5MS: s.Ao5.Milliseconds(), Ao12MS: s.Ao12.Milliseconds(), Recent: []RecentRun{}}
	if !mode.Scored() {
		out.BestMS, out.MeanMS = s.Best.Run.Time.Milliseconds(), s.MeanTime.Milliseconds()
	} else if s.Best.Rank > 0 {
		out.BestScore, out.MeanScore = &s.Best.Run.Score, &s.MeanScore
	}
	if t := s.Tally; mode.Game.Streaks {
		out.Wins = &Wins{t.Played, t.Won, t.Streak, t.BestStreak}
	}
	if mode.Milestones != nil {
		out.Counted, out.Reached = s.Tally.Played, map[string]int{}
	}
	for i, milestone := range mode.Milestones {
		out.Reached[milestone.Name] = s.Tally.Reached[i]
	}
	for _, run := range s.Recent {
		out.Recent = append(out.Recent, RecentRun{run.Status.String(), FiguresOf(persist.Row{Run: run})})
	}
	return out
}
