package sudoku

import (
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/internal/speech"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
	"github.com/arcade/arcade/games/sudoku/internal/logic"
)

// tip is all that the game can say about the next digit. It is told in parts, which count from 1: one for each step of the proof, and
// then one that gives the digit away. If the player has gone wrong, it has a single part, which offers the way back.
type tip struct {
	digits grid.Grid    // what the proof starts from
	proof  []logic.Step // nil if the player has gone wrong, or if the techniques find nothing
	back   []games.Move // the undos that lead to the last position without a wrong digit
	wrong  int          // the cell of the first mistake, if there is one
}

func (b *board) tip() tip {
	t := tip{digits: b.digits}
	t.back, t.wrong = b.wayBack()
	switch {
	case t.back != nil:
	case b.exercise != nil:
		t.digits, t.proof = b.clues, b.exercise.proof
	default:
		t.proof = logic.Proof(b.digits)
	}
	return t
}

// wayBack returns the undos that lead to the last position without a wrong digit, and the cell of the mistake that followed it.
func (b *board) wayBack() (undos []games.Move, wrong int) {
	_, solution := grid.Solve(b.clues)
	for i, strays := len(b.history)-1, b.strays(solution); !strays.None(); i-- {
		if c := b.history[i]; c.wrote {
			undos, wrong, strays = append(undos, undoWriteMove), c.cells.First(), strays.Without(c.cells)
			if c.digit != 0 && c.digit != solution[wrong] {
				strays = strays.Or(c.cells)
			}
		} else if !c.continues {
			undos = append(undos, undoMarkMove)
		}
	}
	return undos, wrong
}

// strays returns the cells whose digits differ from the solution.
func (b *board) strays(solution grid.Grid) (cells grid.Cells) {
	for cell, digit := range b.digits {
		if digit != 0 && digit != solution[cell] {
			cells = cells.Or(grid.Cell(cell))
		}
	}
	return cells
}

func (t tip) parts() int { return len(t.proof) + 1 }

// answer returns the cell and the digit that the proof ends with.
func (t tip) answer() (cell int, digit uint8) {
	last := t.proof[len(t.proof)-1]
	return last.Cells.First(), last.Digits.First()
}

func (b *board) Advice() games.Goal {
	if b.exercise != nil {
		return b.exercise.advice(b)
	}
	return b.tip().goal(1)
}

func (t tip) goal(part int) games.Goal {
	switch {
	case t.back != nil:
		return games.Goal{
			Text: "You have gone wrong", Why: "The cell with × had your first wrong digit. You can undo all that you did from there on.",
			Piece: 1, Moves: t.back, Offer: "go back",
		}
	case t.proof == nil: // This never happens in a puzzle that was dealt.
		return games.Goal{Text: "No technique here finds a digit"}
	case part == t.parts():
		cell, digit := t.answer()
		return games.Goal{
			Text: fmt.Sprintf("So %d goes in the lit cell", digit), Piece: part,
			Moves: []games.Move{onCell(writeMove, cell, digit)}, Offer: "write it",
		}
	}
	step, then := t.proof[part-1], t.goal(part+1)
	return games.Goal{Text: step.Technique.String(), Why: whyOnScreen(step, part > 1), Piece: part, Then: &then}
}

// whyOnScreen explains a step, by pointing at what Light shows. later says that steps before it have ruled candidates out.
func whyOnScreen(s logic.Step, later bool) string {
	digits, now := listDigits(s.Digits), ""
	if later {
		now = "now "
	}
	switch s.Technique {
	case logic.HiddenSingle:
		return fmt.Sprintf("One digit that the lit %s lacks %shas no place there but the cell with ?.", s.Within[0].Kind(), now)
	case logic.NakedSingle:
		return "Eight digits are " + now + "ruled out for the cell with ?. Which is left?"
	case logic.LockedCandidates:
		return fmt.Sprintf("The %s's %s must go in a lit cell. So no other cell of their %s gets it (×).",
			s.Within[0].Kind(), digits, s.Across[0].Kind())
	case logic.NakedPair, logic.NakedTriple:
		return fmt.Sprintf("The lit cells can hold only %s. So no other cell of the %s gets one (×).", digits, s.Within[0].Kind())
	case logic.HiddenPair, logic.HiddenTriple:
		return fmt.Sprintf("In this %s, %s fit only the lit cells. So those cells get no other digit.", s.Within[0].Kind(), digits)
	case logic.XYWing:
		return fmt.Sprintf("However the lit cells are filled, one gets %s. So a cell that sees both %[1]ss gets none (×).", listDigits(s.Out))
	default:
		return fmt.Sprintf("The lit %ss have %s only in the lit cells. That uses up the %[2]ss of their %ss (×).",
			s.Within[0].Kind(), digits, s.Across[0].Kind())
	}
}

func listDigits(digits grid.Digits) string {
	var names []string
	for digit := range digits.All() {
		names = append(names, fmt.Sprint(digit))
	}
	return speech.And(names)
}

// witnesses returns the digits on the board that prove a single.
func witnesses(digits grid.Grid, s logic.Step) (cells grid.Cells) {
	target := s.Cells.First()
	if s.Technique == logic.NakedSingle {
		var seen grid.Digits
		for _, unit := range s.Within {
			for cell := range unit.Cells().Without(digits.Holding(0)).All() {
				if !seen.Has(digits[cell]) {
					cells, seen = cells.Or(grid.Cell(cell)), seen|grid.Digit(digits[cell])
				}
			}
		}
		return cells
	}
	unexplained := s.Within[0].Cells().And(digits.Holding(0)).Without(grid.Cell(target))
	for cell := range digits.Holding(s.Digits.First()).All() {
		if !unexplained.And(grid.Peers(cell)).None() {
			cells, unexplained = cells.Or(grid.Cell(cell)), unexplained.Without(grid.Peers(cell))
		}
	}
	return cells
}

func (*view) Piece(games.State, games.Move) int { return 0 }

// Light repaints the grid to show one part of the tip.
func (v *view) Light(c games.Canvas, s games.State, part int) {
	b := s.(*board)
	t, faces := b.tip(), map[int]face{}
	var lit []grid.Unit
	if t.back != nil {
		faces[t.wrong] = face{sign: []rune(" 123456789")[b.digits[t.wrong]], left: '×', right: '×'}.filledWith(wrongRole)
	} else if t.proof != nil {
		lit = t.proof[min(part, len(t.proof))-1].Within
		t.show(faces, part, b)
	}
	v.lattice.paintBoard(c, b, 0, lit)
	for cell, f := range faces {
		f.paint(v.lattice.canvasOf(c, cell))
	}
	cursor, shown := faces[v.at(b)]
	if !shown {
		cursor = b.face(v.at(b), 0, b.digits.Clashes())
	}
	v.paintCursor(c, b, cursor)
	if b.exercise == nil {
		v.pad.hideKeys(c)
	}
}

// show adds the faces of the cells that a part of the tip is about.
func (t tip) show(faces map[int]face, part int, b *board) {
	index := min(part, len(t.proof)) - 1
	step, before := t.proof[index], logic.After(t.digits, t.proof[:index])
	if step.IsSingle() {
		for cell := range witnesses(t.digits, step).All() {
			faces[cell] = face{sign: '0' + rune(t.digits[cell])}.filledWith(games.Lit)
		}
		cell, digit := t.answer()
		faces[cell] = face{sign: '?'}.filledWith(games.Fill(4))
		if part == t.parts() {
			faces[cell] = face{sign: '0' + rune(digit)}.filledWith(games.Fill(4))
		}
		return
	}
	for cell := range step.From.All() {
		if out := before.In(cell) & step.Out; b.exercise == nil || b.shownMarks(cell)&out != 0 {
			faces[cell] = face{marks: before.In(cell), stressed: out, struck: true}.filledWith(wrongRole)
		}
	}
	for cell := range step.Cells.All() {
		faces[cell] = face{marks: before.In(cell), stressed: step.Digits}.filledWith(games.Lit)
	}
}
