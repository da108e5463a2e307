// Package grid has the Sudoku grid, sets of its cells and digits, and a fast solver that guesses.
package grid

import (
	"iter"
	"math/bits"
)

// A grid has Side rows of Side cells, which are numbered row by row from 0.
const (
	Side = 9
	Size = Side * Side
)

// Grid holds a digit for each cell, or 0 for a blank.
type Grid [Size]uint8

// String writes the grid as 81 digits.
func (g Grid) String() string {
	for cell := range g {
		g[cell] += '0'
	}
	return string(g[:])
}

// Holding returns the cells that hold a digit, or the blank cells if digit is 0.
func (g *Grid) Holding(digit uint8) (cells Cells) {
	for cell, d := range g {
		if d == digit {
			cells = cells.Or(Cell(cell))
		}
	}
	return cells
}

// Clashes returns the cells whose digit is also in another cell of their row, column or box.
func (g *Grid) Clashes() (clashes Cells) {
	var holding [Side + 1]Cells
	for cell, digit := range g {
		if others := holding[digit].And(peers[cell]); digit != 0 && !others.None() {
			clashes = clashes.Or(others).Or(Cell(cell))
		}
		holding[digit] = holding[digit].Or(Cell(cell))
	}
	return clashes
}

// Digits is a set of the digits 1 to 9.
type Digits uint16

// AllDigits has the nine digits.
const AllDigits Digits = 1<<Side - 1

// Digit returns the set of one digit.
func Digit(digit uint8) Digits { return 1 << digit >> 1 }

// Has reports whether a digit is in the set.
func (d Digits) Has(digit uint8) bool { return d&Digit(digit) != 0 }

// Len returns the number of digits in the set.
func (d Digits) Len() int { return bits.OnesCount16(uint16(d)) }

// First returns the lowest digit of a set that is not empty.
func (d Digits) First() uint8 { return uint8(bits.TrailingZeros16(uint16(d))) + 1 }

// All yields the digits in order.
func (d Digits) All() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for rest := d; rest != 0 && yield(rest.First()); {
			rest &= rest - 1
		}
	}
}
