package accounts

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Arrival is what is known of someone who connects.
type Arrival struct {
	Fingerprint string // of a key whose possession was proven; empty without one
	Address     netip.Addr
	// HasAdminKey says whether the key is an operator's at the moment of asking. It may be nil, and must not block.
	HasAdminKey func() bool
	Budget      limit.Budget
	// Dismiss ends the session and says why. It must not block.
	Dismiss func(reason string)
}

// Admin reports whether they have an operator's rights now. Ask at each use, since a right can be taken away during a session.
func (a Arrival) Admin() bool { return a.HasAdminKey != nil && a.HasAdminKey() }

// Visitor is one session of a player or a guest. A guest who has a fingerprint
// came from an address that has made too many players today.
type Visitor struct {
	Arrival
	*Account
	Client *live.Client

	since  time.Time
	online bool // guarded by the registry's lock
}

// Arrive lets someone in, and stores nothing. Call Leave when they go.
func (r *Registry) Arrive(arrival Arrival) (*Visitor, error) {
	v := &Visitor{Arrival: arrival, since: r.clock.Now()}
	r.mu.Lock()
	defer r.mu.Unlock()
	err := r.store.View(func(tx *persist.Tx) error {
		if err := r.checkBans(tx, arrival); err != nil {
			return err
		}
		if arrival.Fingerprint != "" {
			v.Account = r.identify(tx, arrival.Fingerprint, arrival.Address)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if v.Account == nil || v.holds == 0 && !v.stored && r.newPlayers.Spent(arrival.Address, v.since) {
		// No player's name has a space in it.
		v.Account = r.newAccount(persist.Player{Name: fmt.Sprint("guest ", 1+r.serial%9999)})
	}
	r.hold(v.Account)
	v.Client = live.NewClient(&v.Feed)
	r.visitors[v] = struct{}{}
	return v, nil
}

// NoteVisit stores when a player last came, at most once an hour. It stores no newcomer.
func (v *Visitor) NoteVisit() {
	var due bool
	_ = v.registry.store.View(func(tx *persist.Tx) error { // the store reports damage
		p, found := tx.Player(v.ID())
		due = found && v.since.Sub(cmp.Or(p.Visited, p.Joined)).Abs() >= time.Hour
		return nil
	})
	if due {
		v.Save(func(tx *persist.Tx, p persist.Player) error {
			p.Visited = v.since.UTC().Truncate(time.Second)
			return tx.PutPlayer(p)
		}, nil)
	}
}

// What a commit of its own takes the writer, and how long a visitor who cannot afford one is kept waiting.
const commitCost, longestCommitWait = 5 * time.Millisecond, 2 * time.Second

// commit is writequeue.Queue.Commit, at the visitor's cost. They pay first, so that no game's clock runs while they wait for credit.
func (v *Visitor) commit(change func(*persist.Tx) error, committed func()) (err error) {
	v.Budget.Await(func() {
		ctx, cancel := context.WithTimeout(context.Background(), longestCommitWait)
		defer cancel()
		v.Budget.Spend(ctx, commitCost)
		err = v.registry.queue.Commit(change, committed)
	})
	return err
}

// Commit makes a change for the visitor's player, and waits for it. Committed is as for writequeue.Queue.Commit.
func (v *Visitor) Commit(change func(*persist.Tx, persist.Player) error, committed func()) error {
	var p persist.Player
	return v.commit(func(tx *persist.Tx) (err error) {
		p, err = v.Enrol(tx)
		if err != nil {
			return err
		}
		return change(tx, p)
	}, func() {
		v.registry.syncAccount(p)
		committed()
	})
}

// Leave ends the visit.
func (v *Visitor) Leave() {
	defer v.Release()
	if v.disappear() {
		v.Feed.Watchers.Notify()
		v.registry.hooks.Changed()
	}
}

// Session is a visit as the operator sees it.
type Session struct {
	Name, Fingerprint string
	Address           netip.Addr
	Mode              *games.Mode
	Since             time.Time
}

// Sessions lists every visit, oldest first.
func (r *Registry) Sessions() (sessions []Session) {
	r.mu.Lock()
	for v := range r.visitors {
		sessions = append(sessions, Session{v.Name(), v.Fingerprint, v.Address, v.Feed.Current().Mode, v.since})
	}
	r.mu.Unlock()
	slices.SortFunc(sessions, func(a, b Session) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.Name, b.Name)) })
	return sessions
}

// NotifyAll makes every screen look again.
func (r *Registry) NotifyAll() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for v := range r.visitors {
		v.Client.Signal.Notify()
	}
}

// Dismiss ends the sessions that match, and returns how many there were.
func (r *Registry) Dismiss(reason string, matches func(*Visitor) bool) (sessions int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for v := range r.visitors {
		if matches(v) {
			v.Dismiss(reason)
			sessions++
		}
	}
	return sessions
}
