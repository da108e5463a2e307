package grid

import "math/bits"

// Solve returns how many solutions a puzzle has, counting no further than 2, and one of those solutions.
func Solve(puzzle Grid) (solutions int, solution Grid) {
	if !puzzle.Clashes().None() {
		return 0, Grid{}
	}
	s := search{enough: 2}
	s.explore(NewCandidates(puzzle))
	return s.found, s.first
}

// Solvable reports whether some solution keeps to the candidates, whose grid must have no clash.
func (c *Candidates) Solvable() bool {
	s := search{enough: 1}
	s.explore(*c)
	return s.found > 0
}

type search struct {
	found, enough int
	first         Grid
}

// explore counts the solutions. It guesses one digit, explores that guess, and then goes on with the digit ruled out.
func (s *search) explore(c Candidates) {
	for s.found < s.enough && c.placeSingles() {
		if c.Blank.None() {
			if s.found++; s.found == 1 {
				s.first = c.Grid
			}
			return
		}
		cell, digit := c.bestGuess()
		guessed := c
		guessed.Place(cell, digit)
		s.explore(guessed)
		c.RuleOut(Digit(digit), Cell(cell))
	}
}

// placeSingles writes each digit that is the only one for its cell, or that has only one place in a unit, until none is left. It reports
// false if it meets a contradiction.
func (c *Candidates) placeSingles() (possible bool) {
	for before := (Cells{}); c.Blank != before; {
		before = c.Blank
		none, one, _ := c.ByCount()
		switch {
		case !none.None():
			return false
		case !one.None():
			c.placeOnlyDigits(one)
		case !c.placeInOnlyCells():
			return false
		}
	}
	return true
}

// placeOnlyDigits fills cells that have one candidate each. A cell that loses its candidate on the way stays blank.
func (c *Candidates) placeOnlyDigits(cells Cells) {
	for i := range c.places {
		for cell := range c.places[i].And(cells).All() {
			if c.places[i].Has(cell) {
				c.places[i] = c.places[i].Without(peers[cell])
				c.Grid[cell], c.Blank = uint8(i+1), c.Blank.Without(Cell(cell))
			}
		}
	}
}

// placeInOnlyCells writes the digits that have one place in a unit. It reports false if a digit has no place in some unit.
func (c *Candidates) placeInOnlyCells() (possible bool) {
	for i := range c.places {
		lacking := uint32(1<<Units - 1) // a bit for each unit that has yet to be looked at, and lacks the digit
		for cell := range c.places[i].Without(c.Blank).All() {
			lacking &^= unitBits[cell]
		}
		for ; lacking != 0; lacking &= lacking - 1 {
			switch in := c.places[i].And(unitCells[bits.TrailingZeros32(lacking)]); {
			case in.several():
			case in.None():
				return false
			case !in.And(c.Blank).None():
				c.Place(in.First(), uint8(i+1))
			}
		}
	}
	return true
}

// unitBits has a bit for each of a cell's three units.
var unitBits = func() (all [Size]uint32) {
	for cell := range all {
		for _, u := range UnitsOf(cell) {
			all[cell] |= 1 << u
		}
	}
	return all
}()

// bestGuess returns a candidate that has few alternatives. Of the cells with two candidates it takes the one with the most blank peers,
// where a guess has the most consequences. If there is no such cell, it takes the digit that has the fewest places in some unit.
func (c *Candidates) bestGuess() (cell int, digit uint8) {
	if _, _, two := c.ByCount(); !two.None() {
		most := -1
		for other := range two.All() {
			if n := peers[other].And(c.Blank).Len(); n > most {
				cell, most = other, n
			}
		}
		return cell, c.In(cell).First()
	}
	fewest := Side + 1
	for d := range AllDigits.All() {
		for _, unit := range &unitCells {
			if in := c.For(d).And(unit); !in.None() && in.Len() < fewest {
				cell, digit, fewest = in.First(), d, in.Len()
			}
		}
	}
	return cell, digit
}
