package sudoku_test

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku"
)

func Example() {
	mode := sudoku.Game().Modes[0]
	play, _ := mode.Begin(mode.NewRecord(games.Seed{}))
	for play.Result().Outcome == games.Playing {
		tip := play.State().(games.Adviser).Advice()
		for tip.Then != nil { // the last part of a tip has the digit
			tip = *tip.Then
		}
		_ = play.Apply(tip.Moves[0])
	}
	fmt.Println(play.Result().Done, "digits were written")
	// Output: 46 digits were written
}
