package fifteen_test

import (
	"context"
	"fmt"

	"github.com/arcade/arcade/games/fifteen"
)

func ExampleGame() {
	coach, position := fifteen.Game().NewCoach(""), []byte{1, 2, 3, 4, 5, 6, 0, 7, 8}
	way := coach.Solve(context.Background(), position)
	fmt.Println(len(way.Moves), way.Optimal, coach.Describe(position, way.Moves[0]))
	// Output: 2 true slide 7 left
}
