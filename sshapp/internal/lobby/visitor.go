package lobby

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/names"
)

// Arrival is what is known of someone at the door.
type Arrival struct {
	Fingerprint string // of a key whose possession was proven; empty for a guest
	Address     netip.Addr
	Admin       bool
	// Dismiss ends the session and says why. It must not block.
	Dismiss func(reason string)
}

// Visitor is one session's way into the lobby.
type Visitor struct {
	Arrival
	Lobby  *Lobby
	Client *live.Client

	account *account
	serial  int
	since   time.Time
	online  bool // guarded by the lobby's lock
}

// ErrBanned turns someone away.
var ErrBanned = errors.New("you are banned from this arcade")

// Arrive lets someone in, and stores nothing. Call Leave when they go.
func (l *Lobby) Arrive(a Arrival) (*Visitor, error) {
	var p persist.Player
	banned := false
	if a.Fingerprint != "" {
		err := l.store.View(func(tx *persist.Tx) error {
			p = l.identify(tx, a.Fingerprint)
			banned = tx.Banned(p) || tx.Banned(persist.Player{Keys: []string{a.Fingerprint}})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !a.Admin && (banned || l.addressBanned(a.Address)) {
		return nil, ErrBanned
	}
	l.arrivals++
	v := &Visitor{Arrival: a, Lobby: l, account: l.accounts[p.ID], serial: l.arrivals, since: l.Clock.Now()}
	switch {
	case v.account != nil:
	case a.Fingerprint == "" || p.Keys == nil && l.overQuota(a.Address):
		// No player's name has a space in it.
		v.account = newAccount(persist.Player{Name: fmt.Sprint("guest ", 1+l.arrivals%9999)}, "", a.Address)
	default:
		v.account = newAccount(p, a.Fingerprint, a.Address)
		l.accounts[p.ID] = v.account
	}
	v.account.visitors++
	v.Client = &live.Client{Signal: live.NewSignal(), Feed: &v.account.feed}
	l.visitors[v] = struct{}{}
	return v, nil
}

func (l *Lobby) addressBanned(address netip.Addr) bool {
	return slices.ContainsFunc(l.bannedRanges, func(banned netip.Prefix) bool { return banned.Contains(address) })
}

// Appear counts the visitor as online. Scanners get in as guests, so a guest
// should appear only after a key press.
func (v *Visitor) Appear() {
	l := v.Lobby
	l.mu.Lock()
	if !v.online {
		v.online = true
		if v.account.online++; v.account.online == 1 {
			l.online[v.account] = v.serial
		}
	}
	l.mu.Unlock()
	l.changed()
}

// Leave ends the visit. A player's unfinished runs stay.
func (v *Visitor) Leave() {
	l, a := v.Lobby, v.account
	v.FollowNews(false)
	l.mu.Lock()
	attempts := slices.Collect(maps.Values(a.attempts))
	l.mu.Unlock()
	for _, attempt := range attempts {
		v.PutDown(attempt)
	}

	l.mu.Lock()
	delete(l.visitors, v)
	a.visitors--
	l.forgetIfIdle(a)
	wasOnline, stored := v.online, a.stored || a.queued > 0
	if wasOnline {
		if a.online--; a.online == 0 {
			delete(l.online, a)
		}
	}
	l.mu.Unlock()
	if !wasOnline {
		return
	}
	a.feed.Watchers.Notify()
	l.changed()
	if seen := persist.RunID(l.lastRun.Load()); stored {
		l.queue(a, func(tx *persist.Tx, p persist.Player) error {
			p.Seen = seen
			return tx.PutPlayer(p)
		}, nil)
	}
}

// Guest reports whether nothing is kept for the visitor. A guest who has a
// fingerprint came from an address that has made too many players today.
func (v *Visitor) Guest() bool { return v.account.guest() }

// Name returns the visitor's name.
func (v *Visitor) Name() string {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	return v.account.name
}

// Rename changes the visitor's name, and waits until that is on disk.
func (v *Visitor) Rename(typed string) error {
	if v.Guest() {
		return ErrGuest
	}
	name, err := names.Clean(typed)
	if err != nil {
		return err
	}
	err = v.Lobby.writeFor(v.account, func(tx *persist.Tx, p persist.Player) error { return rename(tx, p, name) })
	if err == nil {
		v.Lobby.renamed(v.account.id, name)
	}
	return err
}

func (l *Lobby) renamed(id persist.PlayerID, name string) {
	l.mu.Lock()
	if a := l.accounts[id]; a != nil {
		a.name = name
	}
	l.mu.Unlock()
	l.changed()
}

// Settings returns the visitor's settings.
func (v *Visitor) Settings() persist.Settings {
	v.Lobby.mu.Lock()
	defer v.Lobby.mu.Unlock()
	return v.account.settings
}

// SetSettings takes effect at once, and is saved in the background.
func (v *Visitor) SetSettings(s persist.Settings) {
	l, a := v.Lobby, v.account
	l.mu.Lock()
	queued := a.unsaved
	a.settings, a.unsaved = s, true
	l.mu.Unlock()
	a.feed.Watchers.Notify()
	if queued || a.guest() {
		return
	}
	l.queue(a, func(tx *persist.Tx, p persist.Player) error {
		l.mu.Lock()
		p.Settings, a.unsaved = a.settings, false
		l.mu.Unlock()
		return tx.PutPlayer(p)
	}, nil)
}

// dismiss ends the sessions that match, and returns how many there were.
func (l *Lobby) dismiss(reason string, matches func(*Visitor) bool) (sessions int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for v := range l.visitors {
		if matches(v) {
			v.Dismiss(reason)
			sessions++
		}
	}
	return sessions
}
