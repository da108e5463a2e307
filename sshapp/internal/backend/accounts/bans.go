package accounts

import (
	"net/netip"
	"slices"

	"github.com/arcade/arcade/persist"
)

// ParseRange reads an address or a CIDR range.
func ParseRange(text string) (netip.Prefix, bool) {
	if address, err := netip.ParseAddr(text); err == nil {
		address = address.Unmap().WithZone("")
		return netip.PrefixFrom(address, address.BitLen()), true
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix.Masked(), err == nil
}

// EnforceBans reads the bans anew, and ends the sessions that they shut out.
func (r *Registry) EnforceBans() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.store.View(func(tx *persist.Tx) error {
		r.bannedRanges = nil
		for _, ban := range tx.Bans() {
			if prefix, isRange := ParseRange(ban.Target); isRange {
				r.bannedRanges = append(r.bannedRanges, prefix)
			}
		}
		for v := range r.visitors {
			if r.banned(tx, v.Arrival) {
				v.Dismiss("You are banned from this arcade.")
			}
		}
		return nil
	})
}

// banned needs the lock.
func (r *Registry) banned(tx *persist.Tx, a Arrival) bool {
	return !a.Admin && (keyBanned(tx, a.Fingerprint) ||
		slices.ContainsFunc(r.bannedRanges, func(banned netip.Prefix) bool { return banned.Contains(a.Address) }))
}

func keyBanned(tx *persist.Tx, fingerprint string) bool {
	p, _ := tx.PlayerByKey(fingerprint)
	return tx.Banned(p) || tx.Banned(persist.Player{Keys: []string{fingerprint}})
}
