package accounts

import (
	"cmp"
	"net/netip"
	"time"

	"github.com/arcade/arcade/persist"
)

// Profile is a stored player together with some facts that are kept elsewhere in the store.
type Profile struct {
	persist.Player
	Address  netip.Addr // the address that they joined from; the zero value once it has expired
	Runs     int
	Banned   bool
	LastSeen time.Time
}

// ProfileOf returns the profile of a stored player.
func ProfileOf(tx *persist.Tx, p persist.Player, now time.Time) Profile {
	profile := Profile{Player: p, Runs: tx.RunCount(p.ID), Banned: tx.Banned(p), LastSeen: cmp.Or(p.Visited, p.Joined)}
	for latest := range tx.Recent(p.ID) { // Earlier releases stored no visits, so the latest run counts as one.
		if latest.Began.After(profile.LastSeen) {
			profile.LastSeen = latest.Began.Truncate(time.Second)
		}
		break
	}
	if now.Sub(p.Joined) < addressRetention {
		profile.Address, _ = netip.AddrFromSlice(addresses.Get(tx, addressKey(p)))
	}
	return profile
}

// Profile returns the profile of the visitor's player, or ErrGuest. For a player who is not stored yet, only the id, the name and the key
// are set.
func (v *Visitor) Profile() (p Profile, err error) {
	if v.Guest() {
		return p, ErrGuest
	}
	r := v.registry
	v.Budget.Await(r.queue.Flush)
	p.Player = persist.Player{ID: v.id, Name: v.Name(), Keys: []string{v.Fingerprint}}
	err = r.store.View(func(tx *persist.Tx) error {
		if stored, found := tx.Player(v.id); found {
			p = ProfileOf(tx, stored, r.clock.Now())
		}
		return nil
	})
	return p, err
}
