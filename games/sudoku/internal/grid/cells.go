package grid

import (
	"iter"
	"math/bits"
	"strconv"
)

// Cells is a set of cells, with one bit for each.
type Cells struct{ low, high uint64 }

// Cell returns the set of one cell.
func Cell(cell int) Cells { return Cells{1 << uint(cell), 1 << uint(cell-64)} }

// Or returns the cells that are in either set.
func (c Cells) Or(other Cells) Cells { return Cells{c.low | other.low, c.high | other.high} }

// And returns the cells that are in both sets.
func (c Cells) And(other Cells) Cells { return Cells{c.low & other.low, c.high & other.high} }

// Without returns the cells that are not in the other set.
func (c Cells) Without(other Cells) Cells { return Cells{c.low &^ other.low, c.high &^ other.high} }

// None reports whether the set is empty.
func (c Cells) None() bool { return c.low|c.high == 0 }

// Has reports whether a cell is in the set.
func (c Cells) Has(cell int) bool { return !c.And(Cell(cell)).None() }

// Len returns the number of cells in the set.
func (c Cells) Len() int { return bits.OnesCount64(c.low) + bits.OnesCount64(c.high) }

// several is a quicker way to ask whether Len is more than 1.
func (c Cells) several() bool { return c.low&(c.low-1)|c.high&(c.high-1)|min(c.low, c.high) != 0 }

// First returns the lowest cell of a set that is not empty.
func (c Cells) First() int {
	if c.low != 0 {
		return bits.TrailingZeros64(c.low)
	}
	return 64 + bits.TrailingZeros64(c.high)
}

// All yields the cells in order.
func (c Cells) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := c; !rest.None() && yield(rest.First()); {
			if rest.low != 0 {
				rest.low &= rest.low - 1
			} else {
				rest.high &= rest.high - 1
			}
		}
	}
}

// Unit is a box, a row or a column: nine cells that must hold each digit once.
type Unit int

// The units are numbered in this order, nine of each kind. Units is how many there are.
const (
	FirstBox Unit = iota * Side
	FirstRow
	FirstColumn
	Units
)

// UnitsOf returns a cell's box, row and column.
func UnitsOf(cell int) [3]Unit {
	row, column := Unit(cell/Side), Unit(cell%Side)
	return [...]Unit{FirstBox + row/3*3 + column/3, FirstRow + row, FirstColumn + column}
}

// Cells returns the unit's cells.
func (u Unit) Cells() Cells { return unitCells[u] }

// Kind returns "box", "row" or "column".
func (u Unit) Kind() string { return [...]string{"box", "row", "column"}[u/Side] }

// String names the unit. Boxes count row by row, and columns have letters.
func (u Unit) String() string {
	if u >= FirstColumn {
		return "column " + string(rune('a'+u%Side))
	}
	return u.Kind() + " " + strconv.Itoa(int(u%Side)+1)
}

// Name names a cell by its column and row, as c4.
func Name(cell int) string { return string([]byte{'a' + byte(cell%Side), '1' + byte(cell/Side)}) }

// Peers returns the twenty other cells that share a unit with a cell.
func Peers(cell int) Cells { return peers[cell] }

var unitCells, peers = func() (units [Units]Cells, peers [Size]Cells) {
	for cell := range Size {
		for _, u := range UnitsOf(cell) {
			units[u] = units[u].Or(Cell(cell))
		}
	}
	for cell := range Size {
		for _, u := range UnitsOf(cell) {
			peers[cell] = peers[cell].Or(units[u]).Without(Cell(cell))
		}
	}
	return units, peers
}()
