// Package logic solves Sudoku as a person does, with named techniques and no guess. It grades puzzles, deals them, and finds tips.
package logic

import (
	"iter"
	"slices"

	"github.com/arcade/arcade/games/sudoku/internal/grid"
)

// Technique is a way of reasoning.
type Technique uint8

// The techniques, easiest first.
const (
	HiddenSingle     Technique = iota // a digit has one place in a unit
	NakedSingle                       // a cell has one candidate
	LockedCandidates                  // a digit's places in one unit all lie in a second unit
	NakedPair                         // two cells of a unit have only two candidates between them
	HiddenPair                        // two digits have only two places in a unit
	NakedTriple
	HiddenTriple
	XWing     // a digit's places in two rows lie in only two columns, or the other way round
	XYWing    // whichever of its two candidates a cell gets, one of two peers must get a certain third digit
	Swordfish // like an X-wing, with three rows and columns

	techniques
)

func (t Technique) String() string {
	return [...]string{
		"Hidden single", "Naked single", "Locked candidates", "Naked pair", "Hidden pair",
		"Naked triple", "Hidden triple", "X-wing", "XY-wing", "Swordfish",
	}[t]
}

// Grade is how hard a puzzle is.
type Grade uint8

// The grades. A puzzle has the lowest grade whose techniques solve it.
const (
	Easy   Grade = iota // singles
	Medium              // also locked candidates and pairs
	Hard                // also triples, X-wing, XY-wing and swordfish
	Beyond
)

func (g Grade) String() string { return [...]string{"easy", "medium", "hard", "beyond"}[g] }

// Grade returns the lowest grade that has the technique.
func (t Technique) Grade() Grade {
	switch {
	case t <= NakedSingle:
		return Easy
	case t <= HiddenPair:
		return Medium
	default:
		return Hard
	}
}

// Step is one use of a technique. A single proves that its one digit goes in its one cell. Any other step rules candidates out.
type Step struct {
	Technique Technique
	Cells     grid.Cells  // the cells of the pattern
	Digits    grid.Digits // the digits of the pattern
	// Within are the units in which the pattern is found, and Across are those that it then constrains, if they are other units.
	Within, Across []grid.Unit
	// The step rules the digits Out out of the cells From.
	Out  grid.Digits
	From grid.Cells
}

// IsSingle reports whether the step proves a digit.
func (s Step) IsSingle() bool { return s.Technique.Grade() == Easy }

func (s Step) apply(c *grid.Candidates) {
	if s.IsSingle() {
		c.Place(s.Cells.First(), s.Digits.First())
	} else {
		c.RuleOut(s.Out, s.From)
	}
}

// steps yields every step of a technique that proves a digit or rules a candidate out.
func (t Technique) steps(c *grid.Candidates) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		finders[t](c, func(s Step) bool {
			var hit grid.Cells
			for digit := range s.Out.All() {
				hit = hit.Or(c.For(digit).And(s.From))
			}
			s.Technique, s.From = t, hit
			return !s.IsSingle() && hit.None() || yield(s)
		})
	}
}

// easiest returns a step of the easiest technique that has one.
func easiest(c *grid.Candidates) (step Step, found bool) {
	for t := range techniques {
		for step := range t.steps(c) {
			return step, true
		}
	}
	return Step{}, false
}

// GradeOf grades a puzzle that has one solution.
func GradeOf(puzzle grid.Grid) (grade Grade) {
	for c := grid.NewCandidates(puzzle); !c.Blank.None(); {
		step, found := easiest(&c)
		if !found {
			return Beyond
		}
		step.apply(&c)
		grade = max(grade, step.Technique.Grade())
	}
	return grade
}

// Proof returns the steps that lead to the next digit of a grid that can be solved. The last step is a single, and each of the others is
// needed for it. Proof returns nil if the techniques find no digit.
func Proof(g grid.Grid) (steps []Step) {
	start := grid.NewCandidates(g)
	for c := start; steps == nil || !steps[len(steps)-1].IsSingle(); {
		step, found := easiest(&c)
		if !found {
			return nil
		}
		step.apply(&c)
		steps = append(steps, step)
	}
	for i := len(steps) - 2; i >= 0; i-- {
		if fewer := follow(start, slices.Concat(steps[:i], steps[i+1:])); fewer != nil {
			steps = fewer
		}
	}
	return steps
}

// follow finds the patterns of the steps again, one after the other. It returns nil if one of them does not hold.
func follow(c grid.Candidates, steps []Step) (found []Step) {
	for _, want := range steps {
		all := slices.Collect(want.Technique.steps(&c))
		i := slices.IndexFunc(all, func(s Step) bool {
			return s.Cells == want.Cells && s.Digits == want.Digits && slices.Equal(s.Within, want.Within)
		})
		if i < 0 {
			return nil
		}
		all[i].apply(&c)
		found = append(found, all[i])
	}
	return found
}

// After returns the candidates of a grid once some steps have been taken.
func After(g grid.Grid, steps []Step) grid.Candidates {
	c := grid.NewCandidates(g)
	for _, step := range steps {
		step.apply(&c)
	}
	return c
}
