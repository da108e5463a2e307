package clubs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/random"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

// Options are what a registry depends on.
type Options struct {
	Store           *persist.Store
	Queue           *writequeue.Queue
	Clock           clock.Clock
	Random          *random.Source
	Trail           audit.Trail
	RationAddresses bool
	// Allowed says why a name is blocked, if it is.
	Allowed func(name string) error
	// Changed says that a club is different.
	Changed func()
}

// Registry has every club in memory. It changes only in the write queue's turn, just after a commit.
type Registry struct {
	o        Options
	newClubs limit.Daily

	mu       sync.Mutex
	byID     map[string]*Club
	byKey    map[key]*Club
	byPlayer map[persist.PlayerID][]*Club
}

// key finds a club.
type key struct{ kind, text string }

func (c *Club) keys() []key {
	keys := []key{{"code", c.Code}, {"name", names.Fold(c.Name)}}
	if c.Token != "" {
		keys = append(keys, key{"token", c.Token})
	}
	for _, claim := range names.Claims(c.Name) {
		keys = append(keys, key{"claim", claim})
	}
	return keys
}

// Open reads the clubs.
func Open(o Options) (*Registry, error) {
	r := &Registry{o: o, byID: map[string]*Club{}, byKey: map[key]*Club{}, byPlayer: map[persist.PlayerID][]*Club{}}
	if o.RationAddresses {
		r.newClubs.Most = maxNewClubsPerDay
	}
	return r, o.Store.View(func(tx *persist.Tx) error {
		for id, c := range stored.All(tx, "") {
			c.ID = id
			r.publish(&c)
		}
		return nil
	})
}

// write stores a club, or deletes one that has no members.
func write(tx *persist.Tx, c *Club) {
	if len(c.Members) == 0 {
		stored.Delete(tx, c.ID)
	} else {
		stored.Put(tx, c.ID, *c)
	}
}

// publish follows the commit of write.
func (r *Registry) publish(c *Club) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if old := r.byID[c.ID]; old != nil {
		delete(r.byID, old.ID)
		for _, k := range old.keys() {
			delete(r.byKey, k)
		}
		for _, player := range old.Players() {
			r.byPlayer[player] = slices.DeleteFunc(r.byPlayer[player], func(other *Club) bool { return other == old })
			if len(r.byPlayer[player]) == 0 {
				delete(r.byPlayer, player)
			}
		}
	}
	if len(c.Members) == 0 {
		return
	}
	r.byID[c.ID] = c
	for _, k := range c.keys() {
		r.byKey[k] = c
	}
	for _, player := range c.Players() {
		r.byPlayer[player] = append(r.byPlayer[player], c)
	}
}

func (r *Registry) find(kind, text string) *Club {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byKey[key{kind, text}]
}

func byName(a, b *Club) int { return cmp.Compare(a.Name, b.Name) }

// Of returns a player's clubs, by name.
func (r *Registry) Of(player persist.PlayerID) []*Club {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.SortedFunc(slices.Values(r.byPlayer[player]), byName)
}

// All returns every club, by name.
func (r *Registry) All() []*Club {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.SortedFunc(maps.Values(r.byID), byName)
}

// ByID returns one of a player's clubs, or nil.
func (r *Registry) ByID(player persist.PlayerID, id string) *Club {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.byID[id]; c != nil && c.Has(player) {
		return c
	}
	return nil
}

// Named returns one of a player's clubs. An outsider gets the error for no such club.
func (r *Registry) Named(player persist.PlayerID, name string) (*Club, error) {
	if c := r.find("name", names.Fold(name)); c != nil && c.Has(player) {
		return c, nil
	}
	return nil, fmt.Errorf("you are in no club named %s; club lists yours", words.Quote(name))
}

// ByToken returns the club whose page it is, or nil.
func (r *Registry) ByToken(token string) *Club { return r.find("token", strings.ToLower(token)) }

// Shared returns a club that two players are both in, or nil.
func (r *Registry) Shared(one, other persist.PlayerID) *Club {
	for _, c := range r.Of(one) {
		if c.Has(other) {
			return c
		}
	}
	return nil
}

// Fellows returns everyone who is in a club with a player.
func (r *Registry) Fellows(player persist.PlayerID) (fellows []persist.PlayerID) {
	for _, c := range r.Of(player) {
		fellows = append(fellows, c.Players()...)
	}
	slices.Sort(fellows)
	return slices.Compact(fellows)
}
