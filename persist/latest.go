package persist

import (
	"encoding/binary"
	"iter"
	"sync/atomic"
)

// latestResults remembers which runs have finished since Open, so that a reader can catch up without a search.
type latestResults struct {
	opened       uint64 // what LastResult returned at Open
	dailies, all ring
}

// ring holds the ids of the runs that finished last, indexed by Run.Order. A failed transaction leaves its entries behind,
// so a reader must check each entry against the stored run.
type ring []atomic.Uint64

func (r ring) at(order uint64) *atomic.Uint64 { return &r[order%uint64(len(r))] }

func newLatestResults() latestResults {
	return latestResults{dailies: make(ring, 1<<14), all: make(ring, 1<<10)}
}

func (l *latestResults) add(run Run) {
	l.all.at(run.result).Store(uint64(run.ID))
	if run.Daily {
		l.dailies.at(run.result).Store(uint64(run.ID))
	}
}

// LastResult returns a number that is at least the Order of every finished run, and less than the Order of any run that finishes later.
func (tx *Tx) LastResult() uint64 {
	return max(tx.bucket(openBucket).Sequence(), uint64(tx.LastRunID()))
}

// DailiesSince returns the daily runs that have finished since LastResult returned result. It leaves out any that finished
// before Open, or more than about 16,000 results ago.
func (tx *Tx) DailiesSince(result uint64) []Run { return tx.finishedSince(tx.latest.dailies, result) }

// ResultsSince returns every run that has finished since LastResult returned result. If that was before Open, or more than about
// a thousand results ago, it returns no runs and reports false.
func (tx *Tx) ResultsSince(result uint64) (runs []Run, known bool) {
	if result < tx.latest.opened || result+uint64(len(tx.latest.all)) < tx.LastResult() {
		return nil, false
	}
	return tx.finishedSince(tx.latest.all, result), true
}

func (tx *Tx) finishedSince(latest ring, result uint64) (runs []Run) {
	last := tx.LastResult()
	for order := max(result, last-uint64(len(latest))) + 1; order <= last; order++ {
		if run, found := tx.Run(RunID(latest.at(order).Load())); found && run.result == order {
			runs = append(runs, run)
		}
	}
	return runs
}

// runsLookedBack bounds a walk through everyone's latest runs to a few milliseconds. A small arcade has fewer runs in a month.
const runsLookedBack = 10_000

// latestRuns yields the id and the stored summary of the runs that began last, newest first.
func (tx *Tx) latestRuns(yield func(RunID, []byte) bool) {
	looked := 0
	for key, data := range backwards(tx.bucket(runsBucket), nil) {
		if looked++; looked > runsLookedBack || len(data) >= headSize && !yield(RunID(toNumber(key)), data) {
			return
		}
	}
}

func playerInSummary(summary []byte) PlayerID {
	return PlayerID(binary.BigEndian.Uint64(summary[atPlayer:]))
}

// LatestRanked yields the ranked runs of the players for whom of reports true, among everyone's latest runs.
func (tx *Tx) LatestRanked(of func(PlayerID) bool) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for id, data := range tx.latestRuns {
			if Status(data[atStatus]) != Ranked || !of(playerInSummary(data)) {
				continue
			}
			if run, readable := decodeRun(id, data); readable && !yield(run) {
				return
			}
		}
	}
}

// LatestPlayers returns up to limit players who have lately tried a daily, starting with whoever did so last.
func (tx *Tx) LatestPlayers(limit int) (players []PlayerID) {
	seen := map[PlayerID]bool{}
	for _, data := range tx.latestRuns {
		if player := playerInSummary(data); data[atDaily] != 0 && !seen[player] {
			seen[player], players = true, append(players, player)
		}
		if len(players) == limit {
			break
		}
	}
	return players
}
