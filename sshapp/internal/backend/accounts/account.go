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
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// These errors say why nothing can be written for an account.
var (
	ErrGuest   = errors.New("nothing is kept for a guest; " + words.HowToMakeKey)
	ErrDeleted = errors.New("this player has been deleted")
)

// Account is the state in memory of a player, or of one guest's visit. It is reference counted, and stays in the registry while anything
// holds it: a visit, a run, a place in a race or a queued write.
type Account struct {
	// Feed is where others can watch the player.
	Feed live.Feed
	// Invitation is the latest invitation that the player has not accepted, or nil.
	Invitation atomic.Pointer[Invitation]

	registry *Registry
	id       persist.PlayerID // 0 for a guest
	serial   int
	key      string     // the fingerprint with which a new player will be stored
	address  netip.Addr // the address against whose daily limit a new player counts
	holds    int        // guarded by the registry's lock

	mu        sync.Mutex // never take the registry's lock while holding this one
	name      string
	settings  persist.Settings
	stored    bool
	unsaved   bool // a write of the settings is queued
	deleted   bool
	successor *Account // the account into which this one has been merged
}

// Invitation asks a player to join a race. From is the sender's name, and Code is the race's code.
type Invitation struct {
	From, Code string
	At         time.Time
}

// ID returns the player's id, or 0 for a guest.
func (a *Account) ID() persist.PlayerID { return a.id }

// Guest reports whether the account is a guest's. Nothing is stored for a guest.
func (a *Account) Guest() bool { return a.id == 0 }

// Newcomer reports whether the account belongs to a player who has not been stored yet.
func (a *Account) Newcomer() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return !a.Guest() && !a.stored
}

// Serial returns a number that no other account has had since the server started. It tells guests apart, who all have the id 0.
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

// Release ends one hold. After the last, the registry forgets the account.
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

// Current returns the account that now represents this player: the account itself, or the one into which it has been merged. It returns
// nil if the player has been deleted.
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

// ChangeSettings applies change to the player's current settings, so that one session cannot undo what another has set. The new settings
// take effect at once, and are saved in the background. The change function runs under the account's lock, and must not use the account.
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
		if p.ID == a.id { // After a merge, the surviving player keeps their own settings.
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

// Save queues a change for the player, and stores the player first if they are new. If done is not nil, the change is written without
// delay, and done is called after each attempt; otherwise it is written within a second. If the player is deleted before the write, done
// receives ErrDeleted. For a guest, Save does nothing and never calls done.
func (a *Account) Save(change func(*persist.Tx, persist.Player) error, done func(error)) {
	a.SaveLarge(0, change, done)
}

// SaveLarge is like Save, for a change that occupies size bytes of memory while it waits in the queue.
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
				a.unsaved = false // The dropped write may have been that of the settings.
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

// SetNewsRead records that the player has seen the news up to the given event number. It does nothing for a newcomer, so that merely
// looking around does not store a player.
func (a *Account) SetNewsRead(number uint64) {
	if a.Newcomer() {
		return
	}
	a.Save(func(tx *persist.Tx, p persist.Player) error {
		p.NewsRead = max(p.NewsRead, number)
		return tx.PutPlayer(p)
	}, nil)
}
