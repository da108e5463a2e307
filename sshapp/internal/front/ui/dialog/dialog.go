// Package dialog has the small screens that any family of screens may open: a list, a confirmation, a menu of keys,
// a prompt, a text to copy, and the help.
package dialog

import (
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
)

// Opener opens dialogs in one session.
type Opener struct {
	*screen.Window
	player *player.Player
}

// NewOpener returns the opener for a session.
func NewOpener(window *screen.Window, player *player.Player) *Opener { return &Opener{window, player} }
