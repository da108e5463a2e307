package screen

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// Window is what the model shares with every screen of a session. It holds nothing of the back end.
type Window struct {
	Stack

	// The model keeps these up to date, and screens only read them.
	Clock  clock.Clock
	Now    time.Time // when the model received the message that it is handling
	Layout widget.Layout
	Keys   widget.Keymap

	// Note is shown above the footer until the next key press.
	Note widget.Text
	// SkipFrame tells the model not to draw after the present message. A screen sets it after
	// input that changes nothing on show, such as a turn that takes effect at a game's next step.
	SkipFrame bool
	// IdleEnters counts the presses of Enter in a row that made no move in a game. The model resets it on other input.
	IdleEnters int

	outbox []tea.Msg
}

// Send queues one of this package's messages for the model. The model acts on the message
// once the screen's method has returned, and before it handles any further input.
func (w *Window) Send(msg tea.Msg) { w.outbox = append(w.outbox, msg) }

// TakeMessages returns the queued messages, oldest first, and empties the queue. It is for the model.
func (w *Window) TakeMessages() []tea.Msg {
	messages := w.outbox
	w.outbox = nil
	return messages
}

// Complain shows an error as the note, and reports whether there was an error.
func (w *Window) Complain(err error) bool {
	if err != nil {
		w.Note = widget.Warning(words.Sentence(words.ForPlayer(err).Error()))
	}
	return err != nil
}
