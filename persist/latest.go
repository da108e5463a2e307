package persist

import "sync/atomic"

// latestDailies holds those that finished last since Open, each at its Order. A
// transaction that failed leaves its entries, so a reader checks each against the run.
type latestDailies [1 << 14]atomic.Uint64

func (l *latestDailies) at(order uint64) *atomic.Uint64 { return &l[order%uint64(len(l))] }

// LastResult numbers the run that finished last. The numbers only grow.
func (tx *Tx) LastResult() uint64 {
	return max(tx.bucket(openBucket).Sequence(), uint64(tx.LastRunID()))
}

// DailiesSince returns the dailies that have finished since LastResult had a value.
// It knows only of the latest few thousand runs since Open, and leaves out any others.
func (tx *Tx) DailiesSince(result uint64) (runs []Run) {
	last := tx.LastResult()
	for order := max(result, last-uint64(len(tx.latest))) + 1; order <= last; order++ {
		if run, found := tx.Run(RunID(tx.latest.at(order).Load())); found && run.result == order {
			runs = append(runs, run)
		}
	}
	return runs
}
