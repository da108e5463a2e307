package ui

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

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
			Calendar: b.Calendar, Coaches: b.Coaches, Runs: b.Runs, Scores: b.Scores, Season: b.Season,
			Address: o.Address, Context: ctx,
		},
		rankings: &rankings.Services{
			Window: w, Player: p, Dialogs: dialogs, Filter: filter, Modes: modes, Sittings: sittings,
			Answers: b.Answers, Calendar: b.Calendar, Catalogue: b.Catalogue, News: b.News, Scores: b.Scores, Season: b.Season,
			Title: o.Title, Address: o.Address,
		},
		together: &together.Services{
			Window: w, Player: p, Dialogs: dialogs, Filter: filter, Modes: modes,
			Calendar: b.Calendar, Catalogue: b.Catalogue, Clubs: b.Clubs, News: b.News, Runs: b.Runs,
			Title: o.Title, Address: o.Address, Doubt: o.Device.Doubt,
		},
		settings: &settings.Services{
			Window: w, Player: p, Dialogs: dialogs,
			Accounts: b.Accounts, Catalogue: b.Catalogue,
			Address: o.Address,
		},
		lobby: &lobby.Services{
			Window: w, Player: p, Filter: filter, Modes: modes, Sittings: sittings,
			Answers: b.Answers, Calendar: b.Calendar, Catalogue: b.Catalogue, News: b.News, Runs: b.Runs, Scores: b.Scores, Season: b.Season,
			Title: o.Title, Address: o.Address,
		},
	}
}

// obey acts on a message from a screen.
func (m *model) obey(msg tea.Msg) {
	switch msg := msg.(type) {
	case screen.Quit:
		m.leave("")
	case screen.Copy:
		m.clipboard = string(msg)
	case screen.Work:
		m.background(msg)

	// These open a screen unless something fails, in which case the player gets a note.
	case screen.OpenNewsItem:
		rankings.OpenNewsItem(m.rankings, msg.Item)
	case screen.ShareDay:
		rankings.ShareDay(m.rankings, msg.Day, msg.Club)
	case screen.JoinRace:
		together.JoinRace(m.together, msg.Code)
	case screen.AskName:
		settings.AskName(m.settings)

	default:
		m.window.Push(m.screenFor(msg))
	}
}

// screenFor builds the screen that a message asks for.
func (m *model) screenFor(msg tea.Msg) screen.Screen {
	switch msg := msg.(type) {
	case screen.OpenMode:
		return play.NewMode(m.play, msg.Mode)
	case screen.OpenDaily:
		return play.NewDaily(m.play, msg.Mode)
	case screen.ResumeRun:
		return play.NewResumed(m.play, msg.Attempt)
	case screen.RaceGhost:
		return play.NewGhostRace(m.play, msg.Rival)
	case screen.OpenLesson:
		return play.NewLesson(m.play, msg.Lesson)
	case screen.OpenReplay:
		return play.NewReplay(m.play, msg.Replay)
	case screen.WatchPlayer:
		return play.NewWatch(m.play, msg.Watch)
	case screen.OpenToday:
		return rankings.NewToday(m.rankings)
	case screen.OpenSeason:
		return rankings.NewSeason(m.rankings)
	case screen.OpenScores:
		return rankings.NewScores(m.rankings, msg.Mode, msg.Yesterday)
	case screen.OpenProfile:
		return rankings.NewProfile(m.rankings, msg.Mode)
	case screen.OpenNews:
		return rankings.NewNews(m.rankings, msg.Unseen)
	case screen.OpenTogether:
		return together.NewTogether(m.together, msg.Mode)
	case screen.OpenSettings:
		return settings.New(m.settings)
	default:
		panic(fmt.Sprintf("a screen sent a %T, which the model does not know", msg))
	}
}

// firstScreens returns the lobby, followed by the destination's screen if there is a destination.
func (m *model) firstScreens(d Destination) []screen.Screen {
	screens := []screen.Screen{lobby.New(m.lobby, d.Mode)}
	switch {
	case d.Mode != nil:
		return append(screens, play.NewMode(m.play, d.Mode))
	case d.Replay != nil:
		return append(screens, play.NewReplay(m.play, d.Replay))
	case d.Watch != nil:
		return append(screens, play.NewWatch(m.play, d.Watch))
	case d.Challenge != nil:
		return append(screens, play.NewGhostRace(m.play, d.Challenge))
	case d.Racer != nil:
		return append(screens, together.NewRace(m.together, d.Racer))
	case d.Wall != nil:
		return append(screens, together.NewWall(m.together, d.Wall))
	default:
		return screens
	}
}
