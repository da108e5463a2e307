// Package api defines the JSON that the commands and the web site write. Other programs read it, so fields may be added but never changed
// or removed.
package api

import (
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
)

// Top is a table of high scores.
type Top struct {
	Mode    string       `json:"mode"`
	By      games.Metric `json:"by"`
	Period  string       `json:"period"`
	Day     string       `json:"day,omitzero"`
	Total   int          `json:"total"`
	Entries []Entry      `json:"entries"`
	Expired bool         `json:"expired,omitzero"` // the table is no longer kept
}

// Entry is a row of a table.
type Entry struct {
	Rank int    `json:"rank"`
	Name string `json:"name"`
	Figures
	MovesGone bool              `json:"moves_gone,omitzero"`
	Own       map[string]string `json:"figures,omitzero"` // the figures that only this game has
}

// With returns the table with a page's rows.
func (t Top) With(page scores.Excerpt) Top {
	t.Total, t.Expired = page.Total, page.Expired
	for _, row := range page.Rows {
		e := Entry{Rank: row.Rank, Name: row.Name, Figures: FiguresOf(row), MovesGone: page.Gone[row.Run.ID]}
		if row.Runs == nil {
			e.Own = results.OwnFigures(page.Mode, row.Run)
		}
		t.Entries = append(t.Entries, e)
	}
	return t
}

// Figures are the numbers of a run or an average. A figure that the game does not have is nil and left out, while a real zero is written.
type Figures struct {
	Score  *int      `json:"score,omitzero"`
	TimeMS int64     `json:"time_ms"`
	Moves  *int      `json:"moves,omitzero"`
	Steps  *int      `json:"steps,omitzero"`
	Run    string    `json:"run"`
	Runs   []string  `json:"runs,omitzero"`
	At     time.Time `json:"at"`
}

// FiguresOf returns a row's figures.
func FiguresOf(row persist.Row) Figures {
	run := row.Run
	f := Figures{TimeMS: run.Time.Milliseconds(), Run: run.ID.String(), At: run.Began.Truncate(time.Second)}
	switch {
	case row.Runs != nil:
		f.TimeMS = row.Average.Milliseconds()
		for _, id := range row.Runs {
			f.Runs = append(f.Runs, id.String())
		}
	case run.Tables&persist.ByScore != 0 && run.Steps == 0 && run.Score > 0: // a score without steps means a game without a timer
		f.Score, f.Moves = &run.Score, &run.Moves
	case run.Tables&persist.ByScore != 0:
		f.Score, f.Steps = &run.Score, &run.Steps
	default:
		f.Moves = &run.Moves
	}
	return f
}

// Modes lists the modes.
type Modes struct {
	Modes []Mode `json:"modes"`
}

// Mode describes a mode.
type Mode struct {
	Mode   string         `json:"mode"`
	Game   string         `json:"game"`
	Title  string         `json:"title"`
	Tables []games.Metric `json:"tables"`
	Daily  bool           `json:"daily"`
	StepMS int64          `json:"step_ms,omitzero"`
}

// ModesOf describes some modes.
func ModesOf(modes []*games.Mode) (list Modes) {
	for _, m := range modes {
		list.Modes = append(list.Modes, Mode{
			Mode: m.ID, Game: m.Game.ID, Title: m.Title(),
			Tables: append([]games.Metric{}, m.Tables...), Daily: m.Daily,
			StepMS: m.Step.Milliseconds(),
		})
	}
	return list
}
