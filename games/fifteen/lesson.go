package fifteen

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
	"github.com/arcade/arcade/games/fifteen/internal/solver"
)

// lesson solves a 3×3 board row by row. Each step's tiles keep the earlier ones in place.
func lesson(mode *games.Mode) *games.Lesson {
	bring := func(targets ...solver.Target) func([]byte) []games.Move {
		return func(position []byte) []games.Move {
			b, _ := board.Load(position)
			// Leave the finished tiles alone if that is possible.
			var placed uint32
			for _, t := range targets[:len(targets)-1] {
				if b.Tiles[t.Cell] == t.Tile {
					placed |= 1 << t.Cell
				}
			}
			if way := solver.Gather(b, targets, placed); way != nil {
				return way
			}
			return solver.Gather(b, targets, 0)
		}
	}
	finish := func(position []byte) []games.Move {
		b, _ := board.Load(position)
		return solver.Solve3x3(b)
	}
	return &games.Lesson{Mode: mode, Steps: []games.LessonStep{
		{
			Text:     "Solve row by row. First walk 1 to the top left: bring the gap in front of it, slide it, and repeat.",
			Position: []byte{4, 0, 7, 3, 1, 8, 6, 5, 2}, Way: bring(solver.Target{Tile: 1, Cell: 0}),
		},
		{Text: "A row's last two tiles go in together. Park 2 in the top right corner, where 3 belongs.", Way: bring(solver.Target{Tile: 1, Cell: 0}, solver.Target{Tile: 2, Cell: 2})},
		{Text: "Now bring 3 right under the 2.", Way: bring(solver.Target{Tile: 1, Cell: 0}, solver.Target{Tile: 2, Cell: 2}, solver.Target{Tile: 3, Cell: 5})},
		{Text: "The trick: get the gap beside 2, slide 2 left, and 3 follows it up.", Way: bring(solver.Target{Tile: 1, Cell: 0}, solver.Target{Tile: 2, Cell: 1}, solver.Target{Tile: 3, Cell: 2})},
		{Text: "The last two rows go column by column: 4 and 7 by the same trick, then turn the rest into place.", Way: finish},
	}}
}
