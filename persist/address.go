package persist

import (
	"net/netip"
	"slices"
	"time"
)

func (p Player) addressKey() []byte {
	return append(number(int(max(0, p.Joined.Unix()))), number(p.ID)...)
}

// SetAddress notes where a player joined from.
func (tx *Tx) SetAddress(p Player, address netip.Addr) {
	if address.IsValid() {
		tx.put(inAddresses, p.addressKey(), address.AsSlice())
	}
}

// Address returns where a player joined from, until that is forgotten.
func (tx *Tx) Address(p Player) (netip.Addr, bool) {
	return netip.AddrFromSlice(tx.get(inAddresses, p.addressKey()))
}

// ForgetAddresses takes one small step at forgetting those of players who joined
// before a moment, and reports whether there may be more. Read-only, it only looks.
func (tx *Tx) ForgetAddresses(before time.Time) (more bool) {
	keys := slices.DeleteFunc(firstKeys(forwards(tx.bucket(inAddresses), nil), pruneStep), func(key []byte) bool {
		return int64(toNumber(key[:8])) > before.Unix()
	})
	if !tx.raw.Writable() {
		return len(keys) > 0
	}
	for _, key := range keys {
		tx.remove(inAddresses, key)
	}
	return len(keys) == pruneStep
}
