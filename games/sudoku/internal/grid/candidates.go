package grid

// Candidates is a grid, together with the digits that may still go in each blank cell.
type Candidates struct {
	Grid  Grid
	Blank Cells
	// places has, for each digit from 1, the cells that hold the digit or may still get it.
	places [Side]Cells
}

// NewCandidates returns a grid in which a blank cell may get any digit that none of its peers holds.
func NewCandidates(g Grid) Candidates {
	c := Candidates{Grid: g}
	var held, barred [Side + 1]Cells
	for cell, digit := range g {
		held[digit], barred[digit] = held[digit].Or(Cell(cell)), barred[digit].Or(peers[cell])
	}
	c.Blank = held[0]
	for i := range c.places {
		c.places[i] = c.Blank.Or(held[i+1]).Without(barred[i+1])
	}
	return c
}

// For returns the blank cells that may get a digit.
func (c *Candidates) For(digit uint8) Cells { return c.places[digit-1].And(c.Blank) }

// In returns the digits that a cell may get, which are none if the cell is filled.
func (c *Candidates) In(cell int) (digits Digits) {
	one := Cell(cell).And(c.Blank)
	for i, places := range &c.places {
		if !places.And(one).None() {
			digits |= 1 << i
		}
	}
	return digits
}

// Place writes a digit into a blank cell, and rules that digit out for the cell's peers.
func (c *Candidates) Place(cell int, digit uint8) {
	one := Cell(cell)
	for i := range c.places {
		c.places[i] = c.places[i].Without(one)
	}
	c.places[digit-1] = c.places[digit-1].Without(peers[cell]).Or(one)
	c.Grid[cell], c.Blank = digit, c.Blank.Without(one)
}

// RuleOut takes some digits from the candidates of some blank cells.
func (c *Candidates) RuleOut(digits Digits, from Cells) {
	for digit := range digits.All() {
		c.places[digit-1] = c.places[digit-1].Without(from)
	}
}

// ByCount returns the blank cells that have no candidate, those that have one, and those that have two.
func (c *Candidates) ByCount() (none, one, two Cells) {
	var once, twice, thrice Cells
	for _, places := range &c.places {
		thrice, twice, once = thrice.Or(twice.And(places)), twice.Or(once.And(places)), once.Or(places)
	}
	return c.Blank.Without(once), c.Blank.And(once).Without(twice), twice.Without(thrice)
}
