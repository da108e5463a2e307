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
	RationAddresses bool // whether to limit how many clubs one address creates in a day
	// Allowed returns an error if a name contains a blocked word.
	Allowed func(name string) error
	// Changed is called after each attempt to change a club.
	Changed func()
}

// Registry keeps every club in memory, and is safe for concurrent use. It is updated just after each commit and before the next write, so
// a transaction of the write queue always finds it in step with the store.
type Registry struct {
	o        Options
	newClubs limit.Daily

	mu       sync.Mutex
	byID     map[string]*Club
	byKey    map[key]*Club
	byPlayer map[persist.PlayerID][]*Club
}

// key is an entry of the index of clubs. Its kind is "code", "name", "token" or "claim" (see names.Claims).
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

// Open loads every club from the store into a new registry.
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

// publish puts a club into the indexes in memory in place of its old version, or removes it if it has no members. Call it after write has
// been committed.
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

// Of returns a player's clubs, sorted by name.
func (r *Registry) Of(player persist.PlayerID) []*Club {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.SortedFunc(slices.Values(r.byPlayer[player]), byName)
}

// All returns every club, sorted by name.
func (r *Registry) All() []*Club {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.SortedFunc(maps.Values(r.byID), byName)
}

// ByID returns the club with the given id, or nil if there is none or the player is not a member.
func (r *Registry) ByID(player persist.PlayerID, id string) *Club {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.byID[id]; c != nil && c.Has(player) {
		return c
	}
	return nil
}

// Nearest returns the player's club with the given id, or else their first club, or nil if they are in none.
func (r *Registry) Nearest(player persist.PlayerID, id string) *Club {
	mine := r.Of(player)
	if mine == nil {
		return nil
	}
	return mine[max(0, slices.IndexFunc(mine, func(c *Club) bool { return c.ID == id }))]
}

// Named returns the player's club with the given name. The error is the same whether the club does not exist or the player is not a
// member, so that it reveals nothing to an outsider.
func (r *Registry) Named(player persist.PlayerID, name string) (*Club, error) {
	if c := r.find("name", names.Fold(name)); c != nil && c.Has(player) {
		return c, nil
	}
	return nil, fmt.Errorf("you are in no club named %s; club lists yours", words.Quote(name))
}

// ByToken returns the club whose web page has the given token, or nil.
func (r *Registry) ByToken(token string) *Club { return r.find("token", strings.ToLower(token)) }

// Shared returns the first by name of the clubs that two players are both in, or nil.
func (r *Registry) Shared(one, other persist.PlayerID) (shared *Club) {
	r.mu.Lock()
	defer r.mu.Unlock()
	theirs := r.byPlayer[other]
	for _, c := range r.byPlayer[one] {
		if slices.Contains(theirs, c) && (shared == nil || c.Name < shared.Name) {
			shared = c
		}
	}
	return shared
}
