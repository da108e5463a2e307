package twenty48_test

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/twenty48"
)

func Example() {
	state, _ := twenty48.Game().Modes[0].Load([]byte{1, 1, 2, 2, 15: 0}, games.Seed{}) // 2 2 4 4, as exponents
	_ = state.Apply(games.Move(games.Left))
	fmt.Println(state.Status().Score)
	// Output: 12
}
