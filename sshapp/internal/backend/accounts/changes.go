package accounts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

const maxKeys = 16

// Request says whom a change is about, and who asks for it.
type Request struct {
	find  func(*persist.Tx) (persist.Player, error)
	actor audit.Actor
	asker *Visitor // whose session the change leaves open
}

// Own is a request of the visitor about themselves.
func (v *Visitor) Own() Request {
	return Request{find: v.Enrol, actor: audit.Actor{By: v.Fingerprint, Own: true, Address: v.Address}, asker: v}
}

// About is a request of the operator about a player, by name or by fingerprint.
func About(target string, actor audit.Actor) Request {
	return Request{find: func(tx *persist.Tx) (persist.Player, error) { return Find(tx, target) }, actor: actor}
}

// Find returns a stored player by name or by fingerprint.
func Find(tx *persist.Tx, target string) (persist.Player, error) {
	if !strings.HasPrefix(target, keyfile.FingerprintPrefix) {
		return names.Find(tx, target)
	}
	if p, found := tx.PlayerByKey(target); found {
		return p, nil
	}
	return persist.Player{}, fmt.Errorf("no player has the key %s", words.Quote(target))
}

// Change is what a request came to.
type Change struct {
	Player persist.Player // as they are now; after a deletion, only their name
	Detail string
}

// change commits and logs a change to a player, and then brings their account in line.
func (r *Registry) change(
	req Request, action string, do func(*persist.Tx, *Change) error, committed func(persist.Player),
) (c Change, err error) {
	commit := r.queue.Commit
	if req.asker != nil {
		commit = req.asker.commit
	}
	var entry audit.Entry
	err = commit(func(tx *persist.Tx) (err error) {
		c.Player, err = req.find(tx)
		if err != nil {
			return err
		}
		target := c.Player.Name
		if err := do(tx, &c); err != nil {
			return err
		}
		if c.Player.Keys != nil {
			entry = r.trail.Store(tx, req.actor, audit.Entry{Action: action, Player: c.Player.ID, Target: target, Detail: c.Detail})
		} else if !req.actor.Own {
			entry = r.trail.Store(tx, audit.Actor{By: req.actor.By}, audit.Entry{Action: action})
			entry.Target, entry.Reason = target, req.actor.Reason // for the server's log alone
		}
		return nil
	}, func() {
		if c.Player.Keys != nil {
			r.syncAccount(c.Player)
		}
		committed(c.Player)
		if entry.Action != "" {
			r.trail.Publish(req.actor, entry)
		}
	})
	return c, err
}

// Lock says what a rename does to a player's freedom to change their name.
type Lock uint8

// What a rename can do to the lock.
const (
	KeepLock Lock = iota
	SetLock
	ClearLock
)

var errLocked = errors.New("the operator has locked your name")

// Rename gives a player another name.
func (r *Registry) Rename(req Request, typed string, lock Lock) (Change, error) {
	return r.change(req, "rename", func(tx *persist.Tx, c *Change) error {
		p := &c.Player
		if p.Locked && req.actor.Own {
			return errLocked
		}
		if typed != p.Name { // a stored name stays, whatever the rule has become
			name, err := names.Clean(typed)
			if err := cmp.Or(err, r.Allowed(name)); err != nil {
				return err
			}
			p.Name, p.Claims = name, names.Claims(name)
		}
		p.Locked = lock == SetLock || p.Locked && lock == KeepLock
		c.Detail = "to " + p.Name + [...]string{SetLock: ", locked", ClearLock: ", unlocked"}[lock]
		err := tx.PutPlayer(*p)
		if errors.Is(err, persist.ErrNameTaken) {
			return fmt.Errorf("%w; try another", err)
		}
		return err
	}, func(persist.Player) { r.hooks.Changed() })
}

// Block replaces the list of words that no new name may contain.
func (r *Registry) Block(list *names.Blocklist) { r.blocked.Store(list) }

// Allowed says why a name is blocked, if it is.
func (r *Registry) Allowed(name string) error { return r.blocked.Load().Check(name) }

// Link gives a player a key, with all that its own player has. That one's sessions end.
func (r *Registry) Link(req Request, fingerprint string) (Change, error) {
	done := r.hooks.Rewriting()
	defer done()
	var leaver persist.Player
	committed := func() {}
	return r.change(req, "link", func(tx *persist.Tx, c *Change) error {
		keeper := &c.Player
		leaver, _ = tx.PlayerByKey(fingerprint)
		switch {
		case leaver.ID == keeper.ID:
			return errors.New("that key already belongs to " + keeper.Name)
		// The operator may give a banned player a fresh key, to replace a stolen one.
		case tx.Banned(*keeper) && (req.actor.Own || leaver.ID != 0) || keyBanned(tx, fingerprint):
			return errors.New("a banned key or player cannot be linked")
		case leaver.Locked && req.actor.Own:
			return fmt.Errorf("%w; make the code with this key, and type it with the other", errLocked)
		case len(keeper.Keys)+max(1, len(leaver.Keys)) > maxKeys:
			return fmt.Errorf("a player has at most %d keys; unlink one first", maxKeys)
		case leaver.ID != 0:
			if err := r.hooks.MayMerge(keeper.ID, leaver.ID); err != nil {
				return err
			}
			c.Detail = fmt.Sprintf("%s, merging %s and %s", fingerprint, leaver.Name, words.Count(tx.RunCount(leaver.ID), "runs"))
			committed = r.hooks.Retiring(tx, leaver.ID, keeper.ID)
			audit.MergePlayers(tx, keeper.ID, leaver.ID)
			events.MergePlayers(tx, keeper.ID, leaver.ID)
			addresses.Delete(tx, addressKey(leaver))
			return tx.Merge(keeper.ID, leaver.ID)
		}
		keeper.Keys, c.Detail = append(keeper.Keys, fingerprint), fingerprint
		return tx.PutPlayer(*keeper)
	}, func(keeper persist.Player) {
		committed()
		r.mu.Lock()
		a := r.players[keeper.ID]
		r.mu.Unlock()
		if a != nil {
			r.hooks.Linked(a)
		}
		r.retire(leaver.ID, fingerprint, &keeper, "This key now belongs to "+keeper.Name+". Connect again.", req.asker)
	})
}

// Unlink takes a key away from a player, and ends its sessions.
func (r *Registry) Unlink(req Request, fingerprint string) (Change, error) {
	return r.change(req, "unlink", func(tx *persist.Tx, c *Change) error {
		p := &c.Player
		switch i := slices.Index(p.Keys, fingerprint); {
		case i < 0:
			return fmt.Errorf("%s is not one of your keys; keys lists them", words.Quote(fingerprint))
		case len(p.Keys) == 1 && req.actor.Own:
			return errors.New("that is your last key; link another first, or use delete --yes")
		case len(p.Keys) == 1:
			return fmt.Errorf("that is the last key of %s; link a new one first, or ban them until they have one", p.Name)
		default:
			r.hooks.LosingKeys(tx, *p)
			p.Keys, c.Detail = slices.Delete(p.Keys, i, i+1), fingerprint
			return tx.PutPlayer(*p)
		}
	}, func(p persist.Player) {
		r.Dismiss("This key has been unlinked.", func(v *Visitor) bool { return v.Fingerprint == fingerprint && v != req.asker })
		r.mu.Lock()
		defer r.mu.Unlock()
		r.revokeCodes(p.ID)
	})
}

// Delete removes a player and all their data, and ends their sessions.
func (r *Registry) Delete(req Request) (Change, error) {
	done := r.hooks.Rewriting()
	defer done()
	var committed func()
	return r.change(req, "delete", func(tx *persist.Tx, c *Change) error {
		c.Detail = words.Count(len(c.Player.Keys), "keys") + " and " + words.Count(tx.RunCount(c.Player.ID), "runs")
		r.hooks.LosingKeys(tx, c.Player)
		committed = r.hooks.Retiring(tx, c.Player.ID, 0)
		audit.ForgetPlayer(tx, c.Player)
		events.ForgetPlayer(tx, c.Player.ID)
		addresses.Delete(tx, addressKey(c.Player))
		standIn := tx.DeletePlayer(c.Player.ID)
		r.hooks.Deleted(tx, c.Player.ID, standIn)
		c.Player = persist.Player{ID: c.Player.ID, Name: c.Player.Name}
		return nil
	}, func(p persist.Player) {
		committed()
		r.retire(p.ID, "", nil, "This player has been deleted.", req.asker)
	})
}

// retire ends the account of a player, or of a key that has none yet. Whatever
// still holds it writes for the heir from now on, and without an heir for nobody.
func (r *Registry) retire(id persist.PlayerID, key string, heir *persist.Player, reason string, asker *Visitor) {
	defer r.hooks.Changed()
	r.mu.Lock()
	r.revokeCodes(id)
	a := cmp.Or(r.players[id], r.newcomers[key])
	if a == nil {
		r.mu.Unlock()
		return
	}
	r.forget(a)
	var successor *Account
	if heir != nil {
		successor = r.accountOf(*heir)
		r.hold(successor)
	}
	a.mu.Lock()
	a.deleted, a.successor = heir == nil, successor
	a.mu.Unlock()
	r.mu.Unlock()
	r.Dismiss(reason, func(v *Visitor) bool { return v.Account == a && v != asker })
	r.hooks.Retired(a)
}
