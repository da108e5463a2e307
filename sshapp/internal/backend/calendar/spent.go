package calendar

import (
	"encoding/binary"
	"encoding/hex"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

// spentTries keeps a key's tries spent after the key has left the player who made them, until their day closes.
//
// A record's name is the day and an HMAC of the day and the key. Its value has the id of the first run of each mode, masked with
// other bytes of that HMAC. So a record leads to no key, player or run, unless one has both the key and the store's secret.
const spentTries persist.Collection[map[string]uint64] = "spent-tries"

func (c *Calendar) spentRecord(key string, day date.Date) (name string, mask uint64) {
	mac := c.store.Sign("spent " + day.String() + " " + key)
	return day.String() + " " + hex.EncodeToString(mac[:16]), binary.BigEndian.Uint64(mac[16:])
}

// FirstTries returns, for each daily that has been tried on a day, the id of the earliest run that counts against a player.
// That is the player's own, or one that any of their keys brought along. The player need not be stored.
func (c *Calendar) FirstTries(tx *persist.Tx, p persist.Player, day date.Date, dailies ...*games.Mode) map[string]persist.RunID {
	first := map[string]persist.RunID{}
	for _, mode := range dailies {
		if run, tried := tx.Attempt(p.ID, mode.ID, day); tried {
			first[mode.ID] = run.ID
		}
	}
	for _, key := range p.Keys {
		name, mask := c.spentRecord(key, day)
		tries, _ := spentTries.Get(tx, name)
		for mode, masked := range tries {
			if id := persist.RunID(masked ^ mask); first[mode] == 0 || id < first[mode] {
				first[mode] = id
			}
		}
	}
	return first
}

// KeepSpent notes a player's tries of the open days under each of their keys. Call it before the player is deleted or loses a key.
func (c *Calendar) KeepSpent(tx *persist.Tx, p persist.Player, dailies []*games.Mode) {
	certain := c.clock.Certain()
	for _, day := range []date.Date{c.DateOf(certain.Add(-grace)), c.DateOf(certain), c.Today()} {
		first := c.FirstTries(tx, p, day, dailies...)
		if len(first) == 0 {
			continue
		}
		for _, key := range p.Keys {
			name, mask := c.spentRecord(key, day)
			tries := map[string]uint64{}
			for mode, id := range first {
				tries[mode] = uint64(id) ^ mask
			}
			spentTries.Put(tx, name, tries)
		}
	}
}

// KeepsClosedDays reports whether ForgetClosedDays has anything to do.
func (c *Calendar) KeepsClosedDays(tx *persist.Tx) bool {
	for oldest := range spentTries.All(tx, "") {
		return oldest < c.firstOpenDate()
	}
	return false
}

// ForgetClosedDays removes what KeepSpent has stored for days that have closed.
func (c *Calendar) ForgetClosedDays(tx *persist.Tx) {
	open := c.firstOpenDate()
	for name := range spentTries.All(tx, "") {
		if name < open {
			spentTries.Delete(tx, name)
		}
	}
}

func (c *Calendar) firstOpenDate() string {
	return c.LatestClosed().AddDays(1).String()
}
