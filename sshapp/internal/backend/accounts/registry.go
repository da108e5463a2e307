// Package accounts manages players and guests: their keys, names and settings, and who is online. Every write on a player's behalf goes
// through their Account.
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
	NewPlayersPerDay int // how many players one address may create in a day; 0 is no limit
	Hooks            Hooks
	Trail            audit.Trail
}

// Hooks connect the registry to the rest of the back end. All are required. They are called without the registry's lock, and only
// Rewriting may wait for the write queue.
type Hooks struct {
	// Changed is called when a name changes, or when someone comes online or leaves.
	Changed func()
	// Linked is called after a link with the account that has gained the key, if that account is in memory. It is called before Retired.
	Linked func(*Account)
	// Retired is called with an account that has been deleted, or merged into another.
	Retired func(*Account)
	// Retiring is called in the transaction that merges a player into heir, or that deletes the player, in which case heir is 0. The
	// function that it returns is called after the commit.
	Retiring func(tx *persist.Tx, player, heir persist.PlayerID) (committed func())
	// Deleted is called in the transaction that has deleted a player. The player's places on settled days stay, without a name, under the
	// id standIn.
	Deleted func(tx *persist.Tx, player, standIn persist.PlayerID)
	// Clubs returns how many clubs a player is in.
	Clubs func(persist.PlayerID) int
	// MayMerge returns an error if two players cannot be merged. It is called by Visitor.Merger, and in the transaction of a merge.
	MayMerge func(one, other persist.PlayerID) error
	// LosingKeys is called in the transaction that deletes a player or unlinks a key, while the player still has every key.
	LosingKeys func(*persist.Tx, persist.Player)
	// Rewriting is called before a link or a deletion, either of which may alter past tables. The function that it returns is called
	// afterwards.
	Rewriting func() (done func())
}

// Registry keeps the accounts that are in use, with exactly one Account in memory for each player. It is safe for concurrent use.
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

	// mu is held from the reading of a player in the store until their account is in the maps, so that the account cannot miss a change.
	// Never take mu inside a transaction.
	mu           sync.Mutex
	players      map[persist.PlayerID]*Account
	newcomers    map[string]*Account // the accounts of players who are not stored yet, by fingerprint
	visitors     map[*Visitor]struct{}
	online       map[*Account]presence
	serial       int // counts up for each new account, and each visitor who comes online
	bannedRanges map[netip.Prefix]persist.Ban
	codes        map[string]linkCode
}

// Open returns a registry with no visitors, and loads the bans.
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

// NewcomerKeys returns the key of a player whose account is in use but who is not stored yet. It returns nil for anyone else.
func (r *Registry) NewcomerKeys(id persist.PlayerID) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a := r.players[id]; a != nil && a.Newcomer() {
		return []string{a.key}
	}
	return nil
}

// identify returns the account of a key, and makes a newcomer's account if the key is unknown. It adds no hold. The caller must hold
// r.mu.
func (r *Registry) identify(tx *persist.Tx, fingerprint string, address netip.Addr) *Account {
	if p, found := tx.PlayerByKey(fingerprint); found {
		return r.accountOf(p)
	}
	if a := r.newcomers[fingerprint]; a != nil {
		return a
	}
	// A new player's id is derived from the key. That id may be taken, if the key once created a player and has since been unlinked; the
	// loop then derives another.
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

// hold adds a hold to an account. The first hold registers a player's account, so that later lookups share it. The caller must hold r.mu.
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

// forget removes an account from the registry, so that a later arrival with the same key gets a new Account. The caller must hold r.mu.
func (r *Registry) forget(a *Account) {
	if r.players[a.id] == a {
		delete(r.players, a.id)
	}
	if r.newcomers[a.key] == a {
		delete(r.newcomers, a.key)
	}
}

// syncAccount updates a player's account, if it is in memory, after a commit that stored the player. A newcomer then counts against the
// daily limit of their address.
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

// nameTries is how many generated names are checked against the blocklist before the blocklist is ignored.
const nameTries = 20

// generatedName returns one of the candidate names for a key. The name is derived with the store's secret, so only this server can tie
// the name to the key.
func (r *Registry) generatedName(fingerprint string, try int) string {
	return names.Generate(r.store.Sign(fmt.Sprint("name ", try, " ", fingerprint)), try > 1)
}

// wasSuggested reports whether a name is one that the server generates for the key, and so not one that the player chose.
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
