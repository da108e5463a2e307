// Package gametest checks that a game keeps the contract of package games. It assumes nothing about which moves are legal. All of its
// random choices are seeded, so a failure always repeats.
package gametest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/arcade/arcade/games"
)

// rounds is how many seeds each check tries.
const rounds = 40

// Run checks a game and all its modes, in subtests.
func Run(t *testing.T, game *games.Game) {
	t.Run("describes itself", func(t *testing.T) { report(t, describesItself(game)) })
	for _, mode := range game.Modes {
		for name, check := range checksOf(mode) {
			t.Run(mode.ID+" "+name, func(t *testing.T) { report(t, repeat(mode, check)) })
		}
	}
}

// Check makes the same checks as Run, for a program that is not a test. It returns all the faults that it finds, joined.
func Check(game *games.Game) error {
	faults := []error{describesItself(game)}
	for _, mode := range game.Modes {
		for _, check := range checksOf(mode) {
			faults = append(faults, repeat(mode, check))
		}
	}
	return errors.Join(faults...)
}

func report(t *testing.T, fault error) {
	t.Helper()
	if fault != nil {
		t.Error(fault)
	}
}

type check func(*games.Mode, games.Seed, *games.Rand) error

func checksOf(mode *games.Mode) map[string]check {
	if mode.Shared() {
		return map[string]check{"is pure": worldIsPure, "labels its pieces": labelsLieOnTheField}
	}
	checks := map[string]check{"replays from its record": runIsItsRecord, "fits the smallest field": viewFits, "loads any bytes": loadSurvives}
	maps.Copy(checks, optionalChecks(mode))
	if lesson := mode.Game.Lesson; lesson != nil && mode.ID == mode.Game.Default {
		checks["can be learnt"] = lessonCanBeFinished
	}
	return checks
}

func repeat(mode *games.Mode, check check) error {
	for n := range uint64(rounds) {
		seed := games.Seed{}.Derive(n)
		if fault := check(mode, seed, games.NewRand(seed.Derive(0))); fault != nil {
			return fmt.Errorf("%s, round %d: %w", mode.ID, n, fault)
		}
	}
	return nil
}

// anyInput returns a random input of a kind that the game can receive.
func anyInput(game *games.Game, r *games.Rand) games.Input {
	kinds := []games.InputKind{games.Arrow, games.Arrow, games.Choose, games.Digit, games.Click}
	if game.Hover {
		kinds = append(kinds, games.Hover)
	}
	if game.RightButton {
		kinds = append(kinds, games.RightClick)
	}
	if game.MiddleButton {
		kinds = append(kinds, games.MiddleClick)
	}
	if game.EraseKeys {
		kinds = append(kinds, games.Backspace, games.Delete)
	}
	if len(game.Actions) > 0 {
		kinds = append(kinds, games.Act)
	}
	return games.Input{
		Kind: kinds[r.IntN(len(kinds))], Direction: games.Direction(r.IntN(4)), Far: r.IntN(4) == 0, Digit: r.IntN(10),
		Action: r.IntN(max(1, len(game.Actions))), X: r.IntN(50) - 5, Y: r.IntN(28) - 5, Options: anyOptions(game, r),
	}
}

// anyOptions turns each of the game's options on or off at random.
func anyOptions(game *games.Game, r *games.Rand) (on games.OptionSet) {
	for _, option := range game.Options {
		on = on.With(option.ID, r.IntN(2) == 0)
	}
	return on
}

func picture(look games.Look, size games.Size, paint func(games.Canvas)) []games.Cell {
	cells := make([]games.Cell, size.W*size.H)
	paint(games.NewCanvas(cells, size, look))
	return cells
}

func pictureOf(game *games.Game, s games.State) []games.Cell {
	return picture(games.Look{}, games.FieldSize(), func(c games.Canvas) { game.NewView().Paint(c, s) })
}

func paintedCells(cells []games.Cell) int {
	return len(slices.DeleteFunc(slices.Clone(cells), func(c games.Cell) bool { return c == 0 }))
}

func playsMatch(game *games.Game, a, b *games.Play) bool {
	return a.Result() == b.Result() && slices.Equal(pictureOf(game, a.State()), pictureOf(game, b.State()))
}

func columns(text string) int { return utf8.RuneCountInString(text) }
