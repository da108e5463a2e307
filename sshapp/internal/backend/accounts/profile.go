package accounts

import (
	"cmp"
	"net/netip"
	"time"

	"github.com/arcade/arcade/persist"
)

// Profile is a player with what is known about them beside their runs.
type Profile struct {
	persist.Player
	Address  netip.Addr // not valid once it is forgotten
	Runs     int
	Banned   bool
	LastSeen time.Time
}

// ProfileOf completes a stored player.
func ProfileOf(tx *persist.Tx, p persist.Player, now time.Time) Profile {
	profile := Profile{Player: p, Runs: tx.RunCount(p.ID), Banned: tx.Banned(p), LastSeen: cmp.Or(p.Visited, p.Joined)}
	for latest := range tx.Recent(p.ID) { // which is all that an earlier release kept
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

// Profile returns the visitor's player as stored, or as they would be.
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
