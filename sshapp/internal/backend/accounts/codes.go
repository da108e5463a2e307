package accounts

import (
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/random"
)

const (
	codeLifetime = 10 * time.Minute
	codeLength   = 12 // 60 bits
	wordLength   = 6  // 30 bits
)

// linkCode lets another key join the player who made it.
type linkCode struct {
	player  persist.PlayerID
	key     string
	address netip.Addr
	expires time.Time
}

// NewLinkCode returns a single-use code with which another key can join the visitor's player. The code replaces any earlier code of that
// player.
func (v *Visitor) NewLinkCode() (code string, expires time.Time, err error) {
	if v.Guest() {
		return "", expires, ErrGuest
	}
	r := v.registry
	code, expires = r.random.Code(codeLength), r.clock.Now().Add(codeLifetime)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.revokeCodes(v.id)
	r.codes[code] = linkCode{player: v.id, key: v.Fingerprint, address: v.Address, expires: expires}
	return code[:4] + "-" + code[4:8] + "-" + code[8:], expires, nil
}

// revokeCodes removes a player's link code, and every code that has expired. The caller must hold r.mu.
func (r *Registry) revokeCodes(id persist.PlayerID) {
	now := r.clock.Now()
	maps.DeleteFunc(r.codes, func(_ string, c linkCode) bool { return c.player == id || !now.Before(c.expires) })
}

// Merger describes what using a link code would do to the visitor's player.
type Merger struct {
	Leaver Profile // the visitor's player; Joined is zero if nothing of theirs is stored
	Clubs  int     // how many clubs the leaver is in
	Keeper string  // the name of the player who made the code
	// Word is the confirmation that Redeem requires if the leaver has runs, clubs, other keys or a chosen name, and is otherwise empty.
	// It is derived from both the code and the visitor's key, so the maker of a code cannot include it in a command for someone else to
	// paste.
	Word string
}

// Merger says what Redeem would do with a code, and leaves the code valid.
func (v *Visitor) Merger(code string) (m Merger, err error) {
	issuer, err := v.issuerOf(code, false)
	if err != nil {
		return m, err
	}
	defer issuer.Release()
	m.Keeper = issuer.Name()
	if v.Guest() {
		return m, nil
	}
	m.Leaver, err = v.Profile()
	m.Clubs = v.registry.hooks.Clubs(v.id)
	if m.Leaver.Runs > 0 || m.Clubs > 0 || len(m.Leaver.Keys) > 1 || !v.registry.wasSuggested(m.Leaver.Name, v.Fingerprint) {
		m.Word = random.Spell(v.registry.store.Sign("merge "+random.Typed(code)+" "+v.Fingerprint), wordLength)
	}
	return m, cmp.Or(err, v.registry.hooks.MayMerge(issuer.id, v.id))
}

// Redeem uses up a link code, and gives the visitor's keys and history to the player who made the code. If the Merger for the code has a
// Word, word must match it.
func (v *Visitor) Redeem(code, word string) (Change, error) {
	m, err := v.Merger(code)
	if err != nil {
		return Change{}, err
	}
	if m.Word != "" && random.Typed(word) != m.Word {
		v.registry.guesses.Take(limit.Network(v.Address), v.registry.clock.Now())
		return Change{}, errors.New("that is not the word for this key, so nothing was changed; run link CODE again to see it")
	}
	issuer, err := v.issuerOf(code, true)
	if err != nil {
		return Change{}, err
	}
	defer issuer.Release()
	req := v.Own()
	req.find = issuer.Enrol
	return v.registry.Link(req, v.Fingerprint)
}

// issuerOf returns the account that made a link code, which the caller must release. A wrong code counts against the limit on guesses
// from the visitor's address.
func (v *Visitor) issuerOf(code string, useUp bool) (issuer *Account, err error) {
	if v.Fingerprint == "" {
		return nil, ErrGuest
	}
	code = random.Typed(code)
	r, now, from := v.registry, v.registry.clock.Now(), limit.Network(v.Address)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.guesses.Exhausted(from, now) {
		return nil, errors.New("too many wrong codes from your address; wait a minute")
	}
	c, found := r.codes[code]
	if !found || !now.Before(c.expires) {
		r.guesses.Take(from, now)
		return nil, errors.New("that code is wrong, used or expired; run link on your first key for a new one")
	}
	if c.player == v.id {
		return nil, errors.New("that code is this player's own; type it with your other key")
	}
	err = r.store.View(func(tx *persist.Tx) error {
		issuer = r.identify(tx, c.key, c.address)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if useUp {
		delete(r.codes, code)
	}
	r.hold(issuer)
	return issuer, nil
}
