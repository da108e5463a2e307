package mines

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/mines/internal/field"
)

// pattern is a step of the lesson. Its text and its tip name cells only by their marks, so they hold for each of its pictures.
type pattern struct {
	title, text string
	tip, why    string
	tasks       []task    // if there are any, the step gives them one at a time from the start
	pictures    []picture // the step's own, and then those of its drill
}

// task is one instruction of a step. It is done when the cell that has its letter is flagged, if that is a mine, or else open.
type task struct {
	letter    byte
	text, why string
}

var errMoveFirst = errors.New("first move with the arrow keys")

// picture is a field of the lesson, in two layers that have spaces between their rows.
type picture struct {
	// In cells, o is an open cell, * is a mine, and . and ! are safe cells. The learner must open every cell that is marked !.
	cells string
	// In marks, # is a lit number, a letter is written on its closed cell, and @ is where the cursor starts. That is an open cell with
	// no number, so Enter is harmless there and the cursor is not taken for a lit number.
	marks string
}

var patterns = []pattern{
	{
		title: "Count the mines",
		text:  "A number counts the mines that it touches, also at its corners.",
		tip:   "A is a mine, so B is safe",
		why:   "A is the lit 1's only closed cell. The 1 above B touches A too, so it has no mine left for B.",
		tasks: []task{
			{'A', "Go to A with the arrows, then press f",
				"A number counts the mines it touches. The lit 1 touches only A, so A gets a flag."},
			{'B', "Go to B, then press Enter", "That opens it. B is safe, since the 1 above it already has its mine in A."},
		},
		pictures: []picture{{"ooooo ooooo ooo*! ooo..", "---@- --#-- ---AB -----"}},
	},
	{
		title: "Open around a number",
		text:  "Enter on a number that has all its flags opens the other cells around it.",
		tip:   "A is a mine, so B and C are safe",
		why:   "A is the lit 1's one mine, so its other cells, B and C, are safe.",
		tasks: []task{
			{'A', "Go to A, then press f", "The 1 at A's top left corner touches no other closed cell, so A is a mine."},
			{'B', "Go to the lit 1, then press Enter", "The lit 1 has its flag, so Enter there opens B and C at once."},
			{'C', "Go to the lit 1, then press Enter", "The lit 1 has its flag, so Enter there opens C."},
		},
		pictures: []picture{{"oooooo oooooo oo*!!* oo....", "--@--- ---#-- --ABC- ------"}},
	},
	{
		title: "The 1-1 pattern",
		text:  "1-1: the lit 1 at the edge has its mine in A or B. The other lit 1 touches both. Open its safe cell.",
		tip:   "1-1: C is safe",
		why:   "A or B has a mine. It is the one mine of both lit 1s, so none is left for C.",
		pictures: []picture{
			{"ooooo ooooo .*!.*", "--@-- ##--- ABC--"},
			{"oo. oo* oo! oo. oo*", "-#A -#B @-C --- ---"},
		},
	},
	{
		title: "The 1-2 pattern",
		text:  "1-2: A and B hold the lit 1's one mine, so the lit 2 needs C. Do the same from D. Open the two safe cells.",
		tip:   "1-2: B and C are mines; open A and D",
		why:   "A and B hold only one mine, so the lit 2's second is C. From D's end, the same pattern gives B.",
		pictures: []picture{
			{"oooo oooo !**!", "--@- ##-- ABCD"},
			{"!oo *oo *oo !oo", "A#- B#- C-@ D--"},
		},
	},
	{
		title: "The 1-2-1 pattern",
		text:  "The lit 1-2-1 is a 1-2 from both sides. Two of A, B and C are mines. Open the third.",
		tip:   "1-2-1: A and C are mines; open B",
		why:   "A and B hold only one mine, so the lit 2 needs C. B and C hold only one, so it needs A.",
		pictures: []picture{
			{"ooo ooo *!*", "-@- ### ABC"},
			{"oo* oo! oo*", "-#A @#B -#C"},
		},
	},
}

// exercise is what a board of the lesson has beyond its field.
type exercise struct {
	*pattern
	marks  string // one for each cell
	wanted []int  // the cells to open
	drill  bool   // the learner must find the pattern, so only a tip shows the marks
}

// lesson returns the game's lesson. A position in it is the index of a pattern, and the index of one of that pattern's pictures.
func lesson(g *games.Game, then *games.Mode) *games.Lesson {
	l := &games.Lesson{Mode: &games.Mode{Game: g, Label: "lesson", Load: loadPicture, Preview: then.Preview}, Then: then}
	for i, p := range patterns {
		step := games.LessonStep{Title: p.title, Text: p.text, Position: []byte{byte(i), 0}, Done: wantedAreOpen, Help: games.WhenAsked}
		if len(p.tasks) > 0 {
			step.Help = games.GoalsAndMoves
		}
		for n := 1; n < len(p.pictures); n++ {
			step.Drill = append(step.Drill, []byte{byte(i), byte(n)})
		}
		l.Steps = append(l.Steps, step)
	}
	return l
}

func loadPicture(position []byte, _ games.Seed) (games.State, error) {
	if len(position) != 2 || int(position[0]) >= len(patterns) || int(position[1]) >= len(patterns[position[0]].pictures) {
		return nil, errors.New("the lesson has no such field")
	}
	e := &exercise{pattern: &patterns[position[0]], drill: position[1] > 0}
	picture := e.pictures[position[1]]
	rows, cells := strings.Fields(picture.cells), strings.ReplaceAll(picture.cells, " ", "")
	e.marks = strings.ReplaceAll(picture.marks, " ", "")
	b := newBoard(field.New(len(rows[0]), len(rows), strings.IndexByte(cells, 'o'), func(cell int) bool { return cells[cell] == '*' }))
	b.exercise, b.latest = e, strings.IndexByte(e.marks, '@')
	for cell, mark := range cells {
		switch mark {
		case 'o':
			b.open[cell] = true
			b.opened++
		case '!':
			e.wanted = append(e.wanted, cell)
		}
	}
	return b, nil
}

func wantedAreOpen(s games.State) bool {
	b := s.(*board)
	return !slices.ContainsFunc(b.exercise.wanted, func(cell int) bool { return !b.open[cell] })
}

// nextTask returns the first task that is not done. It finds none once the game is over.
func (e *exercise) nextTask(b *board) (next task, found bool) {
	for _, t := range e.tasks {
		cell := strings.IndexByte(e.marks, t.letter)
		if done := b.open[cell] || b.Mine[cell] && b.flagged[cell]; !done {
			return t, b.Status().Outcome == games.Playing
		}
	}
	return task{}, false
}

// advice gives the next task, or else explains the exercise's pattern.
func (e *exercise) advice(b *board) games.Goal {
	goal := games.Goal{Text: e.tip, Why: e.why, Piece: e.wanted[0] + 1}
	if t, found := e.nextTask(b); found {
		goal.Text, goal.Why = t.text, t.why
	}
	if e.flagsASafeCell(b) {
		goal.Text = "× is safe: take its flag off with f"
	}
	return goal
}

func (e *exercise) flagsASafeCell(b *board) bool {
	return slices.ContainsFunc(e.wanted, func(cell int) bool { return b.flagged[cell] })
}

// paintMarks marks the cells that the lesson's text names. For a tip, it also colours the cells to open.
func (v *view) paintMarks(c games.Canvas, b *board, tip bool) {
	outcome := b.Status().Outcome
	for cell, mark := range b.exercise.marks {
		f, answer := b.face(cell, outcome), tip && slices.Contains(b.exercise.wanted, cell)
		switch {
		case mark == '#':
			f = face{mark: f.mark, role: games.Lit}
		case !unicode.IsLetter(mark) || b.open[cell]:
			continue
		case answer && b.flagged[cell]:
			f = face{mark: '×', role: safeFace.role}
		case answer:
			f = face{mark: mark, role: safeFace.role}
		case f.mark == ' ':
			f = face{mark: mark, role: games.Fill(7)}
		default: // A flag or a mine matters more than the letter.
			continue
		}
		if outcome == games.Playing && cell == v.at(b) {
			f.role, f.cursor = games.Selected, true
		}
		v.grid.paint(c, cell, f)
	}
}
