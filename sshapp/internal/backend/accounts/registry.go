// Package accounts knows who people are: their keys, names and settings, and
// who is here. Every write on a player's behalf goes through their Account.
package accounts

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

// Options are what a registry depends on.
type Options struct {
	Store            *persist.Store
	Queue            *writequeue.Queue
	Clock            clock.Clock
	Calendar         *calendar.Calendar
	Random           *random.Source
	NewPlayersPerDay int // from one address; 0 is no limit
	Hooks            Hooks
	Trail            audit.Trail
}

// Hooks tell the rest of the back end what happens. They are called without the
// registry's lock, and only Rewriting may wait for the write queue.
type Hooks struct {
	// Changed says that a name, or who is online, is different.
	Changed func()
	// Linked says that an account has gained another's history. It comes before Retired.
	Linked func(*Account)
	// Retired says that an account has been deleted, or has joined another.
	Retired func(*Account)
	// Retiring is called in the transaction that deletes a player, or gives them an heir. What it returns follows the commit.
	Retiring func(tx *persist.Tx, player, heir persist.PlayerID) (committed func())
	// Deleted is called in the transaction that has deleted a player, with the id that holds their nameless places.
	Deleted func(tx *persist.Tx, player, standIn persist.PlayerID)
	// Clubs returns how many clubs a player is in.
	Clubs func(persist.PlayerID) int
	// MayMerge says why two players cannot become one, if they cannot. It is asked again in the transaction that merges them.
	MayMerge func(one, other persist.PlayerID) error
	// LosingKeys is called in the transaction that deletes a player or unlinks a key, while the player still has every key.
	LosingKeys func(*persist.Tx, persist.Player)
	// Rewriting comes before a link or a deletion, which may reach the tables of the past. What it returns comes after.
	Rewriting func() (done func())
}

// Registry owns the accounts that are in use, and has one copy of each.
type Registry struct {
	store      *persist.Store
	queue      *writequeue.Queue
	clock      clock.Clock
	calendar   *calendar.Calendar
	random     *random.Source
	hooks      Hooks
	trail      audit.Trail
	blocked    atomic.Pointer[names.Blocklist]
	newPlayers limit.Daily
	guesses    *limit.Rate[netip.Prefix]

	// mu is held while an account is read from the store, so that no change can
	// slip between the reading and the keeping. Never take it inside a transaction.
	mu           sync.Mutex
	players      map[persist.PlayerID]*Account
	newcomers    map[string]*Account // those of players that are not stored yet, by key
	visitors     map[*Visitor]struct{}
	online       map[*Account]presence
	serial       int // of the latest account or visitor
	bannedRanges map[netip.Prefix]persist.Ban
	codes        map[string]linkCode
}

// Open returns a registry with nobody in it.
func Open(o Options) (*Registry, error) {
	r := &Registry{
		store: o.Store, queue: o.Queue, clock: o.Clock, calendar: o.Calendar, random: o.Random, hooks: o.Hooks, trail: o.Trail,
		newPlayers: limit.Daily{Most: o.NewPlayersPerDay}, guesses: limit.NewRate[netip.Prefix](6*time.Second, 10),
		players: map[persist.PlayerID]*Account{}, newcomers: map[string]*Account{},
		visitors: map[*Visitor]struct{}{}, online: map[*Account]presence{}, codes: map[string]linkCode{},
	}
	return r, r.EnforceBans()
}

// Load returns a stored player's account, which the caller must release.
func (r *Registry) Load(id persist.PlayerID) (a *Account, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	err = r.store.View(func(tx *persist.Tx) error {
		p, found := tx.Player(id)
		if !found {
			return ErrDeleted
		}
		a = r.accountOf(p)
		return nil
	})
	if err == nil {
		r.hold(a)
	}
	return a, err
}

// NewcomerKeys returns the key of a player who is here and is not stored yet, or nil for anyone else.
func (r *Registry) NewcomerKeys(id persist.PlayerID) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a := r.players[id]; a != nil && a.Newcomer() {
		return []string{a.key}
	}
	return nil
}

// identify returns the account of a key, without holding it. It needs the lock.
func (r *Registry) identify(tx *persist.Tx, fingerprint string, address netip.Addr) *Account {
	if p, found := tx.PlayerByKey(fingerprint); found {
		return r.accountOf(p)
	}
	if a := r.newcomers[fingerprint]; a != nil {
		return a
	}
	// The id is taken when the key once founded a player and was unlinked since.
	for mac := r.store.Sign("player " + fingerprint); ; mac = r.store.Sign(string(mac[:])) {
		id := persist.PlayerID(binary.BigEndian.Uint64(mac[:]) | 1)
		if !tx.Taken(id) && r.players[id] == nil {
			a := r.newAccount(persist.Player{ID: id, Name: r.suggestName(tx, fingerprint)})
			a.key, a.address = fingerprint, address
			return a
		}
	}
}

func (r *Registry) accountOf(p persist.Player) *Account {
	if a := r.players[p.ID]; a != nil {
		return a
	}
	return r.newAccount(p)
}

func (r *Registry) newAccount(p persist.Player) *Account {
	r.serial++
	return &Account{registry: r, id: p.ID, serial: r.serial, name: p.Name, settings: p.Settings, stored: p.Keys != nil}
}

// hold adds a hold, and makes the account the one copy if it is new. It needs the lock.
func (r *Registry) hold(a *Account) {
	a.holds++
	if a.holds > 1 || a.Guest() {
		return
	}
	r.players[a.id] = a
	if !a.stored {
		r.newcomers[a.key] = a
	}
}

// forget needs the lock. A later arrival with the same key gets a new account.
func (r *Registry) forget(a *Account) {
	if r.players[a.id] == a {
		delete(r.players, a.id)
	}
	if r.newcomers[a.key] == a {
		delete(r.newcomers, a.key)
	}
}

// syncAccount brings a player's account, if it is in use, in line with a commit.
func (r *Registry) syncAccount(p persist.Player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	a := r.players[p.ID]
	if a == nil {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.name = p.Name
	if !a.stored {
		a.stored = true
		delete(r.newcomers, a.key)
		r.newPlayers.Add(a.address, 1, r.clock.Now())
	}
}

// nameTries is how many generated names are tried before the list of blocked words is passed over.
const nameTries = 20

// generatedName comes from the store's secret, so only this server can tie the name to the key.
func (r *Registry) generatedName(fingerprint string, try int) string {
	return names.Generate(r.store.Sign(fmt.Sprint("name ", try, " ", fingerprint)), try > 1)
}

// wasSuggested reports whether a key was given a name, and did not choose it.
func (r *Registry) wasSuggested(name, fingerprint string) bool {
	for try := range nameTries {
		if r.generatedName(fingerprint, try) == name {
			return true
		}
	}
	return false
}

func (r *Registry) suggestName(tx *persist.Tx, fingerprint string) string {
	for try := 0; ; try++ {
		name := r.generatedName(fingerprint, try)
		if try < nameTries && r.blocked.Load().Check(name) != nil { // a list may block them all
			continue
		}
		if !slices.ContainsFunc(names.Claims(name), func(claim string) bool { _, taken := tx.PlayerByClaim(claim); return taken }) {
			return name
		}
	}
}
