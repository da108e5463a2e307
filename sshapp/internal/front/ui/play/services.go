// Package play has the screens on which one game is shown: a mode's start, its runs and their results,
// lessons, the shared arena, replays, and watching another player.
package play

import (
	"context"

	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Services are what the screens of this package use. A session has one set of them.
type Services struct {
	*screen.Window
	Player   *player.Player
	Dialogs  *dialog.Opener
	Filter   *player.ClubFilter
	Modes    *player.Modes
	Sittings *player.Sittings

	Answers  *answers.Desk
	Calendar *calendar.Calendar
	Coaches  *live.Coaches
	News     *news.Board
	Runs     *runs.Manager
	Scores   *scores.Reader
	Season   *season.Keeper

	Address words.Address
	Context context.Context // ends with the session
}

func (s *Services) today() date.Date { return s.Calendar.DateOf(s.Now) }
