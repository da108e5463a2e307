package hanoi

import "github.com/arcade/arcade/games"

// lesson teaches the puzzle's one idea with two rings, then with three, and then with four.
func lesson(mode, then *games.Mode) *games.Lesson {
	smallest := func(rings int, peg byte) func([]byte) []games.Move {
		return func(position []byte) []games.Move { return gather(position[:rings], peg) }
	}
	return &games.Lesson{Mode: mode, Then: then, Steps: []games.LessonStep{
		{
			Title:    "Two rings",
			Text:     "Press a peg's number to lift its ring, and another to drop it. Bring both rings to peg 3.",
			Position: []byte{0, 0}, Way: smallest(2, 2),
		},
		{
			Title:    "Three: free the big ring",
			Text:     "With three, the big ring must be free to move. So first bring the two small ones to peg 2.",
			Position: []byte{0, 0, 0}, Way: smallest(2, 1),
		},
		{
			Title: "Three: finish",
			Text:  "Now the big ring goes to peg 3, and the two follow it as before.", Way: smallest(3, 2),
		},
		{
			Title: "Four: free the big ring",
			Text:  "Every tower works like that. With four, first bring three to peg 2…", Position: []byte{0, 0, 0, 0}, Way: smallest(3, 1),
		},
		{
			Title: "Four: finish",
			Text:  "…then the big one to peg 3, and the three after it.", Way: smallest(4, 2),
		},
	}}
}
