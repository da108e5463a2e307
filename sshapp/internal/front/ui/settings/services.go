// Package settings has the screens on which a player changes their name and their settings.
package settings

import (
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
)

// Services are what the screens of this package use. A session has one set of them.
type Services struct {
	*screen.Window
	Player  *player.Player
	Dialogs *dialog.Opener

	Catalogue *catalogue.Catalogue

	Address words.Address
}
