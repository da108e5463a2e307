package all_test

import (
	"fmt"

	"github.com/arcade/arcade/games/all"
)

func ExampleGames() {
	for _, game := range all.Games()[:3] {
		fmt.Println(game.Title, game.Default)
	}
	// Output:
	// Fifteen fifteen-4x4
	// Hanoi hanoi-5
	// Snake snake-normal
}
