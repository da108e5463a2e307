// Package mines is the minefield puzzle, with deals that never need a guess.
package mines

import (
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/mines/internal/field"
)

// The optional parts of the contract that the game has.
var (
	_ games.Measured     = (*board)(nil)
	_ games.Spanning     = (*board)(nil)
	_ games.Adviser      = (*board)(nil)
	_ games.LightingView = (*view)(nil)
	_ games.SpeakingView = (*view)(nil)
)

// Game describes the puzzle to the arcade.
func Game() *games.Game {
	g := &games.Game{
		ID:    "mines",
		Title: "Mines",
		Blurb: "Clear the field. No guessing.",
		Rules: "Open every cell that has no mine. A number says how many mines its cell touches. " +
			"The deal opens a safe cell for you, and from there logic alone always finishes the field. Flags are for your own use.\n\n" +
			"3BV is the fewest clicks that clear a field without flags, and efficiency is 3BV for each click that you made. " +
			"Other programs count wasted clicks too. Here only those that change the field count, so efficiency can be higher.",
		Keys: []games.KeyHelp{
			{Key: "Enter", Does: "open"},
			{Key: "Space", Does: "the same, and so does a click; on a number whose flags are all set, they open its other neighbours"},
			{Key: "middle", Does: "the middle button opens a number's neighbours, and never a closed cell"},
			{Key: "arrows", Does: "move; with Shift or Ctrl, jump across opened ground"},
		},
		Actions: []games.Action{
			flagAction: {Key: 'f', Name: "flag", Does: "set or clear a flag; so does a right click"},
			nextAction: {Key: 'n', Name: "next", Does: "jump to the next closed cell that touches an open one"},
		},
		Version:      1,
		Default:      "mines-easy",
		MoveUnit:     "clicks",
		Figures:      figures,
		Secret:       true,
		Mouse:        true,
		RightButton:  true,
		MiddleButton: true,
		Targets:      true,
		Streaks:      true,
		Opening:      opening,
		NewView:      func() games.View { return new(view) },
	}
	daily := mode(g, medium)
	daily.ID, daily.Daily = "daily-mines", true
	daily.Standard = games.Standard{Time: 150 * time.Second}
	daily.Tables, daily.Preview = []games.Metric{games.ByTime}, daily.Cover
	g.Modes = []*games.Mode{mode(g, easy), mode(g, medium), mode(g, hard), daily}
	g.Modes[2].RaceLimit = 15 * time.Minute
	g.Icon, g.Preview, g.Lesson = icon, g.Modes[0].Preview, lesson(g, g.Modes[0])
	return g
}

func opening(position []byte) games.Move {
	f, err := field.Load(position)
	if err != nil { // Load reports the error when the run begins.
		return openMove
	}
	return openMove.At(uint16(f.Start))
}

type size struct {
	label                 string
	w, h, mines, least3BV int
}

var (
	easy   = size{"easy", 9, 9, 10, 10}
	medium = size{"medium", 16, 16, 40, 45}
	hard   = size{"hard", 30, 16, 99, 130}
)

func (s size) deal(r *games.Rand) *field.Field { return field.Deal(r, s.w, s.h, s.mines, s.least3BV) }

func mode(g *games.Game, s size) *games.Mode {
	sample := sync.OnceValue(func() *board { return halfCleared(s) })
	return &games.Mode{
		Game:    g,
		ID:      "mines-" + s.label,
		Label:   s.label,
		Tables:  []games.Metric{games.ByTime, games.ByAverage, games.ByAverage12},
		Width:   2*s.w + 1,
		Preview: func(c games.Canvas) { new(view).paint(c, sample(), false) },
		Cover:   func(c games.Canvas) { cover(c, s) },
		Deal:    func(r *games.Rand) []byte { return s.deal(r).Position() },
		Load:    func(position []byte, _ games.Seed) (games.State, error) { return load(position) },
	}
}

// The indexes of Status.Counts.
const (
	minesLeft = iota
	// threeBV is the field's 3BV: the fewest clicks that clear it. It is 0 until the game is won, since it would be a hint.
	threeBV
)

func onceWon(write func(r games.Result, clicks int) string) func(games.Result) string {
	return func(r games.Result) string {
		if r.Counts[threeBV] == 0 {
			return ""
		}
		return write(r, r.Counts[threeBV])
	}
}

var figures = []games.Figure{
	{Name: "mines", Shown: games.InPlay, Of: func(r games.Result) string { return strconv.Itoa(r.Counts[minesLeft]) }},
	{
		Name: "3BV", Shown: games.OnResult | games.InTable, Spoils: true,
		Of: onceWon(func(_ games.Result, clicks int) string { return strconv.Itoa(clicks) }),
	},
	{Name: "3BV/s", Shown: games.OnResult | games.InTable, Spoils: true, Of: onceWon(func(r games.Result, clicks int) string {
		return fmt.Sprintf("%.2f", float64(clicks)/max(r.Time, time.Millisecond).Seconds())
	})},
	{Name: "efficiency", Shown: games.OnResult, Of: onceWon(func(r games.Result, clicks int) string {
		return strconv.Itoa((100*clicks+r.Moves/2)/max(1, r.Moves)) + "%"
	})},
}

// halfCleared returns a fixed deal with half of its cells open, for the picture in the lobby.
func halfCleared(s size) *board {
	b, _ := load(s.deal(games.NewRand(games.Seed{3})).Position())
	for b.opened < s.w*s.h/2 {
		proof, _ := field.Prove(b.Field, b.open, b.Start)
		for _, cell := range proof.Mines {
			b.flagged[cell] = true
		}
		_ = b.Apply(openMove.At(uint16(proof.Safe))) // This cannot fail: the cell is closed and has no flag.
	}
	b.latest = b.Start
	return b
}
