package accounts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/keyfile"
	"github.com/arcade/arcade/sshapp/internal/names"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const maxKeys = 16

// Finder says which player a change is about.
type Finder func(*persist.Tx) (persist.Player, error)

// Named finds a stored player by name or by fingerprint.
func Named(target string) Finder {
	return func(tx *persist.Tx) (persist.Player, error) {
		if strings.HasPrefix(target, keyfile.FingerprintPrefix) {
			if p, found := tx.PlayerByKey(target); found {
				return p, nil
			}
			return persist.Player{}, fmt.Errorf("no player has the key %s", words.Quote(target))
		}
		return names.Find(tx, target)
	}
}

// change commits a change to a player, and then brings their account in line.
func (r *Registry) change(find Finder, change func(*persist.Tx, *persist.Player) error, committed func(persist.Player)) (p persist.Player, err error) {
	err = r.queue.Commit(func(tx *persist.Tx) (err error) {
		p, err = find(tx)
		if err != nil {
			return err
		}
		return change(tx, &p)
	}, func() {
		if p.Keys != nil { // unless they are deleted
			r.stored(p)
		}
		committed(p)
	})
	return p, err
}

// Rename gives a player another name, and returns them with it.
func (r *Registry) Rename(find Finder, typed string) (persist.Player, error) {
	return r.change(find, func(tx *persist.Tx, p *persist.Player) error {
		name, err := names.Clean(typed)
		if err != nil {
			return err
		}
		p.Name, p.Claims = name, names.Claims(name)
		err = tx.PutPlayer(*p)
		if errors.Is(err, persist.ErrNameTaken) {
			return fmt.Errorf("%w; try another", err)
		}
		return err
	}, func(persist.Player) { r.hooks.Changed() })
}

// Link gives a player a key, with all that its own player has. That one's
// sessions end, apart from the asker's.
func (r *Registry) Link(find Finder, fingerprint string, asker *Visitor) (persist.Player, error) {
	var leaver persist.Player
	return r.change(find, func(tx *persist.Tx, keeper *persist.Player) error {
		leaver, _ = tx.PlayerByKey(fingerprint)
		switch {
		case leaver.ID == keeper.ID:
			return errors.New("that key already belongs to " + keeper.Name)
		case tx.Banned(*keeper) || keyBanned(tx, fingerprint):
			return errors.New("a banned key or player cannot be linked")
		case len(keeper.Keys)+max(1, len(leaver.Keys)) > maxKeys:
			return fmt.Errorf("a player has at most %d keys; unlink one first", maxKeys)
		case leaver.ID != 0:
			return tx.Merge(keeper.ID, leaver.ID)
		}
		keeper.Keys = append(keeper.Keys, fingerprint)
		return tx.PutPlayer(*keeper)
	}, func(keeper persist.Player) {
		r.retire(leaver.ID, fingerprint, &keeper, "This key now belongs to "+keeper.Name+". Connect again.", asker)
	})
}

// Unlink takes a key away from a player. Its sessions end, apart from the asker's.
func (r *Registry) Unlink(find Finder, fingerprint string, asker *Visitor) (persist.Player, error) {
	return r.change(find, func(tx *persist.Tx, p *persist.Player) error {
		i := slices.Index(p.Keys, fingerprint)
		if i < 0 {
			return fmt.Errorf("%s is not one of your keys; keys lists them", words.Quote(fingerprint))
		}
		if len(p.Keys) == 1 {
			return errors.New("that is your last key; link another first, or use delete --yes")
		}
		p.Keys = slices.Delete(p.Keys, i, i+1)
		return tx.PutPlayer(*p)
	}, func(p persist.Player) {
		r.Dismiss("This key has been unlinked.", func(v *Visitor) bool { return v.Fingerprint == fingerprint && v != asker })
		r.mu.Lock()
		defer r.mu.Unlock()
		r.revokeCodes(p.ID)
	})
}

// Delete removes a player and all their data. Their sessions end, apart from the asker's.
func (r *Registry) Delete(find Finder, asker *Visitor) (persist.Player, error) {
	return r.change(find, func(tx *persist.Tx, p *persist.Player) error {
		tx.DeletePlayer(p.ID)
		p.Keys = nil
		return nil
	}, func(p persist.Player) { r.retire(p.ID, "", nil, "This player has been deleted.", asker) })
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
		r.keep(successor)
	}
	a.mu.Lock()
	a.deleted, a.successor = heir == nil, successor
	a.mu.Unlock()
	r.mu.Unlock()
	r.Dismiss(reason, func(v *Visitor) bool { return v.Account == a && v != asker })
	r.hooks.Retired(a)
}

// Player returns the visitor's player as stored, or as they would be.
func (v *Visitor) Player() (p persist.Player, err error) {
	if v.Guest() {
		return p, ErrGuest
	}
	v.registry.queue.Flush()
	p = persist.Player{ID: v.id, Name: v.Name(), Keys: []string{v.Fingerprint}}
	err = v.registry.store.View(func(tx *persist.Tx) error {
		if stored, found := tx.Player(v.id); found {
			p = stored
		}
		return nil
	})
	return p, err
}
