package runs

import (
	"errors"
	"fmt"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Watch follows one player from run to run.
type Watch struct {
	Name    string
	scores  *scores.Reader
	watcher *accounts.Visitor
	player  *accounts.Account
	cleared *live.Run // a daily that the watcher is known to be allowed
}

// Watch starts to follow a player who is online. Call Stop afterwards.
func (m *Manager) Watch(v *accounts.Visitor, name string) (*Watch, error) {
	player := m.o.Accounts.FindOnline(name)
	if player == nil {
		return nil, fmt.Errorf("nobody named %s is online", words.Quote(name))
	}
	if player == v.Account {
		return nil, errors.New("that is you")
	}
	w := &Watch{Name: player.Name(), scores: m.o.Scores, watcher: v, player: player}
	if err := w.allowed(); err != nil {
		return nil, err
	}
	player.Feed.Watchers.Add(v.Client.Signal)
	player.Feed.NotifyPlayer()
	return w, nil
}

func (w *Watch) allowed() error {
	switch {
	case !w.player.Online():
		return fmt.Errorf("%s has left", w.Name)
	case w.player.Settings().Unwatched:
		return fmt.Errorf("%s has turned watching off", w.Name)
	default:
		return nil
	}
}

// Activity returns what the player has on screen, or why the watcher cannot see it.
func (w *Watch) Activity() (live.Activity, error) {
	if err := w.allowed(); err != nil {
		w.Stop()
		return live.Activity{}, err
	}
	activity := w.player.Feed.Current()
	if activity.Mode == nil {
		return activity, fmt.Errorf("%s is between games", w.Name)
	}
	if activity.Race && activity.Mode.Game.Secret {
		return live.Activity{}, fmt.Errorf("%s is in a race, and their board would give the deal away", w.Name)
	}
	if activity.Run != w.cleared {
		if err := w.scores.MaySee(w.watcher.ID(), activity.Mode, activity.Day); err != nil {
			return live.Activity{}, err
		}
		w.cleared = activity.Run
	}
	return activity, nil
}

// Stop ends the watch.
func (w *Watch) Stop() {
	w.player.Feed.Watchers.Remove(w.watcher.Client.Signal)
	w.player.Feed.NotifyPlayer()
}
