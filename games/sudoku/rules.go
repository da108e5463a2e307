package sudoku

import (
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// The kinds of move. The first two have a target, which onCell makes.
const (
	writeMove games.Move = iota // writes a digit into a cell, or erases the cell's digit with 0
	markMove                    // sets or clears a pencil mark, or clears all of a cell's marks with 0
	fillMove                    // gives every blank cell all the marks that no digit rules out
	wipeMove                    // clears every mark
	undoWriteMove
	undoMarkMove // undoes any move that changed only marks; it is a kind of its own so that it can be a note, as they are
)

func onCell(kind games.Move, cell int, digit uint8) games.Move {
	return kind.At(uint16(10*cell + int(digit)))
}

// board is a puzzle, and what the player has written into it.
type board struct {
	clues, digits grid.Grid
	// marks keeps a mark even while a digit rules it out, so that the mark comes back if that digit is erased. See shownMarks.
	marks   [grid.Size]grid.Digits
	history []change
	latest  int          // the latest move's cell
	status  games.Status // kept up to date by count

	exercise *exercise // nil outside the lesson
}

// change is what some cells held before a move. Cells that had the same marks share one, so that filling and wiping take little memory.
type change struct {
	cells     grid.Cells
	marks     grid.Digits
	digit     uint8
	wrote     bool // the move changed the digit of one cell; otherwise it changed only marks
	continues bool // the previous change belongs to the same move
}

func load(position []byte) (*board, error) {
	if len(position) != grid.Size || slices.Max(position) > grid.Side {
		return nil, errors.New("a Sudoku is 81 cells, each from 0 to 9")
	}
	clues := grid.Grid(position)
	if solutions, _ := grid.Solve(clues); solutions != 1 || clues.Holding(0).None() {
		return nil, errors.New("a Sudoku has a blank cell, and exactly one solution")
	}
	b := &board{clues: clues, digits: clues, latest: clues.Holding(0).First()}
	b.count()
	return b, nil
}

var (
	errNoMove = errors.New("that is no move")
	errClue   = errors.New("a clue cannot be changed")
	errNoUndo = errors.New("there is nothing to undo")
)

func (b *board) Apply(m games.Move) error {
	kind, cell, digit := m.Kind(), int(m.Target()/10), uint8(m.Target()%10)
	switch {
	case kind > undoMarkMove || cell >= grid.Size || kind > markMove && m.Target() != 0:
		return errNoMove
	case kind == fillMove || kind == wipeMove:
		return b.setAllMarks(kind == fillMove)
	case kind >= undoWriteMove && len(b.history) == 0:
		return errNoUndo
	case kind >= undoWriteMove && m != b.undoMove():
		return errNoMove
	case kind >= undoWriteMove:
		b.undo()
		return nil
	case b.clues[cell] != 0:
		return errClue
	case kind == markMove:
		return b.mark(cell, digit)
	default:
		return b.write(cell, digit)
	}
}

func (b *board) remember(cell int, wrote bool) {
	b.history = append(b.history, change{cells: grid.Cell(cell), marks: b.marks[cell], digit: b.digits[cell], wrote: wrote})
}

// changedSeveral reports whether the latest move changed more than one cell.
func (b *board) changedSeveral() bool {
	n := len(b.history)
	return n > 0 && (b.history[n-1].continues || b.history[n-1].cells.Len() > 1)
}

func (b *board) write(cell int, digit uint8) error {
	switch b.digits[cell] {
	case 0:
		if digit == 0 {
			return errors.New("there is nothing to erase")
		}
	case digit:
		return fmt.Errorf("that cell has %d already", digit)
	}
	b.remember(cell, true)
	b.digits[cell], b.latest = digit, cell
	b.count()
	return nil
}

func (b *board) mark(cell int, digit uint8) error {
	switch {
	case b.digits[cell] != 0:
		return errors.New("only a blank cell takes marks")
	case digit == 0 && b.shownMarks(cell) == 0:
		return errors.New("there is nothing to erase")
	case digit != 0 && !b.allowed(cell).Has(digit):
		return fmt.Errorf("this cell's %s has its %d", b.unitWith(cell, digit).Kind(), digit)
	}
	b.remember(cell, false)
	b.marks[cell], b.latest = b.marks[cell]^grid.Digit(digit), cell
	if digit == 0 {
		b.marks[cell] = 0
	}
	return nil
}

func (b *board) setAllMarks(on bool) error {
	marks, before := grid.Digits(0), len(b.history)
	if on {
		marks = grid.AllDigits
	}
	for cell := range b.clues.Holding(0).All() {
		old, changes := b.marks[cell], b.history[before:]
		if i := slices.IndexFunc(changes, func(c change) bool { return c.marks == old }); i >= 0 {
			changes[i].cells = changes[i].cells.Or(grid.Cell(cell))
		} else if old != marks {
			b.history = append(b.history, change{cells: grid.Cell(cell), marks: old, continues: len(changes) > 0})
		}
		b.marks[cell] = marks
	}
	if len(b.history) == before {
		return errors.New("that would change no mark")
	}
	return nil
}

// fillOrWipeMove fills in all marks, or wipes them if they are all there.
func (b *board) fillOrWipeMove() games.Move {
	for cell := range b.digits.Holding(0).All() {
		if b.shownMarks(cell) != b.allowed(cell) {
			return fillMove
		}
	}
	return wipeMove
}

// eraseMove erases a cell's digit, or its marks if it has no digit.
func (b *board) eraseMove(cell int) games.Move {
	if b.digits[cell] != 0 {
		return onCell(writeMove, cell, 0)
	}
	return onCell(markMove, cell, 0)
}

// undoMove returns the move that undoes the latest move.
func (b *board) undoMove() games.Move {
	if n := len(b.history); n > 0 && !b.history[n-1].wrote {
		return undoMarkMove
	}
	return undoWriteMove
}

func (b *board) undo() {
	if !b.changedSeveral() {
		b.latest = b.history[len(b.history)-1].cells.First()
	}
	for more := true; more; {
		last := b.history[len(b.history)-1]
		b.history, more = b.history[:len(b.history)-1], last.continues
		for cell := range last.cells.All() {
			if b.marks[cell] = last.marks; last.wrote {
				b.digits[cell] = last.digit
			}
		}
	}
	b.count()
}

// allowed returns the digits that none of a cell's peers holds.
func (b *board) allowed(cell int) grid.Digits {
	digits := grid.AllDigits
	for peer := range grid.Peers(cell).All() {
		digits &^= grid.Digit(b.digits[peer])
	}
	return digits
}

// shownMarks returns the marks of a blank cell that no digit rules out.
func (b *board) shownMarks(cell int) grid.Digits {
	if b.digits[cell] != 0 || b.marks[cell] == 0 {
		return 0
	}
	return b.marks[cell] & b.allowed(cell)
}

// unitWith returns a unit of the cell in which another cell holds the digit. There must be one.
func (b *board) unitWith(cell int, digit uint8) grid.Unit {
	units, others := grid.UnitsOf(cell), b.digits.Holding(digit).Without(grid.Cell(cell))
	return units[slices.IndexFunc(units[:], func(u grid.Unit) bool { return !u.Cells().And(others).None() })]
}

// finished reports whether a digit is on the board nine times, without a clash.
func (b *board) finished(digit uint8) bool {
	return b.digits.Holding(digit).Without(b.digits.Clashes()).Len() == grid.Side
}

// count works out the status. A digit is progress unless it clashes, so the status never gives away whether a digit is right.
func (b *board) count() {
	toFill := b.clues.Holding(0)
	b.status = games.Status{Goal: toFill.Len(), Done: toFill.Without(b.digits.Holding(0)).Without(b.digits.Clashes()).Len()}
	if b.status.Done == b.status.Goal {
		b.status.Outcome = games.Won
	}
}

func (b *board) Status() games.Status { return b.status }

// Stage counts quarters of the cells to fill.
func (b *board) Stage() (n int, name string) {
	n = min(3, 4*b.status.Done/b.status.Goal)
	return n, fmt.Sprintf("%d-%d%% filled", 25*n, 25*(n+1))
}
