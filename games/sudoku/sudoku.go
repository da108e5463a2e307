// Package sudoku is the puzzle of nine digits, with graded deals that never need a guess.
package sudoku

import (
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/logic"
)

// The optional parts of the contract that the game has.
var (
	_ games.Staged       = (*board)(nil)
	_ games.Adviser      = (*board)(nil)
	_ games.LightingView = (*view)(nil)
	_ games.ChainingView = (*view)(nil)
	_ games.VariedSolver = solver{}
)

// Game describes the puzzle to the arcade.
func Game() *games.Game {
	g := &games.Game{
		ID:    "sudoku",
		Title: "Sudoku",
		Blurb: "1 to 9 in each row, column and box.",
		Rules: "Fill the grid so that each row, each column and each box of nine cells has the digits 1 to 9. " +
			"There is one solution, and logic alone always finds it.\n\n" +
			"Pencil marks are your own notes of what may go in a cell. A mark goes when a digit rules it out. " +
			"You are told when two digits clash, and never that a digit is wrong, unless you ask for a tip.",
		Keys: []games.KeyHelp{
			{Key: "1-9", Does: "write"},
			{Key: "Backspace", Does: "erase; so do Delete and 0"},
			{Key: "arrows", Does: "move; with Shift or Ctrl, jump to a blank cell"},
			{Key: "Enter", Does: "choose a digit with the arrows, and write it with Enter"},
			{Key: "click", Does: "choose a cell, then a key of the pad; a right click on a key sets a mark"},
		},
		Actions: []games.Action{
			markAction: {Key: 'n', Name: "marks", Does: "switch between writing digits and pencil marks"},
			undoAction: {Key: 'u', Name: "undo", Does: "undo, as far back as the start"},
			fillAction: {Key: 'f', Name: "fill marks", Does: "fill in every possible mark; press it again to wipe them all"},
		},
		Version:      1,
		Default:      "sudoku-easy",
		Secret:       true,
		Mouse:        true,
		RightButton:  true,
		EraseKeys:    true,
		SlidesInLine: true, // holding the key undoes many moves
		Targets:      true,
		Notes:        []games.Move{markMove, fillMove, wipeMove, undoMarkMove},
		NewView:      func() games.View { return new(view) },
		Preview:      preview,
		Icon:         icon,
		Solver:       solver{},
	}
	daily := mode(g, logic.Easy, 40, 10*time.Minute)
	daily.ID, daily.Daily, daily.Tables = "daily-sudoku", true, []games.Metric{games.ByTime}
	daily.Standard = games.Standard{Time: 300 * time.Second}
	g.Modes = []*games.Mode{
		mode(g, logic.Easy, 34, 10*time.Minute), mode(g, logic.Medium, 28, 20*time.Minute), mode(g, logic.Hard, 0, 30*time.Minute), daily,
	}
	g.Lesson = lesson(g, g.Modes[0])
	return g
}

func mode(g *games.Game, grade logic.Grade, leastClues int, raceLimit time.Duration) *games.Mode {
	return &games.Mode{
		Game:      g,
		ID:        "sudoku-" + grade.String(),
		Label:     grade.String(),
		Tables:    []games.Metric{games.ByTime, games.ByAverage, games.ByAverage12},
		RaceLimit: raceLimit,
		Width:     fieldWidth,
		Preview:   preview,
		Cover:     cover,
		Deal: func(r *games.Rand) []byte {
			puzzle := logic.Deal(r, grade, leastClues)
			return puzzle[:]
		},
		Load: func(position []byte, _ games.Seed) (games.State, error) { return load(position) },
	}
}
