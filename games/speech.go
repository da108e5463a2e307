package games

import "errors"

// SpeakingView is the View of a game that can be played by text, such as with a screen reader.
// It speaks in short, plain sentences, and says nothing that Paint does not show.
type SpeakingView interface {
	View
	// Words lists what a player can type. Each Key is an example line that Hear understands.
	Words() []KeyHelp
	// Board describes the whole position, as one line of text for each row or similar part.
	Board(State) []string
	// Hear interprets a line that the player typed, given as words in lower case. It must not change the state. It returns ErrUnheard for
	// a line that the game does not know, and otherwise any error tells the player why the line does nothing now. If the state is an
	// Adviser, Hear must also understand "tip".
	Hear(s State, words []string) (Reply, error)
}

// MovesInALine is how many moves may share one typed line.
const MovesInALine = 8

// ChainingView is a SpeakingView with which several moves may share a line.
type ChainingView interface {
	SpeakingView
	// Split returns the words of each move in a line, for Hear. It returns nil unless the whole line is made of moves.
	Split(words []string) [][]string
}

// Reply is a SpeakingView's response to a line.
type Reply struct {
	Moves []Move // the moves to make; nil if the line was a question
	// Answer is called after the moves have been made. It says what has changed, the most useful fact first.
	Answer func() string
	// Brief is optional. It replaces Answer for a player who wants a word or two, and says only what that player could not have foreseen.
	// If it is nil or returns "", the arcade merely confirms the move.
	Brief func() string
}

// Say returns a Reply that makes no move and answers with the given text.
func Say(text string) Reply { return Reply{Answer: func() string { return text }} }

// ErrUnheard is the error that Hear returns for a line that the game does not understand.
var ErrUnheard = errors.New("that is none of this game's words")
