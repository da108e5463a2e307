package accounts

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
)

// presence counts an account's visitors who are online.
type presence struct {
	visitors int
	serial   int // when the account came online, as a value of Registry.serial
}

// Appear marks the visitor as online. Automated SSH scanners get in as guests, so call it for a guest only after a key press.
func (v *Visitor) Appear() {
	r := v.registry
	r.mu.Lock()
	if !v.online {
		v.online = true
		r.serial++
		p := r.online[v.Account]
		r.online[v.Account] = presence{p.visitors + 1, cmp.Or(p.serial, r.serial)}
	}
	r.mu.Unlock()
	r.hooks.Changed()
}

func (v *Visitor) disappear() (wasOnline bool) {
	r := v.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.visitors, v)
	if p := r.online[v.Account]; v.online && p.visitors > 1 {
		r.online[v.Account] = presence{p.visitors - 1, p.serial}
	} else if v.online {
		delete(r.online, v.Account)
	}
	return v.online
}

// Online reports whether anyone is online with the account.
func (a *Account) Online() bool {
	a.registry.mu.Lock()
	defer a.registry.mu.Unlock()
	return a.registry.online[a].visitors > 0
}

// Online returns how many people are online.
func (r *Registry) Online() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.online)
}

// Company returns how many people are online, and counts the visitor even if Appear has not been called yet.
func (v *Visitor) Company() int {
	r := v.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.online[v.Account].visitors == 0 {
		return len(r.online) + 1
	}
	return len(r.online)
}

// FindOnline returns the account of the online person with the given name, in any letter case, or nil. It adds no hold to the account, so
// the caller must not call Hold or save anything through it.
func (r *Registry) FindOnline(name string) *Account {
	folded := names.Fold(name)
	r.mu.Lock()
	defer r.mu.Unlock()
	for a := range r.online {
		// Calling names.Fold on every name would hold the lock too long when many people are online.
		if theirs := a.Name(); strings.EqualFold(theirs, name) || strings.EqualFold(theirs, folded) {
			return a
		}
	}
	return nil
}

// AllOnline returns the accounts of everyone who is online. Like FindOnline, it adds no hold to them.
func (r *Registry) AllOnline() []*Account {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.online))
}

// Person is someone who is online.
type Person struct {
	ID                   persist.PlayerID // 0 for a guest
	Name                 string
	Guest                bool
	Mode                 *games.Mode // nil between games
	Watchable, Invitable bool

	serial int
}

// Who lists the people who are online, in the order in which they came online.
func (r *Registry) Who() []Person {
	r.mu.Lock()
	who := make([]Person, 0, len(r.online))
	for a, p := range r.online {
		who = append(who, Person{
			ID: a.id, Name: a.Name(), Guest: a.Guest(), Mode: a.Feed.Current().Playing(),
			Watchable: !a.Settings().Unwatched, Invitable: !a.Settings().Uninvited, serial: p.serial,
		})
	}
	r.mu.Unlock()
	slices.SortFunc(who, func(a, b Person) int { return cmp.Compare(a.serial, b.serial) })
	return who
}
