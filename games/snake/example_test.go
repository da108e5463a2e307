package snake_test

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/snake"
)

func ExampleGame() {
	mode := snake.Game().Modes[1]
	play, _ := mode.Begin(mode.NewRecord(games.Seed{}))
	_ = play.Apply(games.Move(games.Up))
	play.Advance(100)
	fmt.Println(play.Result().Reason, "after", play.Result().Steps, "steps")
	// Output: Hit the wall after 9 steps
}
