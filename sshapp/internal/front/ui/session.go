package ui

import (
	"context"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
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
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// session is all that a screen may use. The terminal and the timers are the model's.
type session struct {
	*screen.Window
	catalogue *catalogue.Catalogue
	accounts  *accounts.Registry
	clubs     *clubs.Registry
	runs      *runs.Manager
	answers   *answers.Desk
	scores    *scores.Reader
	news      *news.Board
	season    *season.Keeper
	calendar  *calendar.Calendar
	coaches   *live.Coaches

	visitor *accounts.Visitor
	title   string
	address words.Address

	name     string
	settings persist.Settings
	played   *games.Mode // the latest in this session
	sittings map[*games.Mode]*sitting

	seats map[string]string // a guest's secret, by the code of the room that they last left
	doubt func()            // the device's

	newsRead uint64          // the number of the latest item that they have seen here
	patch    patch           // of the last frame, if it allows one
	ctx      context.Context // ends with the program
}

// changeSettings changes the player's settings, for this session and their next.
func (s *session) changeSettings(change func(*persist.Settings)) {
	s.visitor.ChangeSettings(change)
	s.readPlayer()
}

func (s *session) readPlayer() { s.name, s.settings = s.visitor.Name(), s.visitor.Settings() }

func (s *session) today() date.Date { return s.calendar.DateOf(s.Now) }

func (s *session) screenFor(mode *games.Mode) screen.Screen {
	if mode.Shared() {
		return newArenaScreen(s, mode)
	}
	return newPlayScreen(s, mode, nil)
}
