// Package fifteen is the sliding puzzle, on 3×3, 4×4 and 5×5 boards.
package fifteen

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// The optional parts of the contract that the game has.
var (
	_ games.Puzzle       = (*board.Board)(nil)
	_ games.Spanning     = (*board.Board)(nil)
	_ games.MarkingView  = (*view)(nil)
	_ games.SpeakingView = (*view)(nil)
	_ games.Teacher      = (*coach)(nil)
	_ games.VariedSolver = (*coach)(nil)
)

// The game's own settings.
var (
	steerGap = games.Option{
		ID: "inverted", Label: "Arrows move", Off: "the tile", On: "the gap",
		About: "In a sliding puzzle, an arrow can push a tile or steer the gap.",
	}
	slideOnHover = games.Option{
		ID: "hover", Label: "Pointer slides", Off: "on click", On: "on hover", Hover: true,
		About: "With hover, moving the pointer onto a tile slides it.",
	}
	byFringe = games.Option{
		ID: "fringe", Label: "Tile colours", Off: "by row", On: "by fringe",
		About: "By fringe is the top row, then the left column, and so on inwards.",
	}
)

// Game describes the puzzle to the arcade.
func Game() *games.Game {
	g := &games.Game{
		ID:    "fifteen",
		Title: "Fifteen",
		Blurb: "Slide the tiles into order.",
		Rules: "Slide tiles into the gap until they read 1, 2, 3 and so on, row by row, with the gap last. " +
			"On a screen, a tile's colour shows where it belongs. Every deal can be solved, and none is easy.",
		Keys: []games.KeyHelp{
			{Key: "arrows", Does: "slide"},
			{Key: "click", Does: "slide a tile, or several in line with the gap"},
			{Key: "drag", Does: "slide each tile on the way; Settings can make the pointer alone do that"},
		},
		Options:      []games.Option{steerGap, slideOnHover, byFringe},
		Version:      1,
		Default:      "fifteen-4x4",
		Mouse:        true,
		Hover:        true,
		QuickAgain:   true,
		SlidesInLine: true,
		NewView:      func() games.View { return new(view) },
		Icon:         icon,
		Preview:      func(c games.Canvas) { preview(c, 4) },
		Miniature:    func(c games.Canvas, s games.State) { new(view).Paint(c, s) },
		NewCoach:     newCoach,
	}
	for side := board.MinSide; side <= board.MaxSide; side++ {
		g.Modes = append(g.Modes, mode(g, side))
	}
	daily := mode(g, 4)
	daily.ID, daily.Daily, daily.Tables = "daily-fifteen", true, []games.Metric{games.ByTime, games.ByMoves}
	daily.Preview, daily.Standard = daily.Cover, games.Standard{Time: 90 * time.Second}
	g.Modes, g.Lesson = append(g.Modes, daily), lesson(g.Modes[0], g.Modes[1])
	return g
}

func mode(g *games.Game, side int) *games.Mode {
	return &games.Mode{
		Game:    g,
		ID:      fmt.Sprintf("fifteen-%dx%d", side, side),
		Label:   fmt.Sprintf("%d×%d", side, side),
		Tables:  []games.Metric{games.ByTime, games.ByMoves, games.ByAverage, games.ByAverage12},
		Preview: func(c games.Canvas) { preview(c, side) },
		Cover:   func(c games.Canvas) { cover(c, side) },
		Deal:    func(r *games.Rand) []byte { return deal(side, r).Position() },
		Load:    func(position []byte, _ games.Seed) (games.State, error) { return board.Load(position) },
	}
}
