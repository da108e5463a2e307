package snake_test

import (
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/snake"
)

func TestTheMovesThatHandleReturnsShareNoMemory(t *testing.T) {
	view := snake.Game().NewView()
	var kept [][]games.Move
	for i := range 300 {
		turn, _ := view.Handle(nil, games.Input{Kind: games.Arrow, Direction: games.Direction(i % 4)})
		kept = append(kept, turn)
	}
	for i, turn := range kept {
		if len(turn) != 1 || turn[0] != games.Move(i%4) {
			t.Fatalf("turn %d is %v", i, turn)
		}
		turn[0] = games.MarkPause
		_ = append(turn, games.MarkPause)
	}
}
