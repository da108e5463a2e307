// Package results puts runs and the rows of tables into words, in one way for the screens, the text mode, the commands and the site.
package results

import (
	"cmp"
	"strconv"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Figure writes what a table ranks a row by.
func Figure(by games.Metric, row persist.Row) string {
	switch by {
	case games.ByMoves:
		return strconv.Itoa(row.Run.Moves)
	case games.ByScore:
		return strconv.Itoa(row.Run.Score)
	case games.ByAverage, games.ByAverage12:
		return words.Time(row.Average)
	default:
		return words.Time(row.Run.Time)
	}
}

// Column is a figure that stands beside a row's first.
type Column struct{ Heading, Text string }

// Columns returns those of a row, the most telling first. The game's own are the run's, so an average has none.
func Columns(mode *games.Mode, by games.Metric, row persist.Row) (columns []Column) {
	run := row.Run
	if by == games.ByAverage || by == games.ByAverage12 {
		return []Column{{"last", words.Time(run.Time)}}
	}
	if by == games.ByMoves {
		return []Column{{"time", words.Time(run.Time)}}
	}
	for _, f := range mode.Game.FiguresIn(games.InTable) {
		columns = append(columns, Column{f.Name, f.Of(ResultOf(run))})
	}
	if by == games.ByScore && mode.Stepped() {
		return append(columns, Column{"time", words.Clock(run.Time)})
	}
	return append(columns, Column{MoveUnit(mode.Game), strconv.Itoa(run.Moves)})
}

// ResultOf returns what the store keeps of a result.
func ResultOf(run persist.Run) games.Result {
	return games.Result{Status: games.Status{Score: run.Score, Counts: run.Counts}, Time: run.Time, Moves: run.Moves, Steps: run.Steps}
}

// OwnFigures returns the game's figures of a run that a table shows, by name.
func OwnFigures(mode *games.Mode, run persist.Run) (figures map[string]string) {
	for _, f := range mode.Game.FiguresIn(games.InTable) {
		if text := f.Of(ResultOf(run)); text != "" {
			if figures == nil {
				figures = map[string]string{}
			}
			figures[f.Name] = text
		}
	}
	return figures
}

// MoveUnit returns what a game's moves are called.
func MoveUnit(game *games.Game) string { return cmp.Or(game.MoveUnit, "moves") }

// ScoreUnit returns what a game's score counts.
func ScoreUnit(game *games.Game) string { return cmp.Or(game.ScoreUnit, "points") }

// Status says what became of a run.
func Status(run persist.Run) string {
	if run.Status == persist.Unranked && verdict.EndOf(run) == verdict.Lost {
		return "lost"
	}
	return run.Status.String()
}

// Text writes what a run came to.
func Text(mode *games.Mode, run persist.Run) string {
	switch {
	case mode.Scored():
		return words.Count(run.Score, ScoreUnit(mode.Game))
	case verdict.EndOf(run) == verdict.Lost:
		return "lost after " + words.Time(run.Time)
	case verdict.EndOf(run) == verdict.TooLong:
		return "unsolved after " + words.Time(run.Time)
	default:
		return words.Time(run.Time) + ", " + words.Count(run.Moves, MoveUnit(mode.Game))
	}
}

// Label tells a mode from the others of its game.
func Label(mode *games.Mode) string {
	if mode.Daily {
		return "daily"
	}
	return mode.Label
}

// Name returns what a row shows for its player. One who has a better row beside it, after a link, is player 0.
func Name(name string, player persist.PlayerID) string {
	if player == 0 {
		return cmp.Or(name, "(no name)")
	}
	return cmp.Or(name, "(deleted)")
}
