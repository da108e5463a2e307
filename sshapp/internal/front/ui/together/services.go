// Package together has the screens for playing with other people: who is online, clubs, a race's room and its wall.
package together

import (
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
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
	Filter  *player.ClubFilter
	Modes   *player.Modes

	Answers   *answers.Desk
	Calendar  *calendar.Calendar
	Catalogue *catalogue.Catalogue
	Clubs     *clubs.Registry
	News      *news.Board
	Runs      *runs.Manager

	Title      string // of the arcade
	Address    words.Address
	CheckAlive func() // checks that the terminal still answers, and hangs up if it does not; may be nil

	// seats has the secret with which a guest can take their seat again, by the code of the room that they last left.
	seats map[string]string
}
