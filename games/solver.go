package games

import (
	"context"
	"fmt"
	"iter"
)

// Solver is a Coach that "arcade solve" can ask too.
type Solver interface {
	Coach
	// Usage says how positions are written.
	Usage() string
	// Read yields the positions in a text, in order and in constant memory. A
	// bad one is a LineError, and reading goes on.
	Read(lines iter.Seq[Line]) iter.Seq2[[]byte, error]
	// Answer works on a position that Read gave, solvable or not. A long search
	// says now and then how far it has come.
	Answer(ctx context.Context, position []byte, progress func(string)) Answer
}

// Line is a line of text, without its line break or comment.
type Line struct {
	Number int
	Text   string
}

// LineError says what is wrong with the position that starts on a line.
type LineError struct {
	Line  int
	Fault string
}

func (e LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Fault) }

// Answer has a text for people, and a form in JSON for programs.
type Answer interface{ String() string }

// Variant is a Solver for the same puzzle by another convention. Its name is a flag of "arcade solve".
type Variant struct {
	Name, Usage string
	Solver      Solver
}

// VariedSolver is a Solver that has variants.
type VariedSolver interface {
	Solver
	Variants() []Variant
}
