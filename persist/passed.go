package persist

import (
	"cmp"
	"slices"
)

// LastResult numbers the run that finished last. The numbers only grow.
func (tx *Tx) LastResult() uint64 { return max(tx.bucket(inOpen).Sequence(), uint64(tx.LastRunID())) }

// order places a run among all by when it finished. Schema 1 kept only when it began.
func (r Run) order() uint64 { return cmp.Or(r.result, uint64(r.ID)) }

// Passed returns the nearest run that has overtaken the player's row since they
// were last told. It looks at a bounded number of rows and runs.
func (tx *Tx) Passed(t Table, p Player) (Row, bool) {
	const rowsLookedAt, runsLookedAt = 50, 200
	b := tx.table(t)
	mine, stands := standing(b, p.ID)
	if !stands {
		return Row{}, false
	}
	since := max(p.Told, tx.indexed(RunID(toNumber(mine[:]))).order())
	isNew := func(run Run) bool { return run.order() > since && (p.Told != 0 || run.ID > p.Seen) }
	rows := 0
	wasAhead := func(rival PlayerID) bool {
		runs := 0
		for run := range tx.History(rival, t.Mode) {
			runs++
			if runs > runsLookedAt {
				return false // better told twice than never
			}
			if !isNew(run) && run.Status == Ranked && slices.Contains(run.periods(), t.Period) && run.key(t.By).beats(mine) {
				return true
			}
		}
		return false
	}
	for key := range before(b, at(0, nil), at(0, mine[:])) {
		rows++
		if rows > rowsLookedAt {
			break
		}
		if run := tx.indexed(RunID(toNumber(key))); isNew(run) && !wasAhead(run.Player) {
			return tx.Standing(t, run.Player)
		}
	}
	return Row{}, false
}
