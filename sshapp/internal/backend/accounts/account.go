package accounts

import (
	"cmp"
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// The reasons for which nothing can be written for an account.
var (
	ErrGuest   = errors.New("nothing is kept for a guest; make a key with ssh-keygen and connect again")
	ErrDeleted = errors.New("this player has been deleted")
)

// Account is a player, or one guest's stay. It lives for as long as anything
// holds it: a visit, a run, a place in a race or a queued write.
type Account struct {
	// Feed is where others can watch the player.
	Feed live.Feed
	// Invitation is the latest that the player has not taken up, or nil.
	Invitation atomic.Pointer[Invitation]

	registry *Registry
	id       persist.PlayerID // 0 for a guest
	serial   int
	key      string     // what they are stored with, the first time
	address  netip.Addr // whose quota that counts against
	holds    int        // guarded by the registry's lock

	mu        sync.Mutex // comes after the registry's
	name      string
	settings  persist.Settings
	stored    bool
	unsaved   bool // a write of the settings is queued
	deleted   bool
	successor *Account // the player whom this one has joined
}

// Invitation is to a race.
type Invitation struct{ From, Code string }

// ID returns 0 for a guest.
func (a *Account) ID() persist.PlayerID { return a.id }

// Guest reports whether nothing is kept for the account.
func (a *Account) Guest() bool { return a.id == 0 }

// Newcomer reports whether it is a player of whom nothing is stored yet.
func (a *Account) Newcomer() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return !a.Guest() && !a.stored
}

// Serial tells the account from every other since the start.
func (a *Account) Serial() int { return a.serial }

// Hold keeps the account in memory until Release. The caller must already hold it.
func (a *Account) Hold() {
	a.registry.mu.Lock()
	defer a.registry.mu.Unlock()
	if a.holds == 0 {
		panic("an account was used after its last release")
	}
	a.holds++
}

// Release ends one hold.
func (a *Account) Release() {
	a.registry.mu.Lock()
	defer a.registry.mu.Unlock()
	for ; a != nil; a = a.successor { // an account holds its successor
		a.holds--
		if a.holds > 0 {
			return
		}
		a.registry.forget(a)
	}
}

// Current returns the account that stands for this one now: itself, the one
// that it has joined, or nil after a deletion.
func (a *Account) Current() *Account {
	a.mu.Lock()
	deleted, successor := a.deleted, a.successor
	a.mu.Unlock()
	switch {
	case deleted:
		return nil
	case successor != nil:
		return successor.Current()
	default:
		return a
	}
}

// Name returns the player's name.
func (a *Account) Name() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.name
}

// Settings returns the player's settings.
func (a *Account) Settings() persist.Settings {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.settings
}

// ChangeSettings changes the settings as they are now, so that one window cannot undo what another has set.
// The change takes effect at once, and is saved in the background. It must not use the account.
func (a *Account) ChangeSettings(change func(*persist.Settings)) {
	a.mu.Lock()
	queued := a.unsaved
	change(&a.settings)
	a.unsaved = true
	a.mu.Unlock()
	a.Feed.Watchers.Notify()
	if queued {
		return
	}
	a.Save(func(tx *persist.Tx, p persist.Player) error {
		a.mu.Lock()
		if p.ID == a.id { // a link keeps the other player's settings
			p.Settings, a.unsaved = a.settings, false
		}
		a.mu.Unlock()
		return tx.PutPlayer(p)
	}, nil)
}

// Enrol returns the stored player, and stores them first if this is their first write.
func (a *Account) Enrol(tx *persist.Tx) (persist.Player, error) {
	if a.Guest() {
		return persist.Player{}, ErrGuest
	}
	current := a.Current()
	if current == nil {
		return persist.Player{}, ErrDeleted
	}
	if p, found := tx.Player(current.id); found {
		return p, nil
	}
	r := a.registry
	name := r.suggestName(tx, current.key)
	p := persist.Player{
		ID: current.id, Name: name, Claims: names.Claims(name),
		Keys: []string{current.key}, Joined: r.clock.Now().UTC().Truncate(time.Second),
	}
	putAddress(tx, p, current.address)
	return p, tx.PutPlayer(p)
}

// Save makes a change for the player in the background: soon if done wants to
// hear of each try, and else within a second. For a guest it does nothing. If
// the player is deleted first, done hears ErrDeleted.
func (a *Account) Save(change func(*persist.Tx, persist.Player) error, done func(error)) {
	a.SaveLarge(0, change, done)
}

// SaveLarge is Save, for a change that holds so many bytes of memory until it is made.
func (a *Account) SaveLarge(size int, change func(*persist.Tx, persist.Player) error, done func(error)) {
	if a.Guest() {
		return
	}
	a.Hold()
	var p persist.Player
	var refusal error
	a.registry.queue.Add(writequeue.Job{
		Urgent: done != nil, Size: size,
		Apply: func(tx *persist.Tx) error {
			p, refusal = a.Enrol(tx)
			switch {
			case errors.Is(refusal, ErrDeleted):
				return nil
			case refusal != nil:
				return refusal
			default:
				return change(tx, p)
			}
		},
		Done: func(err error) {
			if err == nil && refusal == nil {
				a.registry.syncAccount(p)
			}
			if errors.Is(err, writequeue.ErrDropped) {
				a.mu.Lock()
				a.unsaved = false // the settings may have been in it
				a.mu.Unlock()
			}
			if done != nil {
				done(cmp.Or(err, refusal))
			}
			if err == nil || errors.Is(err, writequeue.ErrDropped) {
				a.Release()
			}
		},
	})
}

// SetNewsRead notes that the player has seen the news up to a number. Looking around stores no new player.
func (a *Account) SetNewsRead(number uint64) {
	if a.Newcomer() {
		return
	}
	a.Save(func(tx *persist.Tx, p persist.Player) error {
		p.NewsRead = max(p.NewsRead, number)
		return tx.PutPlayer(p)
	}, nil)
}
