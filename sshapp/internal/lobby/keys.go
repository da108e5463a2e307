package lobby

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const (
	codeLife   = 10 * time.Minute
	codeLength = 12 // 60 bits
	maxKeys    = 16
)

type linkCode struct {
	issuer  *account
	expires time.Time
}

// NewLinkCode returns a code with which another key joins this player, once.
// It replaces the player's earlier code.
func (v *Visitor) NewLinkCode() (code string, expires time.Time, err error) {
	if v.Guest() {
		return "", expires, ErrGuest
	}
	l, now := v.Lobby, v.Lobby.Clock.Now()
	code, expires = l.newCode(codeLength), now.Add(codeLife)
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.codes, func(_ string, c linkCode) bool { return c.issuer.id == v.account.id || !now.Before(c.expires) })
	l.codes[code] = linkCode{issuer: v.account, expires: expires}
	return code[:4] + "-" + code[4:8] + "-" + code[8:], expires, nil
}

func (v *Visitor) redeem(code string) (*account, error) {
	l, now := v.Lobby, v.Lobby.Clock.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	q := l.quotasOf(v.Address)
	if q.guesses == nil {
		q.guesses = rate.NewLimiter(rate.Every(6*time.Second), 10)
	}
	if q.guesses.TokensAt(now) < 1 {
		return nil, errors.New("too many wrong codes from your address; wait a minute")
	}
	code = strings.ToUpper(strings.NewReplacer("-", "", " ", "").Replace(code))
	c, found := l.codes[code]
	if !found || !now.Before(c.expires) {
		q.guesses.AllowN(now, 1)
		return nil, errors.New("that code is wrong, used or expired; run link on your first key for a new one")
	}
	if c.issuer.id == v.account.id {
		return nil, errors.New("that code is this player's own; type it with your other key")
	}
	delete(l.codes, code)
	return c.issuer, nil
}

// Link joins the visitor's keys and history to the player who made the code,
// and returns that player's name.
func (v *Visitor) Link(code string) (string, error) {
	if v.Fingerprint == "" {
		return "", ErrGuest
	}
	issuer, err := v.redeem(code)
	if err != nil {
		return "", err
	}
	var keeper, leaver persist.Player
	err = v.Lobby.writeFor(issuer, func(tx *persist.Tx, p persist.Player) (err error) {
		keeper = p
		leaver, err = v.Lobby.adopt(tx, p, v.Fingerprint)
		return err
	})
	if err != nil {
		return "", err
	}
	v.Lobby.handOver(leaver.ID, keeper, v)
	return keeper.Name, nil
}

// adopt gives a player a key, and all that its own player has. It returns that one.
func (l *Lobby) adopt(tx *persist.Tx, keeper persist.Player, fingerprint string) (persist.Player, error) {
	leaver := l.identify(tx, fingerprint)
	switch {
	case leaver.ID == keeper.ID:
		return leaver, errors.New("that key already belongs to " + keeper.Name)
	case tx.Banned(keeper) || tx.Banned(leaver) || tx.Banned(persist.Player{Keys: []string{fingerprint}}):
		return leaver, errors.New("a banned key or player cannot be linked")
	case len(keeper.Keys)+max(1, len(leaver.Keys)) > maxKeys:
		return leaver, fmt.Errorf("a player has at most %d keys; unlink one first", maxKeys)
	case leaver.Keys != nil:
		return leaver, tx.Merge(keeper.ID, leaver.ID)
	}
	keeper.Keys = append(keeper.Keys, fingerprint)
	return leaver, tx.PutPlayer(keeper)
}

// handOver moves the unfinished runs of a player who has joined another. Where
// both have one of a mode, the earlier goes on.
func (l *Lobby) handOver(from persist.PlayerID, to persist.Player, except *Visitor) {
	defer l.changed()
	l.dismiss("This key now belongs to "+to.Name+". Connect again.", func(v *Visitor) bool { return v.account.id == from && v != except })
	var surplus []*Attempt
	l.mu.Lock()
	if leaver := l.accounts[from]; leaver != nil {
		delete(l.accounts, from)
		if l.accounts[to.ID] == nil {
			l.accounts[to.ID] = newAccount(to, to.Keys[0], leaver.address)
		}
		keeper := l.accounts[to.ID]
		for s, a := range leaver.attempts {
			a.account = keeper
			if other := keeper.attempts[s]; other != nil {
				if other.id < a.id {
					a, other = other, a
				}
				surplus = append(surplus, other)
			}
			keeper.attempts[s] = a
		}
		clear(leaver.attempts)
		l.forgetIfIdle(keeper)
	}
	l.mu.Unlock()
	for _, a := range surplus {
		a.GiveUp()
	}
}

// Keys returns the fingerprints of the visitor's keys.
func (v *Visitor) Keys() (keys []string, err error) {
	if v.Guest() {
		return nil, ErrGuest
	}
	keys = []string{v.Fingerprint}
	err = v.Lobby.store.View(func(tx *persist.Tx) error {
		if p, found := tx.Player(v.account.id); found {
			keys = p.Keys
		}
		return nil
	})
	return keys, err
}

// Unlink takes a key away from the visitor's player.
func (v *Visitor) Unlink(fingerprint string) error {
	err := v.Lobby.writeFor(v.account, func(tx *persist.Tx, p persist.Player) error {
		i := slices.Index(p.Keys, fingerprint)
		if i < 0 {
			return fmt.Errorf("%s is not one of your keys; keys lists them", words.Quote(fingerprint))
		}
		if len(p.Keys) == 1 {
			return errors.New("that is your last key; link another first, or use delete --yes")
		}
		p.Keys = slices.Delete(p.Keys, i, i+1)
		return tx.PutPlayer(p)
	})
	if err != nil {
		return err
	}
	v.Lobby.dismiss("This key has been unlinked.", func(other *Visitor) bool { return other.Fingerprint == fingerprint && other != v })
	v.Lobby.revokeCodes(v.account.id)
	return nil
}

func (l *Lobby) revokeCodes(id persist.PlayerID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.codes, func(_ string, c linkCode) bool { return c.issuer.id == id })
}

// Archive is all that is stored about a player.
type Archive struct {
	Player persist.Player
	Runs   []persist.Run
	// Records holds the moves of the finished runs that still have them. An
	// unfinished run's seed would tell what is to come.
	Records map[persist.RunID][]byte
}

// Export returns the visitor's data.
func (v *Visitor) Export() (Archive, error) {
	if v.Guest() {
		return Archive{}, ErrGuest
	}
	a := Archive{Player: persist.Player{Name: v.Name(), Keys: []string{v.Fingerprint}}, Records: map[persist.RunID][]byte{}}
	v.Lobby.writes.Flush()
	err := v.Lobby.store.View(func(tx *persist.Tx) error {
		if p, found := tx.Player(v.account.id); found {
			a.Player, a.Runs = p, tx.Runs(p.ID)
		}
		for run := range tx.Recent(v.account.id) {
			if run.Status.Finished() {
				a.Records[run.ID] = tx.Record(run)
			}
		}
		return nil
	})
	return a, err
}

// Delete removes the visitor's player and all their data.
func (v *Visitor) Delete() error {
	if v.Guest() {
		return ErrGuest
	}
	return v.Lobby.delete(v.account.id, v)
}

func (l *Lobby) delete(id persist.PlayerID, except *Visitor) error {
	l.mu.Lock()
	a := l.accounts[id]
	l.mu.Unlock()
	err := l.write(func(tx *persist.Tx) error {
		if tx.DeletePlayer(id); a != nil {
			a.deleted.Store(true) // before any queued write can enrol them again
		}
		return nil
	})
	if err != nil {
		if a != nil {
			a.deleted.Store(false)
		}
		return err
	}
	l.dismiss("This player has been deleted.", func(v *Visitor) bool { return v.account.id == id && v != except })
	l.revokeCodes(id)
	l.mu.Lock()
	delete(l.accounts, id)
	l.mu.Unlock()
	l.retract(id)
	return nil
}
