package mines

import (
	"bytes"
	"errors"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/mines/internal/field"
)

// lesson returns the game's lesson. Each of its fields is written as a picture, with spaces between the rows: o is an open cell, * is
// a mine, and . and ! are safe cells. The learner must open every cell that is marked !.
func lesson(g *games.Game, then *games.Mode) *games.Lesson {
	step := func(text, picture string, drill ...string) games.LessonStep {
		s := games.LessonStep{Text: text, Position: []byte(picture), Done: wantedAreOpen, Help: games.WhenAsked}
		for _, other := range drill {
			s.Drill = append(s.Drill, []byte(other))
		}
		return s
	}
	mode := &games.Mode{Game: g, Label: "lesson", Load: loadPicture, Preview: then.Preview}
	return &games.Lesson{Mode: mode, Then: then, Steps: []games.LessonStep{
		step("A number counts the mines it touches. The corner 1 has one closed cell: a mine. Flag it with f; open the rest.",
			"ooooo ooooo ooo*! ooo!!"),
		step("Flag the two mines with f. Enter on a number that has all its flags opens its other cells. Clear the field.",
			"ooooo ooooo oo**! oo!!!"),
		step("1-1: from an edge, the first 1's mine fills the second 1 too. So the third cell is safe. Open it.",
			"ooooo ooooo .*!.*", "oo. oo* oo! oo. oo*"),
		step("1-2: they share one mine at most, so the 2's far cell has the other. Find the mines, and open the rest.",
			"oooo oooo !**!", "!oo *oo *oo !oo"),
		step("1-2-1 is 1-2 from both sides. The mines lie beside the 1s. Open the safe cell.",
			"ooo ooo *!*", "oo* oo! oo*"),
	}}
}

func loadPicture(picture []byte, _ games.Seed) (games.State, error) {
	rows, cells := bytes.Fields(picture), bytes.ReplaceAll(picture, []byte(" "), nil)
	start := bytes.IndexByte(cells, 'o')
	if start < 0 || len(cells) != len(rows)*len(rows[0]) {
		return nil, errors.New("a lesson's field is rows of one length, with an open cell")
	}
	b := newBoard(field.New(len(rows[0]), len(rows), start, func(cell int) bool { return cells[cell] == '*' }))
	b.latest = b.H/2*b.W + b.W/2 // where the cursor starts
	for cell, mark := range cells {
		switch mark {
		case 'o':
			b.open[cell] = true
			b.opened++
		case '!':
			b.wanted = append(b.wanted, cell)
		}
	}
	return b, nil
}

func wantedAreOpen(s games.State) bool {
	b := s.(*board)
	return !slices.ContainsFunc(b.wanted, func(cell int) bool { return !b.open[cell] })
}
