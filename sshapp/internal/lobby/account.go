package lobby

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/names"
	"github.com/arcade/arcade/sshapp/internal/writequeue"
)

// account is a player for as long as they are here or have a run to come back
// to. A guest's lasts for one session, and has no id.
type account struct {
	id      persist.PlayerID
	key     string     // what they are enrolled with, if they are not stored yet
	address netip.Addr // whose quota that counts against
	feed    live.Feed
	deals   *rate.Limiter
	dealing sync.Mutex
	deleted atomic.Bool

	// Guarded by the lobby's lock.
	name     string
	settings persist.Settings
	stored   bool
	unsaved  bool // a write of the settings is queued
	queued   int  // writes, until which the store is behind the account
	visitors int
	online   int
	attempts map[slot]*Attempt
}

func newAccount(p persist.Player, key string, address netip.Addr) *account {
	return &account{
		id: p.ID, key: key, address: address, name: p.Name, settings: p.Settings, stored: p.Keys != nil,
		deals: rate.NewLimiter(1, 60), attempts: map[slot]*Attempt{},
	}
}

func (a *account) guest() bool { return a.id == 0 }

// forgetIfIdle needs the lobby's lock.
func (l *Lobby) forgetIfIdle(a *account) {
	if a.visitors == 0 && a.queued == 0 && len(a.attempts) == 0 && l.accounts[a.id] == a {
		delete(l.accounts, a.id)
	}
}

// identify returns a key's player, or the one that it would become, without keys.
func (l *Lobby) identify(tx *persist.Tx, fingerprint string) persist.Player {
	if p, found := tx.PlayerByKey(fingerprint); found {
		return p
	}
	// The id is taken when the key once founded a player and was unlinked since.
	for mac := l.store.Sign("player " + fingerprint); ; mac = l.store.Sign(string(mac[:])) {
		id := persist.PlayerID(binary.BigEndian.Uint64(mac[:]) | 1)
		if _, taken := tx.Player(id); !taken {
			return persist.Player{ID: id, Name: l.suggestName(tx, fingerprint)}
		}
	}
}

var errDeleted = errors.New("this player has been deleted")

// enrol returns the account's stored player, and stores them first if need be.
func (l *Lobby) enrol(tx *persist.Tx, a *account) (persist.Player, error) {
	if a.deleted.Load() {
		return persist.Player{}, errDeleted
	}
	if p, found := tx.Player(a.id); found {
		return p, nil
	}
	if p, linked := tx.PlayerByKey(a.key); linked {
		return p, nil
	}
	name := l.suggestName(tx, a.key)
	p := persist.Player{ID: a.id, Name: name, Claims: names.Claims(name), Keys: []string{a.key}, Joined: l.Clock.Now().UTC().Truncate(time.Second)}
	return p, tx.PutPlayer(p)
}

// enrolled notes that a transaction which called enrol has been committed.
func (l *Lobby) enrolled(a *account, name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !a.stored {
		a.stored, a.name = true, name
		l.quotasOf(a.address).newPlayers++
	}
}

// queue has the write queue make a change for an account's player: soon if done
// wants to hear of it, and else within a second.
func (l *Lobby) queue(a *account, change func(*persist.Tx, persist.Player) error, done func(error)) {
	l.countQueued(a, +1)
	var p persist.Player
	l.writes.Add(writequeue.Job{
		Urgent: done != nil,
		Apply: func(tx *persist.Tx) (err error) {
			if p, err = l.enrol(tx, a); errors.Is(err, errDeleted) {
				return nil
			} else if err != nil {
				return err
			}
			return change(tx, p)
		},
		Done: func(err error) {
			if err == nil {
				l.enrolled(a, p.Name)
				l.countQueued(a, -1)
			}
			if done != nil {
				done(err)
			}
		},
	})
}

func (l *Lobby) countQueued(a *account, change int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a.queued += change
	l.forgetIfIdle(a)
}

// ErrGuest refuses what takes a key.
var ErrGuest = errors.New("nothing is kept for a guest; make a key with ssh-keygen and connect again")

// writeFor makes a change for an account's player, and waits for it.
func (l *Lobby) writeFor(a *account, change func(*persist.Tx, persist.Player) error) error {
	if a.guest() {
		return ErrGuest
	}
	var p persist.Player
	err := l.write(func(tx *persist.Tx) (err error) {
		if p, err = l.enrol(tx, a); err != nil {
			return err
		}
		return change(tx, p)
	})
	if err == nil {
		l.enrolled(a, p.Name)
	}
	return err
}

// Neighbourhood returns the addresses that count as one: an IPv4 address or an IPv6 /64.
func Neighbourhood(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	prefix, _ := address.Prefix(min(64, address.BitLen())) // the length fits
	return prefix
}

// quotas counts what each neighbourhood has used today.
type quotas struct {
	day  time.Time
	used map[netip.Prefix]*quota
}

type quota struct {
	newPlayers int
	guesses    *rate.Limiter
}

// quotasOf needs the lobby's lock.
func (l *Lobby) quotasOf(address netip.Addr) *quota {
	if today := l.Today(); today.After(l.quotas.day) {
		l.quotas = quotas{day: today, used: map[netip.Prefix]*quota{}}
	}
	from := Neighbourhood(address)
	if l.quotas.used[from] == nil {
		l.quotas.used[from] = new(quota)
	}
	return l.quotas.used[from]
}

// overQuota needs the lobby's lock.
func (l *Lobby) overQuota(address netip.Addr) bool {
	used := l.quotas.used[Neighbourhood(address)]
	return l.Rules.NewPlayersPerDay > 0 && used != nil && !l.Today().After(l.quotas.day) && used.newPlayers >= l.Rules.NewPlayersPerDay
}

func rename(tx *persist.Tx, p persist.Player, name string) error {
	p.Name, p.Claims = name, names.Claims(name)
	err := tx.PutPlayer(p)
	if errors.Is(err, persist.ErrNameTaken) {
		return fmt.Errorf("%w; try another", err)
	}
	return err
}

// suggestName returns the first free name of a sequence that only this server
// can tie to the key.
func (l *Lobby) suggestName(tx *persist.Tx, fingerprint string) string {
	for try := 0; ; try++ {
		name := names.Generate(l.store.Sign(fmt.Sprint("name ", try, " ", fingerprint)), try > 1)
		if !slices.ContainsFunc(names.Claims(name), func(claim string) bool { _, taken := tx.PlayerByClaim(claim); return taken }) {
			return name
		}
	}
}
