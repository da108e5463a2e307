// Package rankings has the screens that say how people have done: the scores, today's dailies, the season,
// the player's month and profile, and the news.
package rankings

import (
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
)

// Services are what the screens of this package use. A session has one set of them.
type Services struct {
	*screen.Window
	Player   *player.Player
	Dialogs  *dialog.Opener
	Filter   *player.ClubFilter
	Modes    *player.Modes
	Sittings *player.Sittings

	Answers   *answers.Desk
	Calendar  *calendar.Calendar
	Catalogue *catalogue.Catalogue
	Clubs     *clubs.Registry
	News      *news.Board
	Scores    *scores.Reader
	Season    *season.Keeper

	Title   string // of the arcade
	Address words.Address
}

func (s *Services) today() date.Date { return s.Calendar.DateOf(s.Now) }
