// Package all lists the arcade's games.
package all

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen"
	"github.com/arcade/arcade/games/hanoi"
	"github.com/arcade/arcade/games/mines"
	"github.com/arcade/arcade/games/snake"
	"github.com/arcade/arcade/games/sudoku"
	"github.com/arcade/arcade/games/twenty48"
)

// Games returns every game, in the lobby's order.
func Games() []*games.Game {
	return []*games.Game{
		fifteen.Game(),
		hanoi.Game(),
		snake.Game(),
		mines.Game(),
		twenty48.Game(),
		sudoku.Game(),
	}
}
