package mines

import (
	"errors"
	"fmt"
	"slices"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/mines/internal/field"
)

// The moves. Each has a cell as its target.
const (
	openMove games.Move = iota // opens a closed cell, or the neighbours of an open cell
	flagMove                   // sets or clears a flag
)

// board is a field, and what the player has done to it.
type board struct {
	*field.Field
	open, flagged  []bool
	opened, flags  int
	latest         int   // the latest move's cell
	hit            []int // the mines that were opened
	threeBVOnceWon int
	exercise       *exercise // nil outside the lesson
}

func load(position []byte) (*board, error) {
	f, err := field.Load(position)
	if err != nil {
		return nil, err
	}
	return newBoard(f), nil
}

func newBoard(f *field.Field) *board {
	return &board{Field: f, open: make([]bool, len(f.Mine)), flagged: make([]bool, len(f.Mine)), latest: f.Start}
}

var errNothingToOpen = errors.New("there is nothing to open here")

func (b *board) Apply(m games.Move) error {
	kind, cell := m.Kind(), int(m.Target())
	switch {
	case cell >= len(b.open) || kind > flagMove:
		return errors.New("that is no move")
	case kind == flagMove && b.open[cell]:
		return errors.New("only a closed cell takes a flag")
	case kind == flagMove && b.flagged[cell]:
		b.flagged[cell], b.flags = false, b.flags-1
	case kind == flagMove:
		b.flagged[cell], b.flags = true, b.flags+1
	case b.flagged[cell]:
		return errors.New("a flagged cell does not open")
	case !b.open[cell]:
		b.uncover([]int{cell})
	default:
		closed, err := b.chord(cell)
		if err != nil {
			return err
		}
		b.uncover(closed)
	}
	b.latest = cell
	return nil
}

// chord returns the cells that a move on an open number opens: its closed neighbours that have no flag. It fails unless the number has
// exactly as many flags around it as it says.
func (b *board) chord(number int) (closed []int, err error) {
	flags := 0
	for _, cell := range b.Around(number, new([8]int)) {
		if b.flagged[cell] {
			flags++
		} else if !b.open[cell] {
			closed = append(closed, cell)
		}
	}
	if closed == nil {
		return nil, errNothingToOpen
	}
	if flags != int(b.Near[number]) {
		return nil, fmt.Errorf("this %d has %d of its flags", b.Near[number], flags)
	}
	return closed, nil
}

// uncover opens the cells. If any has a mine it opens none, so that the lost board shows only what the player knew.
func (b *board) uncover(cells []int) {
	b.hit = slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return !b.Mine[cell] })
	if len(b.hit) > 0 {
		return
	}
	for _, cell := range cells {
		b.Flood(cell, func(cell int) bool {
			opens := !b.open[cell] && !b.flagged[cell]
			if opens {
				b.open[cell] = true
				b.opened++
			}
			return opens
		})
	}
	if b.opened == b.safeCells() {
		b.threeBVOnceWon = b.ThreeBV()
	}
}

func (b *board) safeCells() int { return len(b.open) - b.Mines }

func (b *board) Status() games.Status {
	s := games.Status{Done: b.opened, Goal: b.safeCells(), Counts: [2]int{minesLeft: b.Mines - b.flags, threeBV: b.threeBVOnceWon}}
	if len(b.hit) > 0 {
		s.Outcome, s.Reason = games.Lost, "Hit a mine"
	} else if s.Done == s.Goal {
		s.Outcome, s.Counts[minesLeft] = games.Won, 0
	}
	return s
}

// Stage counts quarters of the safe cells.
func (b *board) Stage() (n int, name string) {
	n = min(3, 4*b.opened/b.safeCells())
	return n, b.Stages(n, n)
}

func (*board) Stages(first, last int) string {
	return fmt.Sprintf("%d-%d%% open", 25*first, 25*(last+1))
}

// Work implements games.Measured. It counts in 3BV, as players of Mines do: see field.Field.ThreeBV.
func (b *board) Work() (done, all int, unit string) {
	done, all = b.ThreeBVOf(b.open)
	return done, all, "3BV"
}

func (b *board) proof() (field.Proof, bool) { return field.Prove(b.Field, b.open, b.latest) }

func (b *board) Advice() games.Goal {
	if b.exercise != nil {
		return b.exercise.advice(b)
	}
	proof, found := b.proof()
	if !found { // This never happens on a field that field.Deal made.
		return games.Goal{Text: "No cell is certain"}
	}
	goal := games.Goal{Piece: proof.Safe + 1}
	switch n := proof.Numbers; proof.Rule {
	case field.Marked:
		goal.Text, goal.Why = "+ is safe: it is the start", "Every deal marks a safe cell to start from."
	case field.Full:
		goal.Text = fmt.Sprintf("+ is safe: the lit %d has its mines", b.Near[n[0]])
		goal.Why = "Other numbers prove where they must be."
	case field.Shared:
		goal.Text = fmt.Sprintf("+ is safe: the lit %d fills the lit %d", b.Near[n[0]], b.Near[n[1]])
		goal.Why = "Their shared cells hold all of its mines."
	case field.Counted:
		goal.Text, goal.Why = "+ is safe: no mine is left for it", "Every mine's place is certain."
	}
	if b.flagged[proof.Safe] {
		goal.Text, goal.Why = "× is safe"+goal.Text[len("+ is safe"):], "So its flag is wrong."
	}
	return goal
}
