package lobby

import (
	"errors"
	"fmt"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/names"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// Watch follows one player from run to run.
type Watch struct {
	Name    string
	watcher *Visitor
	player  *account
	cleared *live.Run // a daily that the watcher is known to be allowed
}

// Watch starts to follow a player who is online. Call Stop afterwards.
func (v *Visitor) Watch(name string) (*Watch, error) {
	l, w := v.Lobby, &Watch{watcher: v}
	folded := names.Fold(name)
	l.mu.Lock()
	for a := range l.online {
		// Folding every name would hold the lock for long in a crowd.
		if strings.EqualFold(a.name, name) || strings.EqualFold(a.name, folded) {
			w.player, w.Name = a, a.name
		}
	}
	l.mu.Unlock()
	if w.player == nil {
		return nil, fmt.Errorf("nobody named %s is online", words.Quote(name))
	}
	if w.player == v.account {
		return nil, errors.New("that is you")
	}
	if err := w.welcome(); err != nil {
		return nil, err
	}
	w.player.feed.Watchers.Add(v.Client.Signal)
	w.player.feed.NotifyPlayer()
	return w, nil
}

func (w *Watch) welcome() error {
	l := w.watcher.Lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case w.player.online == 0:
		return fmt.Errorf("%s has left", w.Name)
	case w.player.settings.Unwatched:
		return fmt.Errorf("%s has turned watching off", w.Name)
	default:
		return nil
	}
}

// Show returns what the player has on screen, or why the watcher cannot see it.
func (w *Watch) Show() (live.Activity, error) {
	if err := w.welcome(); err != nil {
		w.Stop()
		return live.Activity{}, err
	}
	show := w.player.feed.Current()
	if show.Mode == nil {
		return show, fmt.Errorf("%s is between games", w.Name)
	}
	if show.Mode.Daily && show.Run != w.cleared {
		err := w.watcher.Lobby.store.View(func(tx *persist.Tx) error { return w.watcher.maySee(tx, show.Mode, show.Day) })
		if err != nil {
			return live.Activity{}, err
		}
		w.cleared = show.Run
	}
	return show, nil
}

// Stop ends the watch.
func (w *Watch) Stop() {
	w.player.feed.Watchers.Remove(w.watcher.Client.Signal)
	w.player.feed.NotifyPlayer()
}

// OpenRace makes the visitor the host of a new race.
func (v *Visitor) OpenRace(mode *games.Mode) (*live.Racer, error) {
	if mode.Daily || mode.Shared() {
		return nil, fmt.Errorf("%s cannot be raced; try %s", mode.ID, mode.Game.Default)
	}
	if err := v.mayDeal(); err != nil {
		return nil, err
	}
	return v.Lobby.races.Open(mode, v.entrant()), nil
}

// JoinRace enters the visitor in a race, or brings them back to it.
func (v *Visitor) JoinRace(code string) (*live.Racer, error) {
	return v.Lobby.races.Join(code, v.entrant())
}

func (v *Visitor) entrant() live.Entrant {
	token := fmt.Sprint(v.account.id)
	if v.Guest() {
		token = v.Address.String()
	}
	return live.Entrant{
		Token: token, Guest: v.Guest(), Name: v.Name(), Client: v.Client, Release: func() {},
		Deal: func(mode *games.Mode, record games.Record) (*live.Run, error) {
			a := &Attempt{account: v.account, kind: race}
			err := v.Lobby.begin(a, mode, record)
			return a.Run, err
		},
	}
}

// EnterRoom seats the visitor in a world of a shared mode.
func (v *Visitor) EnterRoom(mode *games.Mode) *live.Seat {
	return v.Lobby.rooms.Enter(mode, v.Lobby.newSeed(), v.Name(), v.Client)
}
