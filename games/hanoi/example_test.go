package hanoi_test

import (
	"fmt"

	"github.com/arcade/arcade/games/hanoi"
)

func ExampleGame() {
	tower := make([]byte, 10) // the peg of each ring
	fmt.Println(hanoi.Game().NewCoach("").Distance(tower))
	// Output: 1023 true
}
