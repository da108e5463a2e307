// Package hanoi is the Towers of Hanoi, with 3 to 10 rings on three pegs.
package hanoi

import (
	"fmt"

	"github.com/arcade/arcade/games"
)

// Game describes the puzzle to the arcade.
func Game() *games.Game {
	g := &games.Game{
		ID:    "hanoi",
		Title: "Hanoi",
		Blurb: "Move the tower to peg 3.",
		Rules: "Bring every ring to peg 3, one ring at a time. A ring never lies on a smaller one. " +
			"Dropping a ring where it came from costs no move.",
		Keys: []games.KeyHelp{
			{Key: "1 2 3", Does: "lift, drop"},
			{Key: "← → Enter", Does: "the same, with a cursor"},
			{Key: "click", Does: "the same, with the mouse"},
		},
		Version:   1,
		Default:   "hanoi-5",
		Mouse:     true,
		NewView:   func() games.View { return new(view) },
		Preview:   preview,
		Miniature: miniature,
		NewCoach:  func(string) games.Coach { return coach{} },
	}
	for rings := 3; rings <= maxRings; rings++ {
		g.Modes = append(g.Modes, mode(g, rings))
	}
	daily := mode(g, dailyRings)
	daily.ID, daily.Daily, daily.Deal, daily.Cover = "daily-hanoi", true, scatter, nil
	g.Modes, g.Lesson = append(g.Modes, daily), lesson(g.Modes[0])
	return g
}

func mode(g *games.Game, rings int) *games.Mode {
	return &games.Mode{
		Game:   g,
		ID:     fmt.Sprintf("hanoi-%d", rings),
		Label:  fmt.Sprintf("%d rings", rings),
		Tables: []games.Metric{games.ByTime, games.ByMoves},
		Cover:  func(c games.Canvas) { new(view).Paint(c, &towers{pegOf: make([]byte, rings)}) },
		Deal:   func(*games.Rand) []byte { return make([]byte, rings) },
		Load:   func(position []byte, _ games.Seed) (games.State, error) { return load(position) },
	}
}
