package sudoku

import (
	"errors"
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
	"github.com/arcade/arcade/games/sudoku/internal/logic"
)

// topics are the steps of the lesson. In each of a topic's puzzles, its technique is the easiest way on. The first is the step's own,
// and the second is its drill.
var topics = []struct {
	technique logic.Technique
	text      string
	puzzles   [2]string
}{
	{logic.HiddenSingle, "Each row, column and box gets 1 to 9. Look for a digit that has only one place in a box.", [2]string{
		"159738624364592718872641395935467281648100037217003046706014853403070162501306479",
		"279815000156734928438269715510943080680157000940682150765328491394571862821496500",
	}},
	{logic.NakedSingle, "A cell that sees eight digits in its row, column and box must get the ninth.", [2]string{
		"194000782283090564567248913972000658345689271618000439826915347459873126731000895",
		"398261745542000916671900283765832194983000627214796538026009371039600852057020469",
	}},
	{logic.LockedCandidates, "If a box has a digit's marks in one line only, the rest of that line loses the digit.", [2]string{
		"890000450045900230001405698409057816018690745567040923184739562972516384050004179",
		"508079423927354618400820597050097030700048965090530070671482359285913746349765182",
	}},
	{logic.NakedPair, "Two cells with the same two marks take both digits from the rest of their row, column or box.", [2]string{
		"829006130463000200175382946947618523631275894582900671098060710054000360016000409",
		"948275361216493000005168429602704910001932600094601002567829100183547296429316785",
	}},
	{logic.XWing, "If two rows have a digit's marks in the same two columns, the rest of those columns loses it.", [2]string{
		"593620701476301090821790306054870100730140005160532470617903024080467010040210607",
		"390046700046010230051083496025690307063070829970032560639050102087020603010360970",
	}},
}

// exercise is what a board of the lesson has beyond its puzzle.
type exercise struct{ proof []logic.Step }

// lesson returns the game's lesson. A position in it is the index of a topic, and the index of one of that topic's puzzles.
func lesson(g *games.Game, then *games.Mode) *games.Lesson {
	l := &games.Lesson{Mode: &games.Mode{Game: g, Label: "lesson", Width: fieldWidth, Load: loadExercise, Preview: preview}, Then: then}
	for i, topic := range topics {
		l.Steps = append(l.Steps, games.LessonStep{
			Title: topic.technique.String(), Text: topic.text, Position: []byte{byte(i), 0}, Drill: [][]byte{{byte(i), 1}},
			Done: hasARightDigit, Help: games.GoalsAndMoves,
		})
	}
	return l
}

func loadExercise(position []byte, _ games.Seed) (games.State, error) {
	if len(position) != 2 || int(position[0]) >= len(topics) || position[1] > 1 {
		return nil, errors.New("the lesson has no such puzzle")
	}
	puzzle := mustParse(topics[position[0]].puzzles[position[1]])
	b, err := load(puzzle[:])
	if err != nil {
		return nil, err
	}
	b.exercise = &exercise{logic.Proof(puzzle)}
	if !b.exercise.proof[0].IsSingle() {
		err = b.setAllMarks(true)
		b.history = nil // the marks are part of the exercise, so they cannot be undone
	}
	return b, err
}

// hasARightDigit reports whether the learner has written a right digit, and no wrong one.
func hasARightDigit(s games.State) bool {
	b := s.(*board)
	_, solution := grid.Solve(b.clues)
	return b.digits != b.clues && b.strays(solution).None()
}

// advice has the learner take out the marks that the technique rules out, and then write the digit.
func (e *exercise) advice(b *board) games.Goal {
	if b.digits != b.clues {
		return games.Goal{Text: "That digit is wrong: press u to undo", Piece: 1}
	}
	first, single := e.proof[0], e.proof[len(e.proof)-1]
	for cell := range first.From.All() {
		if out := b.shownMarks(cell) & first.Out; out != 0 {
			return games.Goal{
				Text: fmt.Sprintf("Go to ×. With marks on (n), press %d", out.First()), Why: namedWhy(first, false), Piece: 1,
			}
		}
	}
	text := "Go to ? and type its digit"
	if !first.IsSingle() {
		text = "Marks off (n), then type ?'s digit"
	}
	return games.Goal{Text: text, Why: namedWhy(single, !first.IsSingle()), Piece: len(e.proof)}
}

func namedWhy(s logic.Step, later bool) string {
	return s.Technique.String() + ". " + whyOnScreen(s, later)
}
