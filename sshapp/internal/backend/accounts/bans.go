package accounts

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// ParseRange parses a CIDR range, or an IP address as a range of one. It reports whether the text is either.
func ParseRange(text string) (netip.Prefix, bool) {
	if address, err := netip.ParseAddr(text); err == nil {
		address = address.Unmap().WithZone("")
		return netip.PrefixFrom(address, address.BitLen()), true
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix.Masked(), err == nil
}

// EnforceBans reloads the bans from the store, and ends the sessions of everyone who is banned.
func (r *Registry) EnforceBans() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.store.View(func(tx *persist.Tx) error {
		r.bannedRanges = map[netip.Prefix]persist.Ban{}
		for _, ban := range tx.Bans() {
			if prefix, isRange := ParseRange(ban.Target); isRange {
				r.bannedRanges[prefix] = ban
			}
		}
		for v := range r.visitors {
			if err := r.checkBans(tx, v.Arrival); err != nil {
				v.Dismiss(words.Sentence(err.Error()))
			}
		}
		return nil
	})
}

// BanError is the error with which a banned visitor is refused. Its text is written for that visitor.
type BanError struct {
	persist.Ban
	calendar *calendar.Calendar
}

func (e BanError) Error() string {
	text := "you are banned from this arcade"
	if !e.Until.IsZero() {
		text += " until " + e.calendar.Moment(e.Until)
	}
	return strings.TrimSpace(text + ". " + e.Message)
}

// checkBans returns a BanError if the arrival's address, key or player is banned. Of several bans, the error names the one that ends
// last. An admin is never refused. The caller must hold r.mu.
func (r *Registry) checkBans(tx *persist.Tx, a Arrival) error {
	var bans []persist.Ban
	p, _ := tx.PlayerByKey(a.Fingerprint)
	for _, key := range append(p.Keys, a.Fingerprint) {
		if ban, found := tx.BanOn(key); found {
			bans = append(bans, ban)
		}
	}
	for prefix, ban := range r.bannedRanges {
		if prefix.Contains(a.Address) {
			bans = append(bans, ban)
		}
	}
	if bans == nil || a.Admin() {
		return nil
	}
	never := time.Unix(1<<40, 0)
	last := slices.MaxFunc(bans, func(a, b persist.Ban) int { return cmp.Or(a.Until, never).Compare(cmp.Or(b.Until, never)) })
	return BanError{last, r.calendar}
}

func keyBanned(tx *persist.Tx, fingerprint string) bool {
	p, _ := tx.PlayerByKey(fingerprint)
	return tx.Banned(p) || tx.Banned(persist.Player{Keys: []string{fingerprint}})
}
