package logic

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// finder calls found with each pattern of one technique, until found returns false. A pattern need not rule anything out.
type finder func(c *grid.Candidates, found func(Step) bool)

var finders = [techniques]finder{
	HiddenSingle: hiddenSingles, NakedSingle: nakedSingles, LockedCandidates: lockedCandidates,
	NakedPair: nakedSets(2), HiddenPair: hiddenSets(2), NakedTriple: nakedSets(3), HiddenTriple: hiddenSets(3),
	XWing: fish(2), XYWing: xyWings, Swordfish: fish(3),
}

func hiddenSingles(c *grid.Candidates, found func(Step) bool) {
	for unit := range grid.Units {
		if unit.Cells().And(c.Blank).None() {
			continue
		}
		for digit := range grid.AllDigits.All() {
			places := c.For(digit).And(unit.Cells())
			if places.Len() == 1 && !found(Step{Cells: places, Digits: grid.Digit(digit), Within: []grid.Unit{unit}}) {
				return
			}
		}
	}
}

func nakedSingles(c *grid.Candidates, found func(Step) bool) {
	_, one, _ := c.ByCount()
	for cell := range one.All() {
		if units := grid.UnitsOf(cell); !found(Step{Cells: grid.Cell(cell), Digits: c.In(cell), Within: units[:]}) {
			return
		}
	}
}

func lockedCandidates(c *grid.Candidates, found func(Step) bool) {
	for unit := range grid.Units {
		for digit := range grid.AllDigits.All() {
			places := c.For(digit).And(unit.Cells())
			if places.Len() < 2 {
				continue
			}
			for _, other := range grid.UnitsOf(places.First()) {
				if other != unit && places.Without(other.Cells()).None() && !found(Step{
					Cells: places, Digits: grid.Digit(digit), Within: []grid.Unit{unit}, Across: []grid.Unit{other},
					Out: grid.Digit(digit), From: other.Cells().Without(places),
				}) {
					return
				}
			}
		}
	}
}

// table has nine rows of nine bits. What the rows and the bits stand for depends on the technique.
type table [grid.Side]uint16

// lockedRows yields each choice of n rows, none of them empty, that have only n different bits between them. It yields the chosen rows as
// a set of bits too. Pairs, triples, the X-wing and the swordfish are all this one pattern.
func (t *table) lockedRows(n int) iter.Seq2[uint16, uint16] {
	return func(yield func(rows, union uint16) bool) { t.extend(n, 0, 0, yield) }
}

func (t *table) extend(n int, rows, union uint16, yield func(rows, union uint16) bool) (goOn bool) {
	if bits.OnesCount16(rows) == n {
		return yield(rows, union)
	}
	for i := bits.Len16(rows); i < len(t); i++ {
		if t[i] != 0 && bits.OnesCount16(union|t[i]) <= n && !t.extend(n, rows|1<<i, union|t[i], yield) {
			return false
		}
	}
	return true
}

// placesIn returns a bit for each of a unit's nine cells, which is set if that cell is among cells.
func placesIn(unit grid.Unit, cells grid.Cells) (places uint16) {
	for i, cell := range &cellsOf[unit] {
		if cells.Has(cell) {
			places |= 1 << i
		}
	}
	return places
}

// cellsAt is the reverse of placesIn.
func cellsAt(unit grid.Unit, places uint16) (cells grid.Cells) {
	for i, cell := range &cellsOf[unit] {
		if places>>i&1 != 0 {
			cells = cells.Or(grid.Cell(cell))
		}
	}
	return cells
}

var cellsOf = func() (cells [grid.Units][grid.Side]int) {
	for unit := range grid.Units {
		copy(cells[unit][:], slices.Collect(unit.Cells().All()))
	}
	return cells
}()

func nakedSets(n int) finder {
	return func(c *grid.Candidates, found func(Step) bool) {
		for unit := range grid.Units {
			var digitsByCell table
			for i, cell := range &cellsOf[unit] {
				digitsByCell[i] = uint16(c.In(cell))
			}
			for places, union := range digitsByCell.lockedRows(n) {
				cells, digits := cellsAt(unit, places), grid.Digits(union)
				if !found(Step{Cells: cells, Digits: digits, Within: []grid.Unit{unit}, Out: digits, From: unit.Cells().Without(cells)}) {
					return
				}
			}
		}
	}
}

func hiddenSets(n int) finder {
	return func(c *grid.Candidates, found func(Step) bool) {
		for unit := range grid.Units {
			var placesByDigit table
			for digit := range grid.AllDigits.All() {
				placesByDigit[digit-1] = placesIn(unit, c.For(digit))
			}
			for chosen, places := range placesByDigit.lockedRows(n) {
				cells, digits := cellsAt(unit, places), grid.Digits(chosen)
				if !found(Step{Cells: cells, Digits: digits, Within: []grid.Unit{unit}, Out: grid.AllDigits &^ digits, From: cells}) {
					return
				}
			}
		}
	}
}

// linesAt returns the rows or columns that a set of bits stands for, and their cells.
func linesAt(first grid.Unit, chosen uint16) (lines []grid.Unit, cells grid.Cells) {
	for i := range grid.Unit(grid.Side) {
		if chosen>>i&1 != 0 {
			lines, cells = append(lines, first+i), cells.Or((first + i).Cells())
		}
	}
	return lines, cells
}

func fish(n int) finder {
	return func(c *grid.Candidates, found func(Step) bool) {
		for digit := range grid.AllDigits.All() {
			for _, first := range [][2]grid.Unit{{grid.FirstRow, grid.FirstColumn}, {grid.FirstColumn, grid.FirstRow}} {
				var placesByLine table
				for i := range placesByLine {
					placesByLine[i] = placesIn(first[0]+grid.Unit(i), c.For(digit))
				}
				for lines, places := range placesByLine.lockedRows(n) {
					within, inside := linesAt(first[0], lines)
					across, crossing := linesAt(first[1], places)
					if !found(Step{
						Cells: inside.And(c.For(digit)), Digits: grid.Digit(digit), Within: within, Across: across,
						Out: grid.Digit(digit), From: crossing.Without(inside),
					}) {
						return
					}
				}
			}
		}
	}
}

func xyWings(c *grid.Candidates, found func(Step) bool) {
	_, _, two := c.ByCount()
	for pivot := range two.All() {
		wings := two.And(grid.Peers(pivot))
		for a := range wings.All() {
			for b := range wings.All() {
				third := c.In(a) &^ c.In(pivot)
				if a < b && third.Len() == 1 && c.In(a)^c.In(b) == c.In(pivot) && !found(Step{
					Cells: grid.Cell(pivot).Or(grid.Cell(a)).Or(grid.Cell(b)), Digits: c.In(pivot) | third,
					Out: third, From: grid.Peers(a).And(grid.Peers(b)),
				}) {
					return
				}
			}
		}
	}
}
