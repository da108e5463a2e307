package ui

import (
	"context"

	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/lobby"
	"github.com/arcade/arcade/sshapp/internal/front/ui/play"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/rankings"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/settings"
	"github.com/arcade/arcade/sshapp/internal/front/ui/together"
)

// families holds the services of each package of screens.
type families struct {
	play     *play.Services
	rankings *rankings.Services
	together *together.Services
	settings *settings.Services
	lobby    *lobby.Services
}

// newFamilies gives each package of screens the parts of the session and of the back end that the package needs.
func newFamilies(ctx context.Context, o Options, w *screen.Window, p *player.Player, dialogs *dialog.Opener) families {
	b := o.Backend
	filter, modes, sittings := player.NewClubFilter(w, p, b.Clubs), player.NewModes(p, b.Catalogue), player.NewSittings(w, p, b.Scores)
	return families{
		play: &play.Services{
			Window: w, Player: p, Dialogs: dialogs, Filter: filter, Modes: modes, Sittings: sittings,
			Answers: b.Answers, Calendar: b.Calendar, Coaches: b.Coaches, News: b.News, Runs: b.Runs, Scores: b.Scores, Season: b.Season,
			Address: o.Address, Context: ctx,
		},
		rankings: &rankings.Services{
			Window: w, Player: p, Dialogs: dialogs, Filter: filter, Modes: modes, Sittings: sittings,
			Answers: b.Answers, Calendar: b.Calendar, Catalogue: b.Catalogue, Clubs: b.Clubs, News: b.News, Scores: b.Scores, Season: b.Season,
			Title: o.Title, Address: o.Address,
		},
		together: &together.Services{
			Window: w, Player: p, Dialogs: dialogs, Filter: filter, Modes: modes,
			Answers: b.Answers, Calendar: b.Calendar, Catalogue: b.Catalogue, Clubs: b.Clubs, News: b.News, Runs: b.Runs,
			Title: o.Title, Address: o.Address, CheckAlive: o.Device.CheckAlive,
		},
		settings: &settings.Services{
			Window: w, Player: p, Dialogs: dialogs,
			Catalogue: b.Catalogue, Address: o.Address,
		},
		lobby: &lobby.Services{
			Window: w, Player: p, Filter: filter, Modes: modes, Sittings: sittings,
			Answers: b.Answers, Calendar: b.Calendar, Catalogue: b.Catalogue, News: b.News, Runs: b.Runs, Scores: b.Scores, Season: b.Season,
			Title: o.Title, Address: o.Address,
		},
	}
}
