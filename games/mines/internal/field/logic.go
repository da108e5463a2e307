package field

import "slices"

// Rule is a way to know that a cell is safe.
type Rule uint8

// The rules, simplest first.
const (
	Marked  Rule = iota // it is the deal's start
	Full                // a number touches as many certain mines as it says
	Shared              // what one number needs in the cells that it shares with another fills that one
	Counted             // every mine is certain
)

// Proof says why a cell is safe.
type Proof struct {
	Safe    int
	Rule    Rule
	Numbers []int // the open cells that it rests on; the last is the one that is full
	Mines   []int // the certain mines that they touch
}

// Prove finds a safe cell from the open ones alone, as near to one as it can. Flags prove nothing, so it takes none.
func Prove(f *Field, open []bool, near int) (Proof, bool) {
	if !open[f.Start] {
		return Proof{Safe: f.Start}, true
	}
	l := newLogic(f)
	for cell := range open {
		if open[cell] {
			l.settle(cell, opened)
		}
	}
	apart := func(cell int) int {
		dx, dy := cell%f.W-near%f.W, cell/f.W-near/f.W
		return dx*dx + dy*dy
	}
	// The work is a stack, so the nearest go last.
	slices.SortStableFunc(l.fresh, func(a, b int) int { return apart(b) - apart(a) })
	proof, found := l.next()
	for _, number := range proof.Numbers {
		for _, cell := range f.Around(number, new([8]int)) {
			if l.known[cell] == mined && !slices.Contains(proof.Mines, cell) {
				proof.Mines = append(proof.Mines, cell)
			}
		}
	}
	return proof, found
}

type knowledge uint8

const (
	unknown knowledge = iota
	opened
	mined
)

// logic is what a player can know. Of the field it reads only the open cells' numbers and the count of mines.
type logic struct {
	*Field
	known            []knowledge
	unknown, certain int
	// Open cells whose surroundings have changed: fresh ones wait for the simple rule, and hard ones for the other.
	fresh, hard     []int
	isFresh, isHard []bool
	numbers         [2]int
}

func newLogic(f *Field) *logic {
	n := len(f.Mine)
	return &logic{Field: f, known: make([]knowledge, n), isFresh: make([]bool, n), isHard: make([]bool, n), unknown: n}
}

func (l *logic) reset() {
	clear(l.known)
	clear(l.isFresh)
	clear(l.isHard)
	l.fresh, l.hard = l.fresh[:0], l.hard[:0]
	l.unknown, l.certain = len(l.known), 0
}

func (l *logic) settle(cell int, as knowledge) {
	l.known[cell] = as
	l.unknown--
	if as == mined {
		l.certain++
	}
	l.look(cell)
	var buffer [8]int
	for _, next := range l.Around(cell, &buffer) {
		l.look(next)
	}
}

func (l *logic) look(cell int) {
	if l.known[cell] == opened && !l.isFresh[cell] {
		l.isFresh[cell], l.fresh = true, append(l.fresh, cell)
	}
}

// needs returns the unknown cells around a number, and how many mines they hold.
func (l *logic) needs(number int, buffer *[8]int) (cells []int, mines int) {
	mines, cells = int(l.Near[number]), buffer[:0]
	for _, cell := range l.Around(number, buffer) {
		switch l.known[cell] {
		case unknown:
			cells = append(cells, cell)
		case mined:
			mines--
		case opened:
		}
	}
	return cells, mines
}

func pop(stack *[]int, on []bool) int {
	cell := (*stack)[len(*stack)-1]
	*stack, on[cell] = (*stack)[:len(*stack)-1], false
	return cell
}

// next settles certain mines until it finds a safe cell.
func (l *logic) next() (proof Proof, found bool) {
	for !found && len(l.fresh)+len(l.hard) > 0 {
		if len(l.fresh) > 0 {
			proof, found = l.alone(pop(&l.fresh, l.isFresh))
		} else {
			proof, found = l.inPairs(pop(&l.hard, l.isHard))
		}
	}
	if !found && l.certain == l.Mines && l.unknown > 0 {
		return Proof{Safe: slices.Index(l.known, unknown), Rule: Counted}, true
	}
	return proof, found
}

func (l *logic) alone(number int) (Proof, bool) {
	var buffer [8]int
	switch cells, mines := l.needs(number, &buffer); {
	case len(cells) == 0:
	case mines == 0:
		l.numbers[0] = number
		return Proof{Safe: cells[0], Rule: Full, Numbers: l.numbers[:1]}, true
	case mines == len(cells):
		for _, cell := range cells {
			l.settle(cell, mined)
		}
	case !l.isHard[number]:
		l.isHard[number], l.hard = true, append(l.hard, number)
	}
	return Proof{}, false
}

// inPairs tries a number with each that can share a cell with it.
func (l *logic) inPairs(number int) (Proof, bool) {
	x, y := number%l.W, number/l.W
	for oy := max(0, y-2); oy <= min(l.H-1, y+2); oy++ {
		for ox := max(0, x-2); ox <= min(l.W-1, x+2); ox++ {
			other := oy*l.W + ox
			if other == number || l.known[other] != opened || l.Near[other] == 0 {
				continue
			}
			for _, pair := range [...][2]int{{number, other}, {other, number}} {
				if safe, found := l.fills(pair[0], pair[1]); found {
					l.look(number) // it may have more to give
					l.numbers = pair
					return Proof{Safe: safe, Rule: Shared, Numbers: l.numbers[:]}, true
				}
			}
		}
	}
	return Proof{}, false
}

// fills sees whether one number, with a mine on every cell of its own, still needs
// all of the other's among those that they share. If so, the other's own cells are safe.
func (l *logic) fills(one, other int) (safe int, found bool) {
	var mine, theirs [8]int
	ours, needed := l.needs(one, &mine)
	others, held := l.needs(other, &theirs)
	own := slices.DeleteFunc(ours, func(cell int) bool { return slices.Contains(others, cell) })
	if needed-len(own) != held || len(own) == len(ours) {
		return 0, false
	}
	for _, cell := range others {
		if dx, dy := cell%l.W-one%l.W, cell/l.W-one/l.W; max(dx, -dx, dy, -dy) > 1 {
			return cell, true
		}
	}
	for _, cell := range own {
		l.settle(cell, mined)
	}
	return 0, false
}
