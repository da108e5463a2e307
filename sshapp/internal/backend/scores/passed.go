package scores

import (
	"slices"
	"sync"

	"github.com/arcade/arcade/persist"
)

// These limits bound the search for someone who has overtaken a player: the rows that it reads above the player's own, and the runs
// that it reads of each player.
const rowsLookedAt, runsLookedAt = 20, 200

// passedBy returns the row of someone who has overtaken a player since the player was last told of rivals. It prefers fellows, who are
// the other members of the player's clubs, and then the nearest row.
func passedBy(tx *persist.Tx, t persist.Table, p persist.Player, fellows []persist.PlayerID) (persist.Row, bool) {
	if len(fellows) > 0 {
		if row, found := passedAmong(tx, t, p, fellows); found {
			return row, true
		}
	}
	return passedAmong(tx, t, p, nil)
}

// passedAmong does the search of passedBy among the given players, or among everyone if among is nil.
func passedAmong(tx *persist.Tx, t persist.Table, p persist.Player, among []persist.PlayerID) (persist.Row, bool) {
	mine, above := tx.Above(t, p.ID, among, rowsLookedAt)
	myRuns := sync.OnceValue(func() []persist.Run { return append(latestOn(tx, t, p.ID), mine) })
	for _, theirs := range above {
		if p.HasHeardOf(theirs) {
			continue
		}
		var then persist.Run // the player's best when the other's run finished
		for _, run := range myRuns() {
			if run.Order() < theirs.Order() && (then.ID == 0 || run.Beats(then, t.By)) {
				then = run
			}
		}
		wasAhead := func(run persist.Run) bool {
			return (p.HasHeardOf(run) || run.Order() < then.Order()) && run.Beats(then, t.By)
		}
		if then.ID != 0 && !slices.ContainsFunc(latestOn(tx, t, theirs.Player), wasAhead) {
			return tx.Standing(t, theirs.Player)
		}
	}
	return persist.Row{}, false
}

// latestOn returns those of a player's latest runs that count for a table.
func latestOn(tx *persist.Tx, t persist.Table, player persist.PlayerID) (runs []persist.Run) {
	looked := 0
	for run := range tx.History(player, t.Mode) {
		looked++
		if looked > runsLookedAt {
			break
		}
		if run.Status == persist.Ranked && t.Period.Has(run.Date()) {
			runs = append(runs, run)
		}
	}
	return runs
}
