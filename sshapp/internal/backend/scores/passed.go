package scores

import (
	"slices"
	"sync"

	"github.com/arcade/arcade/persist"
)

// These limits bound the search for someone who has overtaken a player: the rows that it reads above the player's own, and the runs
// that it reads of each player.
const rowsLookedAt, runsLookedAt = 20, 200

// Rivals returns, for each mode, the row of at most one rival who has overtaken the player. It prefers fellows, who are the other
// members of the player's clubs, and then the nearest row.
//
// Results are numbered in the order in which they finished. Rivals considers only those after told, or after the player's stored Told
// if that is later. It returns the number of the newest result as latest, for the caller to pass as told next time.
func (r *Reader) Rivals(player persist.PlayerID, isFellow func(persist.PlayerID) bool, told uint64) ([]Placing, uint64, error) {
	var rivals []Placing
	var latest uint64
	err := r.store.View(func(tx *persist.Tx) error {
		latest = tx.LastResult()
		me, stored := tx.Player(player)
		if !stored || latest == told {
			return nil
		}
		me.Told = max(me.Told, told)
		search := newSearch(tx, me, isFellow)
		for _, mode := range r.catalogue.Modes {
			if mode.Shared() || search.complete && search.fresh[mode.ID] == nil {
				continue
			}
			tables := []Query{MainTable(mode, r.calendar.Today())}
			if mode.Daily {
				tables = append(tables, MainTable(mode, r.calendar.Today().AddDays(-1)))
			}
			for _, q := range tables {
				if row, found := search.passedOn(q.Table()); found {
					rivals = append(rivals, Placing{Query: q, Row: row})
					break
				}
			}
		}
		return nil
	})
	return rivals, latest, err
}

// search looks for those who have overtaken a player. It starts from the new results, so its cost does not grow with the player's clubs.
type search struct {
	tx       *persist.Tx
	me       persist.Player
	isFellow func(persist.PlayerID) bool
	// fresh has the ranked runs that the player has not heard of, by mode. Unless complete is set, it has only the latest of fellows.
	fresh    map[string][]persist.Run
	complete bool
}

func newSearch(tx *persist.Tx, me persist.Player, isFellow func(persist.PlayerID) bool) search {
	runs, complete := tx.ResultsSince(me.Told)
	candidates := slices.Values(runs)
	if !complete {
		candidates = tx.LatestRanked(isFellow)
	}
	s := search{tx, me, isFellow, map[string][]persist.Run{}, complete}
	for run := range candidates {
		if run.Status == persist.Ranked && !me.HasHeardOf(run) {
			s.fresh[run.Mode] = append(s.fresh[run.Mode], run)
		}
	}
	return s
}

// passedOn returns the row of someone who has overtaken the player on a table.
func (s search) passedOn(t persist.Table) (persist.Row, bool) {
	mine, _ := s.tx.Above(t, s.me.ID, nil, 0)
	var better []*persist.Run
	for i, run := range s.fresh[t.Mode] {
		if mine.ID != 0 && run.Beats(mine, t.By) && t.Period.Has(run.Date()) {
			better = append(better, &s.fresh[t.Mode][i])
		}
	}
	if mine.ID == 0 || s.complete && better == nil {
		return persist.Row{}, false
	}
	slices.SortFunc(better, func(a, b *persist.Run) int { return b.Compare(*a, t.By) })
	var fellows []persist.PlayerID
	for _, run := range better {
		if len(fellows) < rowsLookedAt && s.isFellow(run.Player) && !slices.Contains(fellows, run.Player) {
			fellows = append(fellows, run.Player)
		}
	}
	if fellows != nil {
		if row, found := passedAmong(s.tx, t, s.me, fellows); found {
			return row, true
		}
	}
	return passedAmong(s.tx, t, s.me, nil)
}

// passedAmong returns the nearest row of someone who has overtaken a player since the player was last told of rivals.
// It looks among the given players, or among everyone if among is nil.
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
	looked, first := 0, t.Period.First()
	for run := range tx.History(player, t.Mode) {
		looked++
		if looked > runsLookedAt || run.Date().Before(first) {
			break
		}
		if run.Status == persist.Ranked && t.Period.Has(run.Date()) {
			runs = append(runs, run)
		}
	}
	return runs
}
