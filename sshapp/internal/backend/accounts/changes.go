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

// Request identifies the player whom a change is about, and who asks for the change. Make one with Visitor.Own or About.
type Request struct {
	find  func(*persist.Tx) (persist.Player, error)
	actor audit.Actor
	asker *Visitor // the visitor who asks, whose session the change does not end; nil for the operator
}

// Own returns a request by the visitor to change their own player.
func (v *Visitor) Own() Request {
	return Request{find: v.Enrol, actor: audit.Actor{By: v.Fingerprint, Own: true, Address: v.Address}, asker: v}
}

// About returns a request by the operator to change the player whose name or fingerprint is target.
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

// Change is the outcome of a request.
type Change struct {
	Player persist.Player // the player after the change; after a deletion, only their id and name
	Detail string
}

// change applies do to the requested player and adds an entry to the audit log, in one transaction. After the commit, it updates the
// player's account in memory and calls committed. Players who delete themselves leave no entry.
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

// Rename changes a player's name, and sets, clears or keeps the lock on it. A player cannot change their own name while it is locked.
func (r *Registry) Rename(req Request, typed string, lock Lock) (Change, error) {
	return r.change(req, "rename", func(tx *persist.Tx, c *Change) error {
		p := &c.Player
		if p.Locked && req.actor.Own {
			return errLocked
		}
		if typed != p.Name { // The current name is accepted even if the rules have since become stricter.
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

// Allowed returns an error if the name contains a blocked word.
func (r *Registry) Allowed(name string) error { return r.blocked.Load().Check(name) }

// Link adds a key to the requested player. If the key belongs to another player, that player is merged into the requested one, with all
// their keys, runs and clubs. The sessions of the key's former player end, apart from the session that made the request.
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

// Unlink removes a key from a player, and ends the key's sessions, apart from the session that made the request. A player's last key
// cannot be removed.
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

// Delete removes a player and their data, and ends their sessions, apart from the session that made the request.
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

// retire takes an account out of use after a merge or a deletion, and ends its sessions apart from the asker's. The account is found by
// id, or by key if its player was never stored. Later writes through the account go to the heir, or fail with ErrDeleted if heir is nil.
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
