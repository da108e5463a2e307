package games

// Direction is one of the four arrows.
type Direction uint8

// The directions, clockwise.
const (
	Up Direction = iota
	Right
	Down
	Left
)

// Opposite returns the direction half a turn away.
func (d Direction) Opposite() Direction { return (d + 2) % 4 }

// Delta returns how x and y change with one step in the direction. y grows downwards.
func (d Direction) Delta() (dx, dy int) {
	return [4]int{0, 1, 0, -1}[d%4], [4]int{-1, 0, 1, 0}[d%4]
}

// InputKind says which fields of an Input hold something.
type InputKind uint8

// The kinds of input, each with the fields of Input that it sets.
const (
	Arrow       InputKind = iota + 1 // Direction and Far
	Choose                           // Enter or Space
	Digit                            // Digit
	Click                            // X and Y
	Hover                            // X and Y; only for a game that sets Hover
	RightClick                       // X and Y; only for a game that sets RightButton
	Act                              // Action
	MiddleClick                      // X and Y; only for a game that sets MiddleButton
	Backspace                        // only for a game that sets EraseKeys
	Delete                           // only for a game that sets EraseKeys
)

// Input is a key or an action of the mouse, in a form that does not depend on the keyboard layout or the terminal.
type Input struct {
	Kind      InputKind
	Direction Direction
	Far       bool // Shift or Ctrl was held with the arrow
	Action    int  // an index of the game's Actions
	Digit     int
	X, Y      int       // a cell of the canvas that the view last painted
	Options   OptionSet // the options that the player has turned on; set for every kind of input
}

// Action is a letter key that a game uses for a purpose of its own. The help and the footer list it. If a player steers with that
// letter, the arcade gives the action another letter for that player.
type Action struct {
	Key  rune   // one of ActionKeys
	Name string // a word for the footer
	Does string // a phrase for the help
}

// ActionKeys are the letters that the arcade leaves to a game.
const ActionKeys = "bcefginouvy"
