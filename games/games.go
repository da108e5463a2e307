// Package games is the contract between a game and the arcade around it.
//
// A game is passive. It deals a position, applies moves to the position and paints the result. The arcade times, records, replays and
// ranks every game in the same way.
//
// To write a game, fill in a [Game] with at least one [Mode], and implement [State] for the rules and [View] for the screen. The other
// interfaces are optional: the arcade uses each one that it finds on a state, a view, a coach or a world. Package gametest checks that
// a game keeps the contract.
//
// A deal is a starting position, and a run is one attempt at a deal. A [Record] holds a run's deal and every move, and a [Play]
// replays a record to find its [Result].
package games

import (
	"slices"
	"time"
)

// Game describes one game and lists its modes.
type Game struct {
	ID    string // the name that a player types to play the Default mode
	Title string
	Blurb string // one line of at most 36 columns
	Rules string // paragraphs for the help screen
	Keys  []KeyHelp
	// Actions are the game's own letter keys. Every view also gets the arrows, Enter, Space and the digits.
	Actions []Action
	// Options are the game's own settings. A view finds those that are on in Input.Options and Canvas.Options.
	Options []Option

	// Version is stored in every record. Start at 1 and never change it, because released rules must replay every stored record as
	// before. To change how a game plays, add a mode with a new ID. Records of another Version keep their results, but can no longer be
	// replayed, resumed or checked.
	Version uint8

	Modes   []*Mode
	Default string // the ID of one of Modes

	ScoreUnit string // what the score counts, in the plural, if not "points"
	MoveUnit  string // what the game's moves are called, in the plural, if not "moves"
	// Figures are the game's own statistics. They are shown beside the time, the moves and the score.
	Figures []Figure
	// Secret is set if a deal hides something that the player must uncover, as a minefield does. The arcade then hides the board of a
	// ghost (an earlier run that the player races against), keeps a racer's board from anyone who could use it, and withholds the records
	// of a race until the round is over.
	Secret       bool
	Mouse        bool // whether the view wants clicks
	RightButton  bool // whether the view wants clicks of the right button too
	MiddleButton bool // whether the view wants clicks of the middle button too
	// Hover is set if the view also wants the pointer's motion: while a button is held, or always if an Option turns that on.
	Hover bool
	// EraseKeys is set if the view wants the Backspace and Delete keys.
	EraseKeys bool
	// QuickAgain is set if Enter and Space never make a move. Those keys can then start a new run as soon as a run ends, since the player
	// cannot have meant them for the old run.
	QuickAgain bool
	// SlidesInLine is set if one motion of the hand can make the same move several times, as a click that slides a line of tiles does.
	// Equal moves in a row then count as one when the arcade judges whether a run was too fast for a person.
	SlidesInLine bool

	// Targets is set if the game's moves have targets: see [Move.At]. The State of any other game never gets a Move above 239.
	Targets bool
	// Notes lists the kinds of move that are only notes, such as pencil marks. A note is recorded, replayed and resumed like any move,
	// but counts towards no total of moves, no pace and no split. So a note must not change the outcome, score, progress or stage.
	Notes []Move

	// Streaks is set if the arcade should count each player's wins, losses and winning streaks.
	Streaks bool

	// Opening is optional. It returns a move that the arcade makes for the player when it deals the position, such as opening a safe
	// cell. The move is recorded as an ordinary first event, at moment 0. It must not be a note or end the game.
	Opening func(position []byte) Move
	// NewView returns a fresh View. Each screen has its own View for each run that it shows.
	NewView func() View
	// Preview paints a picture for the lobby on PreviewSize cells.
	Preview func(Canvas)
	// Icon is optional. It paints a picture on IconSize cells, for the head of the game's column in a grid.
	Icon func(Canvas)
	// Miniature is optional. It paints a rival's state on about 24×10 cells.
	Miniature func(Canvas, State)

	// NewCoach is optional. It must return quickly, and leave any slow work until the coach is first asked. The coach may keep files in
	// cacheDir, unless cacheDir is empty. The states of a game with a coach must implement [Puzzle].
	NewCoach func(cacheDir string) Coach
	// Solver is optional. It answers "arcade solve" for a game that has no coach.
	Solver Solver
	Lesson *Lesson // optional
}

// PreviewSize returns the size of the canvas that Game.Preview gets.
func PreviewSize() Size { return Size{W: 24, H: 9} }

// IconSize returns the size of the canvas that Game.Icon gets.
func IconSize() Size { return Size{W: 8, H: 2} }

// KeyHelp explains a key. The first of Game.Keys is also shown during play.
type KeyHelp struct{ Key, Does string }

// Mode is one way to play a game, such as a size of board or a speed. Each mode has its own tables of best results.
type Mode struct {
	Game  *Game
	ID    string
	Label string // tells the mode from its siblings: "4×4", "fast"
	Blurb string // optional; replaces the game's Blurb
	Rules string // optional; replaces the game's Rules

	Tables []Metric      // what each table is sorted by; the first table is the default
	Step   time.Duration // the time between the steps of a Stepper; zero in a mode without a timer
	Daily  bool          // whether everyone gets the same deal each day
	// Standard is optional. It is the result that earns 50 points in this daily; better results earn more, and worse results fewer. It
	// must never change once released. Without a Standard, every ranked result earns 50 points.
	Standard Standard

	// RaceLimit is how long a round of a race may take, if five minutes are too few.
	RaceLimit time.Duration

	// Milestones are achievements within a run. The arcade counts how often each player reaches them.
	Milestones []Milestone

	// Width is the number of columns that the view needs to show the whole game, if that is more than 50.
	Width int
	// Preview is optional. It replaces the game's Preview, and gets a canvas of PreviewSize or larger.
	Preview func(Canvas)
	// Cover is optional. It paints the start screen in place of the preview, on a canvas of at least FieldSize. It must give nothing of
	// the deal away.
	Cover func(Canvas)
	// Deal draws a random starting position, encoded as bytes that Load accepts.
	Deal func(*Rand) []byte
	// Load returns the State of a position. Anything random that happens later in the run must come from the seed. If the bytes are not a
	// valid position, Load must return an error and not panic.
	Load func(position []byte, seed Seed) (State, error)

	// NewWorld is set, in place of Deal, Load and Tables, in a mode where players share a field and nothing is stored. Such a mode also
	// needs a Step.
	NewWorld func(Seed) World
	// Round is how long a World lasts before the arcade shows the winners and starts a new World. Zero means that it never ends.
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

// The metrics. ByAverage and ByAverage12 rank by the average time of five or twelve runs in a row.
const (
	ByTime    Metric = "time"
	ByMoves   Metric = "moves"
	ByAverage Metric = "ao5"
	ByScore   Metric = "score"
	// A mode with a table ByAverage12 must also have a table ByAverage.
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

// Stepper is the State of a mode that moves on a timer. The arcade calls Step once for each Mode.Step of time played.
type Stepper interface {
	State
	Step()
}

// Staged is the State of a game whose runs fall into stages. The arcade times each stage, and shows those times as the run's splits.
type Staged interface {
	State
	// Stage returns the number and the name of the stage that the player is working on. The name has at most 14 columns. A stage ends the
	// first time that Stage returns a higher number.
	Stage() (n int, name string)
}

// Spanning is a Staged game in which one move can end several stages.
type Spanning interface {
	Staged
	// Stages returns one name, of at most 14 columns, for all the stages from first to last.
	Stages(first, last int) string
}

// Measured is the State of a game whose players judge a loss by how much of the work was done.
type Measured interface {
	State
	// Work returns how much of the work was done, how much there was in all, and what it is counted in. The arcade calls Work once the
	// game is lost.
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
	// Par is the fewest moves that solve the deal, to be shown to the player. Zero shows nothing.
	Par int
	// Counts are numbers of the game's own, for its Figures. They are stored with the result.
	Counts [2]int
}

// View shows a State on one screen and turns that screen's input into moves.
// A cursor or a piece in the hand lives here, apart from the rules.
type View interface {
	// Handle returns the moves that an input asks for, or an error that tells the player why the input does nothing now. It must not
	// change the state: the arcade applies the moves.
	Handle(State, Input) ([]Move, error)
	// Paint draws the state in the middle of a canvas of at least FieldSize.
	Paint(Canvas, State)
}

// AnimatedView is a View that shows a short animation after a move or at the end of the game. Input never waits for an animation.
type AnimatedView interface {
	View
	// Animate draws the frame that is due when since has passed from the latest move or the end of the game. It returns how long that
	// frame lasts. When the animation is over, Animate draws what Paint draws and returns 0.
	Animate(c Canvas, s State, since time.Duration) (lasts time.Duration)
}

// FieldSize returns the smallest canvas that a View must cope with.
func FieldSize() Size { return Size{W: 40, H: 18} }
