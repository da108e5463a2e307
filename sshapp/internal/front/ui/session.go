package ui

import (
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
)

// session is all that a screen may use. The terminal and the timers are the model's.
type session struct {
	*screen.Window
	Player   *player.Player
	Dialogs  *dialog.Opener
	Filter   *player.ClubFilter
	Modes    *player.Modes
	Sittings *player.Sittings

	Catalogue *catalogue.Catalogue
	Accounts  *accounts.Registry
	Clubs     *clubs.Registry
	Runs      *runs.Manager
	Answers   *answers.Desk
	Scores    *scores.Reader
	News      *news.Board
	Season    *season.Keeper
	Calendar  *calendar.Calendar

	Title   string
	Address words.Address
}

func (s *session) today() date.Date { return s.Calendar.DateOf(s.Now) }
