package accounts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
)

// guestPrefix starts every guest's name. A player's name cannot contain a space, so nobody can take a guest for a player.
const guestPrefix = "guest "

// nameGuest gives a guest a name for the visit. The name follows the rule for names, and must not look like a player's,
// or like that of another guest who is connected.
func (v *Visitor) nameGuest(typed string) error {
	r := v.registry
	name, err := names.Clean(typed)
	if err := cmp.Or(err, r.Allowed(name)); err != nil {
		return err
	}
	if strings.Trim(name, "0123456789") == "" {
		return errors.New("guests who have no name are numbered, so a guest's name needs more than digits")
	}
	claims, taken := names.Claims(name), false
	defer r.hooks.Changed()
	r.mu.Lock()
	defer r.mu.Unlock()
	err = r.store.View(func(tx *persist.Tx) error {
		taken = slices.ContainsFunc(claims, func(claim string) bool { _, found := tx.PlayerByClaim(claim); return found })
		return nil
	})
	for other := range r.visitors {
		taken = taken || other != v && slices.ContainsFunc(other.guestClaims, func(claim string) bool { return slices.Contains(claims, claim) })
	}
	if err != nil || taken {
		return cmp.Or(err, fmt.Errorf("%w; try another", persist.ErrNameTaken))
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.name, v.guestClaims = guestPrefix+name, claims
	return nil
}

// Unnamed reports whether the visitor still has the name that the arcade gave them.
func (v *Visitor) Unnamed() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.Guest() {
		return v.guestClaims == nil
	}
	return names.IsGenerated(v.name)
}

// ChooseName changes the visitor's own name: a player's for good, and a guest's for the visit.
func (v *Visitor) ChooseName(typed string) error {
	if v.Guest() {
		return v.nameGuest(typed)
	}
	_, err := v.registry.Rename(v.Own(), typed, KeepLock)
	return err
}
