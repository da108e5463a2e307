package calendar

import (
	"encoding/binary"
	"encoding/hex"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
)

// spentTries records which dailies an SSH key has tried on the days that are still open. Without it, deleting a player or unlinking a
// key would give the key a second first try.
//
// A record's name is the day, followed by an HMAC of the day and the key. Its value maps each mode to the id of the first run, masked
// with other bytes of the same HMAC. So nobody can trace a record to a key, a player or a run without both the key and the store's
// secret.
const spentTries persist.Collection[map[string]uint64] = "spent-tries"

func (c *Calendar) spentRecord(key string, day date.Date) (name string, mask uint64) {
	mac := c.store.Sign("spent " + day.String() + " " + key)
	return day.String() + " " + hex.EncodeToString(mac[:16]), binary.BigEndian.Uint64(mac[16:])
}

// FirstTries returns the run on which a player's try at each daily was spent on a day, by the id of the mode. That run is the earliest
// among the player's own try and the tries that their keys made for other players. The player need not be in the store.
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

// KeepSpent records, under each of a player's keys, the player's tries on the days that are still open. Call it before the player is
// deleted or loses a key.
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
