package accounts

import (
	"bytes"
	"math"
	"net/netip"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
)

// addressRetention is how long the address that a player joined from is kept.
const addressRetention = 30 * 24 * time.Hour

// addressBatchSize bounds the work of one call to ForgetOldAddresses.
const addressBatchSize = 200

const addresses = persist.AddressesBucket

// addressKey returns the key of a player's address. The key starts with the time of joining, so that the oldest addresses come first.
func addressKey(p persist.Player) []byte {
	return persist.Key(uint64(max(0, p.Joined.Unix())), uint64(p.ID))
}

func putAddress(tx *persist.Tx, p persist.Player, address netip.Addr) {
	if address.IsValid() {
		addresses.Put(tx, addressKey(p), address.AsSlice())
	}
}

func oldAddresses(tx *persist.Tx, now time.Time, limit int) (keys [][]byte) {
	newest := addressKey(persist.Player{ID: math.MaxUint64, Joined: now.Add(-addressRetention)})
	return slices.DeleteFunc(addresses.FirstKeys(tx, limit), func(key []byte) bool { return bytes.Compare(key, newest) > 0 })
}

// HasOldAddresses reports whether ForgetOldAddresses has anything to do.
func HasOldAddresses(tx *persist.Tx, now time.Time) bool { return len(oldAddresses(tx, now, 1)) > 0 }

// ForgetOldAddresses removes some of the addresses that have been kept for long enough, and reports whether there may be more.
func ForgetOldAddresses(tx *persist.Tx, now time.Time) (more bool) {
	keys := oldAddresses(tx, now, addressBatchSize)
	for _, key := range keys {
		addresses.Delete(tx, key)
	}
	return len(keys) == addressBatchSize
}

// Review returns the step of a repair that removes the addresses that cannot be read, or that belong to no player.
func Review() persist.Review {
	return addresses.RemoveUnless(func(tx *persist.Tx, key, value []byte) bool {
		_, valid := netip.AddrFromSlice(value)
		p, found := tx.Player(persist.PlayerID(persist.LastNumber(key)))
		return valid && found && bytes.Equal(key, addressKey(p))
	})
}
