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
	Fingerprint string // the key with which they authenticated; empty if they have none
	Address     netip.Addr
	// HasAdminKey says whether the key is an operator's at the moment of asking. It may be nil, and must not block.
	HasAdminKey func() bool
	Budget      limit.Budget
	// Dismiss ends the session, and shows the visitor the reason. It must not block.
	Dismiss func(reason string)
}

// Admin reports whether the visitor has an operator's rights now. Do not cache the answer, since the rights can be revoked during a
// session.
func (a Arrival) Admin() bool { return a.HasAdminKey != nil && a.HasAdminKey() }

// Visitor is one session of a player or a guest. Someone without a key is a guest. So is someone with a new key, if their address has
// created too many players today.
type Visitor struct {
	Arrival
	*Account
	Client *live.Client

	since  time.Time
	online bool // guarded by the registry's lock
	// guestClaims are the forms of the name that a guest has chosen. They change under both the registry's lock and the account's.
	guestClaims []string
}

// Arrive admits someone who has connected, or returns a BanError. It stores nothing. Call Visitor.Leave when they disconnect.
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
		v.Account = r.newAccount(persist.Player{Name: fmt.Sprint(guestPrefix, 1+r.serial%9999)})
	}
	r.hold(v.Account)
	v.Client = live.NewClient(&v.Feed)
	r.visitors[v] = struct{}{}
	return v, nil
}

// NoteVisit stores the time of the player's visit, at most once an hour. It does nothing for a player who is not stored yet.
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

// commitCost is what a visitor's budget is charged for a commit of their own. longestCommitWait is the longest that a visitor whose
// budget is spent has to wait before the commit.
const commitCost, longestCommitWait = 5 * time.Millisecond, 2 * time.Second

// commit calls writequeue.Queue.Commit, and charges the visitor's budget for it. The charge comes first, so that no game's clock runs
// while the visitor waits for the budget to refill.
func (v *Visitor) commit(change func(*persist.Tx) error, committed func()) (err error) {
	v.Budget.Await(func() {
		ctx, cancel := context.WithTimeout(context.Background(), longestCommitWait)
		defer cancel()
		v.Budget.Spend(ctx, commitCost)
		err = v.registry.queue.Commit(change, committed)
	})
	return err
}

// Commit applies a change for the visitor's player, whom it stores first if they are new, and waits for the write. On success, committed
// runs before any later write. It must not be nil, and must not wait for the write queue.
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

// NotifyAll signals every session that its screen may need redrawing.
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
