package gametest_test

import (
	"fmt"

	"github.com/arcade/arcade/games/gametest"
	"github.com/arcade/arcade/games/snake"
)

// In a test, call gametest.Run(t, game).
func ExampleCheck() {
	game := snake.Game()
	fmt.Println(gametest.Check(game))

	game.Modes = game.Modes[1:2]
	game.Modes[0].Step = 0
	fmt.Println(gametest.Check(game))
	// Output:
	// <nil>
	// snake-normal, round 0: a mode has a Step if and only if its state is a Stepper
}
