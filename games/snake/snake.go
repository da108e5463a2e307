// Package snake is Snake: eat rabbits, grow, and run into nothing.
package snake

import (
	"time"

	"github.com/arcade/arcade/games"
)

// The optional parts of the contract that the game has.
var (
	_ games.Cloner         = (*solo)(nil)
	_ games.Staged         = (*solo)(nil)
	_ games.AnimatedView   = (*view)(nil)
	_ games.ForgivingWorld = (*arena)(nil)
	_ games.LabelledWorld  = (*arena)(nil)
)

const normalStep = 135 * time.Millisecond

// Game describes Snake to the arcade.
func Game() *games.Game {
	g := &games.Game{
		ID:    "snake",
		Title: "Snake",
		Blurb: "Eat rabbits. Mind your tail.",
		Rules: "Steer the snake to the rabbits. Each one is a point and makes it longer. " +
			"A wall or its own body ends the run; filling the field wins. Quick turns all count, in order.",
		Keys:      []games.KeyHelp{{Key: "arrows", Does: "turn"}},
		Version:   1,
		Default:   "snake-normal",
		ScoreUnit: "rabbits",
		NewView:   func() games.View { return new(view) },
		Icon:      icon,
		Preview:   preview,
		Miniature: miniature,
	}
	daily := mode(g, "normal", normalStep)
	daily.ID, daily.Daily = "daily-snake", true
	daily.Standard = games.Standard{Score: 25}
	g.Modes = []*games.Mode{
		mode(g, "slow", 180*time.Millisecond),
		mode(g, "normal", normalStep),
		mode(g, "fast", 90*time.Millisecond),
		daily,
		{
			Game: g, ID: "arena", Label: "Arena", Step: normalStep, NewWorld: newArena, Round: 3 * time.Minute, Preview: arenaPreview,
			Rules: "Up to six snakes share a field and its rabbits; yours is the green one, with no name beside it. " +
				"A wall or any snake's body kills, and head against head kills both. " +
				"A dead snake turns into rabbits, and comes back in a moment. " +
				"A round lasts three minutes, and the longest snake of it wins. Nothing pauses, and nothing is stored.",
		},
	}
	return g
}

func mode(g *games.Game, speed string, step time.Duration) *games.Mode {
	return &games.Mode{
		Game:    g,
		ID:      "snake-" + speed,
		Label:   speed,
		Tables:  []games.Metric{games.ByScore},
		Step:    step,
		Preview: preview,
		Deal:    func(*games.Rand) []byte { return []byte{18, 16, 4, 8} },
		Load:    func(position []byte, seed games.Seed) (games.State, error) { return load(position, seed) },
	}
}
