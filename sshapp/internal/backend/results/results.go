// Package results puts runs and the rows of tables into words, in one way for the screens, the text mode, the commands and the site.
package results

import (
	"cmp"
	"strconv"
	"strings"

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

// Column is a figure that a table shows beside the figure that it ranks by.
type Column struct{ Heading, Text string }

// Columns returns the further figures of a row, the most telling first. A game's own figures belong to a single run,
// so the row of an average has none of those.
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

// ResultOf rebuilds a games.Result from the figures that the store keeps of a run.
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

// Status returns a word for what became of a run, such as "ranked" or "lost".
func Status(run persist.Run) string {
	if run.Status == persist.Unranked && verdict.EndOf(run) == verdict.Lost {
		return "lost"
	}
	return run.Status.String()
}

// Text writes a run's result: its score, or its time and moves, or how long it lasted if it was not solved.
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

// Label returns the word that tells a mode from the other modes of its game.
func Label(mode *games.Mode) string {
	if mode.Daily {
		return "daily"
	}
	return mode.Label
}

// Name returns the name that a row shows, or a stand-in if the row has none. When two players are linked and both
// have a row, the worse row is left with player 0.
func Name(name string, player persist.PlayerID) string {
	if player == 0 {
		return cmp.Or(name, "(no name)")
	}
	return cmp.Or(name, "(deleted)")
}

// LargeFigure returns the figure of a result that is shown in large digits: the score, the time of a win, or else "".
// A time is cut to seven characters, which fit in the side panel, but keeps its whole seconds.
func LargeFigure(mode *games.Mode, r games.Result) string {
	switch {
	case mode.Scored():
		return strconv.Itoa(r.Score)
	case r.Outcome == games.Won:
		text := strings.TrimSuffix(words.Time(r.Time), "s")
		return text[:min(len(text), max(7, strings.Index(text, ".")))]
	default:
		return ""
	}
}

// ResultFigures writes on one line the figures that a game adds to a result.
func ResultFigures(mode *games.Mode, r games.Result) string {
	var own []string
	for _, f := range mode.Game.FiguresIn(games.OnResult) {
		if text := f.Of(r); text != "" {
			own = append(own, f.Name+" "+text)
		}
	}
	return strings.Join(own, " · ")
}

// Gap says by how much one run beats another on the mode's first table.
func Gap(mode *games.Mode, worse, better persist.Run) string {
	switch {
	case mode.Scored() && better.Score != worse.Score:
		return words.Count(better.Score-worse.Score, ScoreUnit(mode.Game))
	case mode.Stepped():
		return words.Count(worse.Steps-better.Steps, "steps")
	case better.Time != worse.Time:
		return words.Time(worse.Time - better.Time)
	default:
		return words.Count(worse.Moves-better.Moves, MoveUnit(mode.Game))
	}
}

// Standard writes the result that is worth 50 points in a daily, or "" if the mode sets none.
func Standard(mode *games.Mode) string {
	switch {
	case mode.Standard.Time > 0:
		return words.Clock(mode.Standard.Time)
	case mode.Standard.Score > 0:
		return "a score of " + strconv.Itoa(mode.Standard.Score)
	default:
		return ""
	}
}
