package runs

import (
	"errors"
	"fmt"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/live/arena"
)

// Watch follows one player from run to run.
type Watch struct {
	Name       string
	calendar   *calendar.Calendar
	arena      *arena.Fields
	watcher    *accounts.Visitor
	player     *accounts.Account
	counted    bool      // the watcher is among those whom the player is told of
	allowedRun *live.Run // the latest run that passed the spoiler check, which need not be repeated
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
	w := &Watch{Name: player.Name(), calendar: m.o.Calendar, arena: m.arena, watcher: v, player: player}
	if err := w.allowed(); err != nil {
		return nil, err
	}
	w.setCounted(true)
	return w, nil
}

// setCounted adds the watcher to those whom the player is told of, or takes them out.
func (w *Watch) setCounted(counted bool) {
	switch {
	case counted == w.counted:
		return
	case counted:
		w.player.Feed.Watchers.Add(&w.watcher.Client.Signal)
	default:
		w.player.Feed.Watchers.Remove(&w.watcher.Client.Signal)
	}
	w.counted = counted
	w.player.Feed.NotifyPlayer()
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

// Sight is what a watcher sees.
type Sight struct {
	live.Activity
	Seat *arena.Seat // set in the arena
}

// Sight returns what the player has on screen, or an error that says why the watcher cannot see it. It also keeps the player's count
// of watchers right: a watcher stays counted while the player is offline, but not while the player has watching turned off.
func (w *Watch) Sight() (Sight, error) {
	if err := w.allowed(); err != nil {
		if w.player.Settings().Unwatched {
			w.setCounted(false)
		}
		return Sight{}, err
	}
	w.setCounted(true)
	sight := Sight{Activity: w.player.Feed.Current()}
	if sight.Run == nil {
		sight.Seat = w.arena.SeatOf(sight.Client)
	}
	if sight.Mode == nil || sight.Run == nil && sight.Seat == nil {
		return Sight{}, fmt.Errorf("%s is between games", w.Name)
	}
	if sight.Race && sight.Mode.Game.Secret {
		return Sight{}, fmt.Errorf("%s is in a race, and their board would give the deal away", w.Name)
	}
	if sight.Run != w.allowedRun {
		if err := w.calendar.MaySee(w.watcher.ID(), sight.Mode, sight.Day); err != nil {
			return Sight{}, err
		}
		w.allowedRun = sight.Run
	}
	return sight, nil
}

// Stop ends the watch.
func (w *Watch) Stop() { w.setCounted(false) }
