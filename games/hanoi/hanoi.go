// Package hanoi is the Towers of Hanoi, with 3 to 10 rings on three pegs.
package hanoi

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
)

// The optional parts of the contract that the game has.
var (
	_ games.Puzzle       = (*towers)(nil)
	_ games.Staged       = (*towers)(nil)
	_ games.LightingView = (*view)(nil)
	_ games.SpeakingView = (*view)(nil)
	_ games.Solver       = coach{}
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
		Icon:      icon,
		Preview:   func(c games.Canvas) { preview(c, 5) },
		Miniature: miniature,
		NewCoach:  func(string) games.Coach { return coach{} },
	}
	for rings := 3; rings <= maxRings; rings++ {
		g.Modes = append(g.Modes, mode(g, rings))
	}
	mixed := scattered(g, "hanoi-mixed", mixedRings, mixedDistance)
	mixed.Label, mixed.Tables = "mixed", []games.Metric{games.ByTime, games.ByAverage, games.ByAverage12}
	mixed.Preview = func(c games.Canvas) { new(view).Paint(c, &towers{pegOf: []byte{1, 2, 0, 1, 0}}) }
	daily := scattered(g, "daily-hanoi", dailyRings, dailyDistance)
	daily.Daily, daily.Preview = true, daily.Cover
	daily.Standard = games.Standard{Time: 120 * time.Second}
	g.Modes, g.Lesson = append(g.Modes, mixed, daily), lesson(g.Modes[0], g.Modes[1])
	return g
}

func mode(g *games.Game, rings int) *games.Mode {
	return &games.Mode{
		Game:    g,
		ID:      fmt.Sprintf("hanoi-%d", rings),
		Label:   fmt.Sprintf("%d rings", rings),
		Tables:  []games.Metric{games.ByTime, games.ByMoves},
		Preview: func(c games.Canvas) { preview(c, rings) },
		Cover:   func(c games.Canvas) { new(view).Paint(c, &towers{pegOf: make([]byte, rings)}) },
		Deal:    func(*games.Rand) []byte { return make([]byte, rings) },
		Load:    func(position []byte, _ games.Seed) (games.State, error) { return load(position) },
	}
}

func scattered(g *games.Game, id string, rings, moves int) *games.Mode {
	m := mode(g, rings)
	m.ID, m.Deal = id, func(r *games.Rand) []byte { return scatter(r, rings, moves) }
	m.Cover = func(c games.Canvas) { cover(c, rings) }
	return m
}
