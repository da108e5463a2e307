package persist

import (
	"cmp"
	"math/rand/v2"
	"strconv"

	"github.com/arcade/arcade/persist/date"
	bolt "go.etcd.io/bbolt"
)

// A merge must not change the results of a month that is over. So the merged player's dailies of such months keep their
// own rows, beside those of the player who remains. The rows are filed under a stand-in, which is a random id that no
// player has. Each such run stores its stand-in, so the rows and the lists of stand-ins can be rebuilt from the runs.

// standIns holds the list of each player's stand-ins.
const standIns Collection[[]PlayerID] = "stand-ins"

func (id PlayerID) text() string { return strconv.FormatUint(uint64(id), 36) }

// holder returns the id that the run's rows are filed under.
func (r Run) holder() PlayerID { return cmp.Or(r.standIn, r.Player) }

// holders returns every id that a player's rows may be filed under, their own first.
func (tx *Tx) holders(id PlayerID) []PlayerID {
	others, _ := standIns.Get(tx, id.text())
	return append([]PlayerID{id}, others...)
}

func (tx *Tx) addStandIns(id PlayerID, more ...PlayerID) {
	if len(more) > 0 {
		standIns.Put(tx, id.text(), append(tx.holders(id)[1:], more...))
	}
}

func (tx *Tx) unusedID() (id PlayerID) {
	for id == 0 || tx.Taken(id) {
		id = PlayerID(rand.Uint64())
	}
	return id
}

// firstOpenMonth returns the first day of the earliest month that is not wholly settled.
func (tx *Tx) firstOpenMonth() date.Date { return Settled.Get(tx).AddDays(1).FirstOfMonth() }

// bestRow returns the key of the best row that a player has on a table.
func (tx *Tx) bestRow(table *bolt.Bucket, id PlayerID) (best rowKey, found bool) {
	for _, holder := range tx.holders(id) {
		if key, stands := standing(table, holder); stands && (!found || key.beats(best)) {
			best, found = key, true
		}
	}
	return best, found
}
