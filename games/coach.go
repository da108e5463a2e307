package games

import "context"

// Puzzle is the State of a game that has a Coach.
type Puzzle interface {
	State
	// Position returns bytes that the mode's Load turns into this state.
	Position() []byte
}

// Coach knows the way out of a puzzle's positions. It is safe for concurrent use.
type Coach interface {
	// Solve returns a way from a solvable position to the goal. When ctx ends,
	// or has ended, it settles at once for one that may not be the shortest.
	Solve(ctx context.Context, position []byte) Solution
	// Distance returns the fewest moves to the goal, if that takes no search.
	Distance(position []byte) (moves int, known bool)
	// Describe tells a player how to make a legal move, in at most 20 columns.
	Describe(position []byte, m Move) string
}

// Solution is a way to the goal.
type Solution struct {
	Moves   []Move
	Optimal bool // there is no shorter one
}

// Teacher is a Coach that also knows a method which a person can follow.
type Teacher interface {
	Coach
	// Goal returns what the method does next, in a solvable position that is not
	// solved. It is asked again after every move, and making each goal's first move in turn solves it.
	Goal(position []byte) Goal
}

// Goal is a small step of a method.
type Goal struct {
	Text  string // at most 38 columns
	Why   string // at most three lines of 38
	Moves []Move // one way to reach it
	Piece int    // the one that it is about, for a LightingView
	Place int    // where that should go, for a MarkingView; places count from 1
	// Trap is set if the player has run into a difficulty, which Why explains.
	Trap bool
}

// LightingView is a View that can point at the piece that a tip names. Pieces count from 1.
type LightingView interface {
	View
	// Piece returns the piece that a legal move moves.
	Piece(State, Move) int
	// Light marks a piece on what Paint has just drawn.
	Light(c Canvas, s State, piece int)
}

// MarkingView is a LightingView that can also point at the place that a goal means.
type MarkingView interface {
	LightingView
	// Mark shows, on what Light has just drawn, where a piece should go.
	Mark(c Canvas, s State, piece, place int)
}

// Lesson teaches a puzzle to someone who has never solved it.
type Lesson struct {
	Mode  *Mode // whose Load sets up the positions
	Steps []LessonStep
	Then  *Mode // optional: the game that follows the last step
}

// LessonStep is one thing to learn.
type LessonStep struct {
	Text string // at most three lines of 38 columns
	// Position is where the step starts; nil carries on from the step before.
	Position []byte
	// Way returns the moves that the step still takes, and none once it is done.
	Way func(position []byte) []Move
	// Done takes the place of Way in a game that has no Coach, and whose State is an Adviser.
	Done func(State) bool
	Help Help
	// Drill has more positions. The step goes round them, with help only when it is asked for, until one is done without.
	Drill [][]byte
}

// Help is how much a lesson's step gives away.
type Help uint8

// From most to least. All but the first need a Teacher.
const (
	EachMove Help = iota // of the step's Way
	GoalsAndMoves
	GoalsAlone
	WhenAsked
)

// Adviser is the State of a game with no Coach that can still give a tip. It goes by
// what the player can see. Once the game is lost, it says what would have been right.
type Adviser interface {
	State
	// Advice has a Text that gives the reason in brief, and needs no Moves.
	Advice() Goal
}
