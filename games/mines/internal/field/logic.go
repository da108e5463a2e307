package field

import "slices"

// Rule is a way to know that a cell is safe.
type Rule uint8

// The rules, simplest first.
const (
	Marked  Rule = iota // the cell is the deal's start
	Full                // a number touches as many certain mines as it says
	Shared              // the mines that one number needs in the cells shared with a second number are all that the second needs
	Counted             // the place of every mine is certain
)

// Proof says why a cell is safe.
type Proof struct {
	Safe    int
	Rule    Rule
	Numbers []int // the open cells that the proof rests on; the last is the number whose mines are all accounted for
	Mines   []int // the certain mines that those numbers touch
}

// Prove finds a cell that the open cells prove to be safe, preferring a proof close to the cell near. It reports whether there is such
// a cell. Flags prove nothing, so they play no part.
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
	// l.fresh is a stack, so the nearest cells go last and are looked at first.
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

// logic deduces what a player could. It reads only the numbers of the open cells and the total number of mines.
type logic struct {
	*Field
	known            []knowledge
	unknown, certain int
	// These are stacks of open cells whose surroundings have changed. Cells in fresh have yet to be tried alone, and cells in hard have
	// yet to be tried in pairs.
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
	l.requeue(cell)
	var buffer [8]int
	for _, next := range l.Around(cell, &buffer) {
		l.requeue(next)
	}
}

func (l *logic) requeue(cell int) {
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

// next marks the mines that are certain until it finds a safe cell, and returns the proof for that cell.
func (l *logic) next() (proof Proof, found bool) {
	for !found && len(l.fresh)+len(l.hard) > 0 {
		if len(l.fresh) > 0 {
			proof, found = l.tryAlone(pop(&l.fresh, l.isFresh))
		} else {
			proof, found = l.tryInPairs(pop(&l.hard, l.isHard))
		}
	}
	if !found && l.certain == l.Mines && l.unknown > 0 {
		return Proof{Safe: slices.Index(l.known, unknown), Rule: Counted}, true
	}
	return proof, found
}

func (l *logic) tryAlone(number int) (Proof, bool) {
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

// tryInPairs tries a number together with each other number that is near enough to share a neighbour.
func (l *logic) tryInPairs(number int) (Proof, bool) {
	x, y := number%l.W, number/l.W
	for oy := max(0, y-2); oy <= min(l.H-1, y+2); oy++ {
		for ox := max(0, x-2); ox <= min(l.W-1, x+2); ox++ {
			other := oy*l.W + ox
			if other == number || l.known[other] != opened || l.Near[other] == 0 {
				continue
			}
			for _, pair := range [...][2]int{{number, other}, {other, number}} {
				if safe, found := l.fills(pair[0], pair[1]); found {
					l.requeue(number) // The number may prove more cells safe later.
					l.numbers = pair
					return Proof{Safe: safe, Rule: Shared, Numbers: l.numbers[:]}, true
				}
			}
		}
	}
	return Proof{}, false
}

// fills compares two numbers. Even with a mine on every cell that only the first number touches, the first may still need as many
// mines in the shared cells as the other needs in all. Then the cells that only the other touches are safe, and fills returns one of
// those. If there is no such cell, it marks the cells that only the first touches as mines.
func (l *logic) fills(one, other int) (safe int, found bool) {
	var oneBuffer, otherBuffer [8]int
	ours, needed := l.needs(one, &oneBuffer)
	others, held := l.needs(other, &otherBuffer)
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
