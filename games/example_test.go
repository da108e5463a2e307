package games_test

import (
	"context"
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/hanoi"
)

// A run is its record: replaying it anywhere gives the same result.
func ExampleMode_Replay() {
	mode := hanoi.Game().Modes[0]
	play, _ := mode.Begin(mode.NewRecord(games.Seed{}))
	for i, move := range mode.Game.NewCoach("").Solve(context.Background(), play.Record().Position).Moves {
		play.Advance(uint32(500 * (i + 1)))
		_ = play.Apply(move)
	}
	again, _ := mode.Replay(play.Record())
	fmt.Println(again.Result().Outcome == games.Won, again.Result().Moves, again.Result().Time)
	// Output: true 7 3.5s
}
