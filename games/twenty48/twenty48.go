// Package twenty48 is 2048: slide tiles, and merge those that are equal.
package twenty48

import (
	"cmp"
	"strconv"
	"time"

	"github.com/arcade/arcade/games"
)

// The optional parts of the contract that the game has.
var (
	_ games.Staged       = (*board)(nil)
	_ games.AnimatedView = view{}
	_ games.SpeakingView = view{}
)

// Game describes 2048 to the arcade.
func Game() *games.Game {
	g := &games.Game{
		ID:    "2048",
		Title: "2048",
		Blurb: "Merge equal tiles, up to 2048.",
		Rules: slideRules + "Play goes on past 2048, until no move is left. A run keeps its score if you give it up, or leave it for a day.",
		Keys:  []games.KeyHelp{{Key: "arrows", Does: "slide"}},

		Version:   1,
		Default:   "2048-classic",
		ScoreUnit: "points",
		Figures: []games.Figure{{Name: "best tile", Shown: games.InPlay | games.OnResult | games.InTable, Of: func(r games.Result) string {
			return strconv.Itoa(r.Counts[0])
		}}},
		Secret:  true, // the seed tells which tiles will come
		NewView: func() games.View { return view{} },
		Icon:    icon,
		Preview: func(c games.Canvas) { preview(c, 11) },
	}
	sprint := mode(g, "sprint", sprintGoal)
	sprint.Tables = []games.Metric{games.ByTime, games.ByMoves, games.ByAverage, games.ByAverage12}
	sprint.Milestones = nil
	sprint.Rules = slideRules + "Make a 512 tile as quickly as you can."
	sprint.Blurb = "Make a 512 tile, against the clock."
	daily := mode(g, "classic", 0)
	daily.ID, daily.Daily = "daily-2048", true
	daily.Standard = games.Standard{Score: 8000}
	classic := mode(g, "classic", 0)
	classic.RaceLimit = 30 * time.Minute
	g.Modes = []*games.Mode{classic, sprint, daily}
	return g
}

const slideRules = "A move slides every tile one way. Two equal tiles that meet merge into one, once a move, and score its value. " +
	"Then a 2 or a 4 appears. There is no undo. "

const sprintGoal tile = 9

func milestone(value int, cheer string) games.Milestone {
	return games.Milestone{Name: strconv.Itoa(value), Cheer: cheer, Reached: func(r games.Result) bool { return r.Counts[0] >= value }}
}

func mode(g *games.Game, label string, goal tile) *games.Mode {
	return &games.Mode{
		Game:    g,
		ID:      "2048-" + label,
		Label:   label,
		Tables:  []games.Metric{games.ByScore},
		Preview: func(c games.Canvas) { preview(c, cmp.Or(goal, 11)) },
		Milestones: []games.Milestone{
			milestone(512, ""), milestone(1024, ""), milestone(2048, "You made 2048! Play on."), milestone(4096, "4096!"),
		},
		Width: 58, // for tiles that hold four large digits
		Deal:  deal,
		Load:  func(position []byte, seed games.Seed) (games.State, error) { return load(position, seed, goal) },
	}
}
