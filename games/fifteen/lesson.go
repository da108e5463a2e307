package fifteen

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// lesson teaches the method on a 3×3 board, and then gives less and less help on a 4×4.
func lesson(small, large *games.Mode) *games.Lesson {
	return &games.Lesson{Mode: small, Then: large, Steps: []games.LessonStep{
		{
			Title:    "Move one tile",
			Text:     "An arrow key slides a tile into the gap.",
			Position: []byte{2, 3, 1, 4, 0, 5, 6, 7, 8}, Way: until(1), Help: games.GoalsAndMoves,
			Drill: [][]byte{{3, 0, 2, 4, 5, 6, 1, 7, 8}, {2, 3, 4, 5, 6, 1, 8, 0, 7}, {4, 2, 3, 5, 6, 8, 7, 0, 1}},
		},
		{
			Title:    "The first tile",
			Text:     "The board is solved row by row, one tile at a time.",
			Position: []byte{4, 0, 7, 3, 1, 8, 6, 5, 2}, Way: until(1), Help: games.GoalsAndMoves,
		},
		{
			Title: "A row's last two tiles",
			Text:  "A row's last tile cannot come alone, so 2 and 3 go in together.", Way: until(2), Help: games.GoalsAndMoves,
		},
		{
			Title:    "The trap",
			Text:     "Sometimes those two end up the wrong way round. That is a trap, and here is the way out.",
			Position: []byte{1, 3, 2, 5, 4, 6, 7, 0, 8}, Way: until(2), Help: games.GoalsAndMoves,
			Drill: [][]byte{{1, 3, 2, 4, 0, 5, 6, 8, 7}, {1, 3, 2, 7, 5, 0, 4, 8, 6}, {1, 0, 2, 4, 3, 6, 8, 5, 7}},
		},
		{
			Title:    "The last two rows",
			Text:     "The last two rows go column by column. 4 and 7 take the same trick, on its side.",
			Position: []byte{1, 2, 3, 8, 0, 4, 5, 6, 7}, Way: until(3), Help: games.GoalsAndMoves,
		},
		{
			Title: "The last three tiles",
			Text:  "Three tiles are left.", Position: []byte{1, 2, 3, 4, 0, 8, 7, 6, 5}, Way: until(4), Help: games.GoalsAndMoves,
		},
		{
			Title:    "4×4: the first row",
			Text:     "A 4×4 takes nothing new. The first row comes first.",
			Position: []byte{5, 9, 2, 7, 12, 1, 0, 3, 14, 6, 4, 10, 8, 13, 11, 15}, Way: until(3), Help: games.GoalsAndMoves,
		},
		{
			Title: "4×4: the second row",
			Text:  "Now the second row. You get the goals, and find the moves.", Way: until(6), Help: games.GoalsAlone,
		},
		{
			Title: "4×4: the rest",
			Text:  "The last two rows are all yours: 9 with 13, 10 with 14, and then the last three.", Way: until(9), Help: games.WhenAsked,
		},
	}}
}

// until returns a LessonStep.Way that brings the method's first n groups of tiles home.
func until(n int) func([]byte) []games.Move {
	return func(position []byte) (way []games.Move) {
		b, _ := board.Load(position)
		for _, g := range groups(b.Side)[:n] {
			if g.home(b) {
				continue
			}
			for _, m := range g.way(b) {
				_ = b.Apply(m) // it is a legal move
				way = append(way, m)
			}
		}
		return way
	}
}
