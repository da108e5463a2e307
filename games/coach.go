package games

import "context"

// Puzzle is the State of a game that has a Coach.
type Puzzle interface {
	State
	// Position returns bytes that the mode's Load turns into this state.
	Position() []byte
}

// Coach solves a puzzle's positions, for tips and solutions. It must be safe for concurrent use.
type Coach interface {
	// Solve returns moves that lead from a solvable position to the goal. When ctx ends, or if it has already ended, Solve must promptly
	// return some solution, even though that may not be the shortest.
	Solve(ctx context.Context, position []byte) Solution
	// Distance returns the fewest moves from a position to the goal. If finding that number would take a search, known is false.
	Distance(position []byte) (moves int, known bool)
	// Describe tells a player how to make a legal move, in at most 20 columns.
	Describe(position []byte, m Move) string
}

// Solution is a list of moves that solves a position.
type Solution struct {
	Moves   []Move
	Optimal bool // whether the solution is known to be the shortest
}

// Teacher is a Coach that also knows a method which a person can follow.
type Teacher interface {
	Coach
	// Goal returns the method's next step from a position that is solvable and not yet solved. The arcade asks again after every move, so
	// making only the first move of each goal must solve the puzzle in the end.
	Goal(position []byte) Goal
}

// Goal is a small step of a Teacher's method, or a tip from an Adviser.
type Goal struct {
	Text  string // what to do, in at most 38 columns
	Why   string // the reason, in at most three lines of 38 columns
	Moves []Move // moves that reach the goal
	Piece int    // the piece that a LightingView should light, or 0 for none
	Place int    // the piece's destination, which a MarkingView marks; places count from 1, and 0 is none
	// Trap is set if the player has run into a difficulty, which Why explains.
	Trap bool

	// Then is the next part of an Adviser's tip, which the player gets by asking again. It is nil in the last part.
	Then *Goal
	// Offer is optional in the last part of an Adviser's tip. It says in a word or two what the Moves do, and asking again makes them.
	Offer string
}

// LightingView is a View that can point at the piece that a tip names. Pieces count from 1.
type LightingView interface {
	View
	// Piece returns the piece that a legal move moves.
	Piece(State, Move) int
	// Light highlights a piece on the canvas that Paint has just drawn.
	Light(c Canvas, s State, piece int)
}

// MarkingView is a LightingView that can also point at the Place of a Goal.
type MarkingView interface {
	LightingView
	// Mark shows where a piece should go, on the canvas that Light has just drawn.
	Mark(c Canvas, s State, piece, place int)
}

// Lesson teaches a puzzle to someone who has never solved it.
type Lesson struct {
	Mode  *Mode // the mode whose Load sets up the steps' positions
	Steps []LessonStep
	Then  *Mode // optional: the mode that the player goes on to after the last step
}

// LessonStep is one thing to learn.
type LessonStep struct {
	Title string // optional: the step's name in the list of steps, in at most 28 columns
	Text  string // at most three lines of 38 columns
	// Position is where the step starts. If it is nil, the step carries on from the position that the previous step reached.
	Position []byte
	// Way returns the moves that would finish the step from a position. The step is done when Way returns no moves.
	Way func(position []byte) []Move
	// Done reports whether the step is finished. It replaces Way in a game that has no Coach, and whose State is an Adviser.
	Done func(State) bool
	Help Help
	// Drill is optional. It lists more positions on which to practise the step. Unless the player has done the step without any help, the
	// lesson sets the first of these, giving help only on request. A player who needed help there too may go on, or ask for the next.
	Drill [][]byte
}

// Help is how much a lesson's step gives away.
type Help uint8

// The levels of help, from most to least. In a step that has a Way, every level but EachMove needs a Teacher.
const (
	EachMove      Help = iota // shows the next move of the step's Way
	GoalsAndMoves             // shows the Teacher's goal and its next move
	GoalsAlone                // shows the goal, and the next move only on request
	WhenAsked                 // shows nothing until the player asks
)

// Adviser is the State of a game that has no Coach but can still give tips. A tip must follow from what the player can see. Once the
// game is lost, the tip says what would have been right.
type Adviser interface {
	State
	// Advice returns the tip. Its Text includes the reason in brief, and its Moves may be empty.
	Advice() Goal
}
