package mines_test

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/mines"
)

func Example() {
	mode := mines.Game().Modes[0]
	play, _ := mode.Begin(mode.NewRecord(games.Seed{}))
	for play.Result().Outcome == games.Playing {
		safe := play.State().(games.Adviser).Advice().Piece - 1
		_ = play.ApplyTo(0, uint16(safe)) // move 0 opens a cell
	}
	fmt.Println(play.Result().Done, "cells are open")
	// Output: 71 cells are open
}
