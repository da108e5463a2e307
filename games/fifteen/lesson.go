package fifteen

import "github.com/arcade/arcade/games"

// lesson solves a 3×3 board row by row. Each step's tiles keep the earlier ones in place.
func lesson(mode *games.Mode) *games.Lesson {
	bring := func(targets ...target) func([]byte) []games.Move {
		return func(position []byte) []games.Move {
			b, _ := load(position)
			// Leave the finished tiles alone if that is possible.
			var placed uint32
			for _, t := range targets[:len(targets)-1] {
				if b.tiles[t.cell] == t.tile {
					placed |= 1 << t.cell
				}
			}
			if way := b.gather(targets, placed); way != nil {
				return way
			}
			return b.gather(targets, 0)
		}
	}
	finish := func(position []byte) []games.Move {
		b, _ := load(position)
		return solveSmall(b)
	}
	return &games.Lesson{Mode: mode, Steps: []games.LessonStep{
		{
			Text:     "Solve row by row. First walk 1 to the top left: bring the gap in front of it, slide it, and repeat.",
			Position: []byte{4, 0, 7, 3, 1, 8, 6, 5, 2}, Way: bring(target{1, 0}),
		},
		{Text: "A row's last two tiles go in together. Park 2 in the top right corner, where 3 belongs.", Way: bring(target{1, 0}, target{2, 2})},
		{Text: "Now bring 3 right under the 2.", Way: bring(target{1, 0}, target{2, 2}, target{3, 5})},
		{Text: "The trick: get the gap beside 2, slide 2 left, and 3 follows it up.", Way: bring(target{1, 0}, target{2, 1}, target{3, 2})},
		{Text: "The last two rows go column by column: 4 and 7 by the same trick, then turn the rest into place.", Way: finish},
	}}
}
