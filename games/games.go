// Package games is the contract between a game and the arcade around it.
//
// A game is passive. It deals a position, applies moves to it and paints it;
// the arcade times, records, replays and ranks every game in the same way.
package games

import (
	"slices"
	"time"
)

// Game describes one game and lists its modes.
type Game struct {
	ID    string // what a player types for the Default mode
	Title string
	Blurb string // one line of at most 36 columns
	Rules string // paragraphs for the help screen
	Keys  []KeyHelp
	// Actions are the game's own keys, beside arrows, Enter, Space and digits.
	Actions []Action
	// Options are the game's own settings. A view finds those that are on in Input.Options and Canvas.Options.
	Options []Option

	// Version is stored in every record. Start at 1, and leave it: released
	// rules replay as before for ever. To change how a game plays, add a mode
	// with a new ID. Records of another Version keep their results, but can no
	// longer be replayed, resumed or checked.
	Version uint8

	Modes   []*Mode
	Default string // the ID of one of Modes

	ScoreUnit string // what the score counts, in the plural; empty for a puzzle
	MoveUnit  string // what its moves are called, in the plural, if not "moves"
	// Figures are shown beside those that every game has.
	Figures []Figure
	// Secret is set if a deal holds what its player must uncover. Nobody then sees
	// a rival's or a ghost's board, or the record of a race that is still on.
	Secret       bool
	Mouse        bool // whether the view wants clicks
	RightButton  bool // and those of the right button too
	MiddleButton bool
	// Hover is set if the view also wants the pointer's motion: while a button is held, or always if an Option turns that on.
	Hover bool
	// EraseKeys is set if the view wants the Backspace and Delete keys.
	EraseKeys bool
	// QuickAgain is set if Enter and Space are no move, so that they can deal again the moment that a run ends.
	QuickAgain bool
	// SlidesInLine is set if one motion of the hand can make a move several
	// times. Such moves in a row count as one stroke towards the limits on pace.
	SlidesInLine bool

	// Targets is set if the game's moves have targets: see [Move.At]. The State of any other game never gets a Move above 239.
	Targets bool
	// Notes lists the kinds of move that are only notes, such as pencil marks. A note is recorded, replayed and resumed like any move,
	// but counts towards no total of moves, no pace and no split. So a note must not change the outcome, score, progress or stage.
	Notes []Move

	// Streaks is set if its players count their wins and losses.
	Streaks bool

	// Opening is optional. It returns a move that the arcade makes for the player
	// as it deals a position: an ordinary first event of the record, at moment 0.
	Opening func(position []byte) Move
	// NewView returns the state that one screen keeps about one run.
	NewView func() View
	// Preview paints a picture for the lobby on PreviewSize cells.
	Preview func(Canvas)
	// Miniature is optional. It paints a rival's state on about 24×10 cells.
	Miniature func(Canvas, State)

	// NewCoach is optional. It must be quick, and leave all work until the
	// coach is asked. The coach may keep files in cacheDir, unless that is empty.
	NewCoach func(cacheDir string) Coach
	Lesson   *Lesson // optional
}

// PreviewSize returns the size of the canvas that Game.Preview gets.
func PreviewSize() Size { return Size{W: 24, H: 9} }

// KeyHelp explains a key. The first of Game.Keys is also shown during play.
type KeyHelp struct{ Key, Does string }

// Mode is one way to play a game, with tables of its own.
type Mode struct {
	Game  *Game
	ID    string
	Label string // tells the mode from its siblings: "4×4", "fast"
	Blurb string // if it is not the game's
	Rules string // if they are not the game's

	Tables []Metric      // the first is the default
	Step   time.Duration // the time between steps of a Stepper; zero for a puzzle
	Daily  bool          // everyone gets the same deal each day
	// Standard is optional. It is the result of a daily that is worth 50 points, and never changes once
	// released. Without one, every ranked result is worth 50.
	Standard Standard

	// RaceLimit is how long a round of a race may take, if five minutes are too few.
	RaceLimit time.Duration

	// Milestones are results that players count how often they reach.
	Milestones []Milestone

	// Width is the columns on which the view shows the whole game, if it needs more than 50.
	Width int
	// Preview is optional. It takes the place of the game's, on PreviewSize or more.
	Preview func(Canvas)
	// Cover is optional. It paints the start screen in place of the preview, on
	// at least FieldSize, and gives nothing of the deal away.
	Cover func(Canvas)
	// Deal draws a starting position.
	Deal func(*Rand) []byte
	// Load sets up a position. The seed decides whatever comes later.
	// It must return an error, and not panic, on bytes that are no position.
	Load func(position []byte, seed Seed) (State, error)

	// NewWorld takes the place of Deal, Load and Tables in a mode where
	// players share a field and nothing is stored.
	NewWorld func(Seed) World
	// Round is how long a World lasts before a podium and a new one; zero is for ever.
	Round time.Duration
}

// Standard is a time or a score, whichever a mode's first table ranks by.
type Standard struct {
	Time  time.Duration
	Score int
}

// Title names the mode for people.
func (m *Mode) Title() string {
	if m.Daily {
		return "Daily " + m.Game.Title
	}
	if m.Shared() {
		return m.Label
	}
	return m.Game.Title + " " + m.Label
}

// Shared reports whether the mode is played in a World.
func (m *Mode) Shared() bool { return m.NewWorld != nil }

// Stepped reports whether the mode moves on a timer.
func (m *Mode) Stepped() bool { return m.Step > 0 }

// Scored reports whether the mode ranks by score, however a run ends. In any other mode only a win ranks.
func (m *Mode) Scored() bool { return slices.Contains(m.Tables, ByScore) }

// Metric is what a table is sorted by.
type Metric string

// The metrics.
const (
	ByTime    Metric = "time"
	ByMoves   Metric = "moves"
	ByAverage Metric = "ao5"
	ByScore   Metric = "score"
	// ByAverage12 needs ByAverage beside it.
	ByAverage12 Metric = "ao12"
)

// State is a position under a game's rules. Its methods are pure: the same
// calls give the same results on any machine at any time.
type State interface {
	// Apply makes a move. A refused move changes nothing, and its error
	// tells the player why.
	Apply(Move) error
	Status() Status
}

// Stepper is the State of a mode that moves on a timer.
type Stepper interface {
	State
	Step()
}

// Staged is the State of a game whose runs fall into stages, each with a time of its own.
type Staged interface {
	State
	// Stage numbers and names, in at most 14 columns, the one that is being worked
	// on. A stage ends when the number first rises past it.
	Stage() (n int, name string)
}

// Spanning is a Staged game in which one move can end several stages.
type Spanning interface {
	Staged
	// Stages names those from one number up to another, in at most 14 columns.
	Stages(first, last int) string
}

// Measured is the State of a game whose players judge a loss by how much of the work was done.
type Measured interface {
	State
	// Work is asked once the game is lost.
	Work() (done, all int, unit string)
}

// Outcome says whether a game is over.
type Outcome uint8

// The outcomes.
const (
	Playing Outcome = iota
	Won
	Lost
)

// Status is what the arcade may know about any position.
type Status struct {
	Outcome Outcome
	Reason  string // why the game was lost
	Score   int
	// Done out of Goal is how far a puzzle has come.
	Done, Goal int
	// Par is the fewest moves that solve the deal, if the player is told so.
	Par int
	// Counts are numbers of the game's own, for its Figures. They are stored with the result.
	Counts [2]int
}

// View shows a State on one screen and turns that screen's input into moves.
// A cursor or a piece in the hand lives here, apart from the rules.
type View interface {
	// Handle returns the moves that an input asks for, or an error that tells
	// the player why it means nothing now. It does not change the state.
	Handle(State, Input) ([]Move, error)
	// Paint draws the state in the middle of a canvas of at least FieldSize.
	Paint(Canvas, State)
}

// AnimatedView is a View whose picture goes on changing for a moment. No input ever waits for that.
type AnimatedView interface {
	View
	// Animate is Paint, some time after the latest move or the end of the game. It
	// returns how long this picture lasts, or 0 if it is the one that Paint draws.
	Animate(c Canvas, s State, since time.Duration) (lasts time.Duration)
}

// FieldSize returns the smallest canvas that a View must cope with.
func FieldSize() Size { return Size{W: 40, H: 18} }
