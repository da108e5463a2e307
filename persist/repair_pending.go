package persist

import "fmt"

// mendWork replaces a damaged entry of pending work with what the entry must have said, judging by the stored players and runs.
func (r *repairer) mendWork(v *review, key []byte) {
	if _, sound := v.workAt(key); sound {
		return
	}
	id := PlayerID(toNumber(key))
	w := work{Next: key} // For a player who is still there, the work can only be to rebuild their rows.
	switch {
	case len(key) != numberSize:
		v.drop(pendingBucket, key)
		return
	case v.get(playersBucket, key) == nil:
		w = v.workOfFormerPlayer(id)
	}
	if left := v.RunCount(id); w.Gone && w.Heir == 0 && left > 0 {
		r.fault(fmt.Sprintf("the record of what became of a former player is lost, and no other player has any of their runs, "+
			"so their deletion was finished (runs left: %d)", left))
	}
	v.mend(pendingBucket, describeEntry(pendingBucket, string(key))+" is wrong", func() { PutJSON(v.Tx, pendingBucket, key, w) })
}

// workOfFormerPlayer works out whether a player who is gone was merged or deleted. A merge transfers some runs at once,
// and each run records who played it, so a transferred run shows who the heir is.
func (v *review) workOfFormerPlayer(id PlayerID) work {
	played := map[PlayerID]bool{id: true} // the ids under which the former player's runs were played
	for run := range v.runsAt(forwards(v.bucket(historyBucket), number(id))) {
		played[run.series] = true
	}
	for run := range v.runsAt(forwards(v.bucket(runsBucket), nil)) {
		if !played[run.series] || v.get(playersBucket, number(run.Player)) == nil {
			continue
		}
		w := work{Gone: true, Heir: run.Player, Until: v.firstOpenMonth()}
		if holders := v.holders(w.Heir); len(holders) > 1 { // A merge adds its stand-in last.
			w.StandIn = holders[len(holders)-1]
		}
		return w
	}
	return work{Gone: true}
}
