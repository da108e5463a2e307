package games

import (
	"context"
	"fmt"
	"iter"
)

// Solver answers the command "arcade solve". It is either a game's Coach or its Game.Solver, and must be safe for concurrent use.
type Solver interface {
	// Usage says how positions are written.
	Usage() string
	// Read yields the positions in a text, in order and in constant memory. For a faulty position it yields a LineError, and then reads
	// on.
	Read(lines iter.Seq[Line]) iter.Seq2[[]byte, error]
	// Answer solves a position that Read yielded, or explains that it cannot be solved. During a long search it calls progress now and
	// then, to say how far the search has come.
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

// Answer is a Solver's result. Its String method gives the text for people, and its JSON encoding is the form for programs.
type Answer interface{ String() string }

// Variant is a Solver for the same puzzle under another convention, such as a different goal. Its Name becomes a flag of "arcade
// solve", and its Usage describes that flag.
type Variant struct {
	Name, Usage string
	Solver      Solver
}

// VariedSolver is a Solver that has variants.
type VariedSolver interface {
	Solver
	Variants() []Variant
}
