package persist

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"time"

	"github.com/arcade/arcade/persist/date"
)

// A season's standing is worked out from the tables of dailies, which never expire. The store keeps only what those tables
// cannot show: the places of deleted players, and the latest day that is settled.

// vacancyPrefix starts the key of a deleted player's row in a daily's table. The value is a random id, which reveals
// nothing about the player's own id.
const vacancyPrefix = 'v'

// Place is a row of a daily's table. In a place that was kept after a deletion or a merge, Player is a stand-in: an id that no player has.
type Place struct {
	Player PlayerID
	Run    RunID
	// Figure is what the table ranks by: milliseconds, moves or a score.
	Figure int
	Vacant bool // its player was deleted
}

func placeOf(t Table, key, holder []byte) Place {
	p := Place{Player: PlayerID(toNumber(holder)), Run: RunID(toNumber(key)), Figure: int(binary.BigEndian.Uint32(key))}
	if t.By == ByScore {
		p.Figure = int(math.MaxUint32 - binary.BigEndian.Uint32(key))
	}
	return p
}

// Places returns a daily's table, best first, with the places that deleted players have left.
func (tx *Tx) Places(t Table) (places []Place) {
	b := tx.bucket(tablesBucket).Bucket(t.dailyName())
	if b == nil {
		return nil
	}
	vacant := keysOf(forwards(b, []byte{vacancyPrefix}))
	addVacant := func(before []byte) {
		for ; len(vacant) > 0 && (before == nil || bytes.Compare(vacant[0][1:], before) < 0); vacant = vacant[1:] {
			place := placeOf(t, vacant[0][1:], b.Get(vacant[0]))
			place.Vacant = true
			places = append(places, place)
		}
	}
	for key, value := range newCountedSet(b).from(0) {
		addVacant(key)
		places = append(places, placeOf(t, key, value[:8]))
	}
	addVacant(nil)
	return places
}

// Changes returns a number that grows whenever a daily's table changes.
func (tx *Tx) Changes(t Table) uint64 {
	if b := tx.bucket(tablesBucket).Bucket(t.dailyName()); b != nil {
		return b.Sequence()
	}
	return 0
}

// FirstDaily returns the earliest day for which any daily has a table.
func (tx *Tx) FirstDaily() (day date.Date, found bool) {
	for name := range forwards(tx.bucket(tablesBucket), []byte(dailyPrefix)) {
		day, err := date.Parse(string(name[len(dailyPrefix):][:len(time.DateOnly)]))
		return day, err == nil
	}
	return day, false
}

// leaveVacancies records the places that a player keeps after deletion, and returns the random id that replaces the player's own.
func (tx *Tx) leaveVacancies(id PlayerID) (standIn PlayerID) {
	end := dailyPrefix + cmp.Or(string(tx.get(metaBucket, []byte(metaPlaces))), string(Day(Settled.Get(tx).AddDays(1))))
	standIn, holders := tx.unusedID(), tx.holders(id)
	for _, name := range tx.tablesOf(id) {
		if !bytes.HasPrefix(name, []byte(dailyPrefix)) {
			continue
		}
		b := tx.bucket(tablesBucket).Bucket(name)
		for _, holder := range holders {
			key, stands := standing(b, holder)
			if holder == id {
				holder = standIn
			}
			if stands && string(name) < end {
				tx.setErr(b.Put(append([]byte{vacancyPrefix}, key[:]...), number(holder)))
			}
		}
	}
	return standIn
}
