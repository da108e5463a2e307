package games

import "errors"

// SpeakingView is the View of a game that can be played by text, such as with a screen reader.
// It speaks in short, plain sentences, and says nothing that Paint does not show.
type SpeakingView interface {
	View
	// Words lists what a player can type, each as an example that Hear knows.
	Words() []KeyHelp
	// Board says the whole position, with a line for each row or the like.
	Board(State) []string
	// Hear reads a line's words, in lower case, and does not change the state. Its error is ErrUnheard, or
	// tells the player why the line means nothing now. If the state is an Adviser, it also knows "tip".
	Hear(s State, words []string) (Reply, error)
}

// Reply is what a line comes to.
type Reply struct {
	Moves []Move // none for a question
	// Answer is called once they are made. It says what has changed, the most useful first.
	Answer func() string
}

// Say returns the reply to a question.
func Say(text string) Reply { return Reply{Answer: func() string { return text }} }

// ErrUnheard is for a line that is none of a game's Words.
var ErrUnheard = errors.New("that is none of this game's words")
