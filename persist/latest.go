package persist

import (
	"encoding/binary"
	"sync/atomic"
)

// latestDailies is a ring of the ids of the daily runs that finished most recently since Open, indexed by Run.Order. A
// failed transaction leaves its entries behind, so a reader must check each entry against the stored run.
type latestDailies [1 << 14]atomic.Uint64

func (l *latestDailies) at(order uint64) *atomic.Uint64 { return &l[order%uint64(len(l))] }

// LastResult returns a number that is at least the Order of every finished run, and less than the Order of any run that finishes later.
func (tx *Tx) LastResult() uint64 {
	return max(tx.bucket(openBucket).Sequence(), uint64(tx.LastRunID()))
}

// DailiesSince returns the daily runs that have finished since LastResult returned result. It leaves out any that finished
// before Open, or more than about 16,000 results ago.
func (tx *Tx) DailiesSince(result uint64) (runs []Run) {
	last := tx.LastResult()
	for order := max(result, last-uint64(len(tx.latest))) + 1; order <= last; order++ {
		if run, found := tx.Run(RunID(tx.latest.at(order).Load())); found && run.result == order {
			runs = append(runs, run)
		}
	}
	return runs
}

// runsLookedBack bounds a walk through everyone's latest runs to a few milliseconds. A small arcade has fewer runs in a month.
const runsLookedBack = 20_000

// latestRuns yields the id and the stored summary of the runs that began last, newest first.
func (tx *Tx) latestRuns(yield func(RunID, []byte) bool) {
	looked := 0
	for key, data := range backwards(tx.bucket(runsBucket), nil) {
		if looked++; looked > runsLookedBack || len(data) >= headSize && !yield(RunID(toNumber(key)), data) {
			return
		}
	}
}

func playerOf(summary []byte) PlayerID { return PlayerID(binary.BigEndian.Uint64(summary[atPlayer:])) }

// LatestPlayers returns up to limit players who have lately tried a daily, starting with whoever did so last.
func (tx *Tx) LatestPlayers(limit int) (players []PlayerID) {
	seen := map[PlayerID]bool{}
	for _, data := range tx.latestRuns {
		if player := playerOf(data); data[atDaily] != 0 && !seen[player] {
			seen[player], players = true, append(players, player)
		}
		if len(players) == limit {
			break
		}
	}
	return players
}
