package season

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist"
)

// standing is the rows of a day or a month, as of the latest look at the store.
type standing struct {
	span    Span
	rule    Rule
	dailies []counted
	size    atomic.Int64

	mu       sync.Mutex // taken before the transaction begins, so that no look goes back in time
	rows     []score
	byPlayer map[persist.PlayerID]score // nil until it has been worked out
	seen     mark
}

// mark is how far a store had come.
type mark struct {
	changes uint64 // of a standing's tables
	lastRun persist.RunID
	open    []persist.RunID // the dailies that were being played
}

func changesIn(tx *persist.Tx, span Span, dailies []counted) (n uint64) {
	for day := range span.Days() {
		for _, c := range dailies {
			n += tx.Changes(c.table(day))
		}
	}
	return n
}

func (s *standing) markNow(tx *persist.Tx) {
	s.seen = mark{changes: changesIn(tx, s.span, s.dailies), lastRun: tx.LastRunID()}
	for _, run := range tx.OpenRuns() {
		if run.Daily {
			s.seen.open = append(s.seen.open, run.ID)
		}
	}
	s.size.Store(int64(len(s.rows)))
}

// workOut reads every row of the tables.
func (s *standing) workOut(tx *persist.Tx) {
	days := map[persist.PlayerID][]tally{}
	for day := range s.span.Days() {
		for player, sum := range s.readDay(tx, day) {
			days[player] = append(days[player], sum)
		}
	}
	s.rows, s.byPlayer = make([]score, 0, len(days)), make(map[persist.PlayerID]score, len(days))
	for player, played := range days {
		s.rows = append(s.rows, scoreOf(player, played, s.rule))
	}
	slices.SortFunc(s.rows, s.rule.compare)
	for i := range s.rows {
		s.name(tx, &s.rows[i])
	}
	s.markNow(tx)
}

func (s *standing) readDay(tx *persist.Tx, day time.Time) map[persist.PlayerID]tally {
	sums := map[persist.PlayerID]tally{}
	for _, c := range s.dailies {
		places := tx.Places(c.table(day))
		for i, place := range places {
			points := c.points(place.Figure)
			if s.rule == ByPlace {
				points = pointsByPlace(i+1, len(places))
			} else if place.Vacant {
				continue
			}
			sums[place.Player] = sums[place.Player].plus(tally{int32(points), place.Run}, s.rule)
		}
	}
	return sums
}

// name takes the rows from the top. Where a link has left a player several, the first is theirs and the others are nobody's.
func (s *standing) name(tx *persist.Tx, row *score) {
	if !tx.Taken(row.player) {
		run, _ := tx.Run(row.reached)
		row.player = cmp.Or(run.Player, row.player)
	}
	if _, named := s.byPlayer[row.player]; named {
		row.player = 0
	} else {
		s.byPlayer[row.player] = *row
	}
}

// longestCatchUp is the most runs that are worth reading one by one.
const longestCatchUp = 20_000

// catchUp takes in the results since the last look. It fails if anything else has changed the tables.
func (s *standing) catchUp(tx *persist.Tx) (ok bool) {
	unexplained := changesIn(tx, s.span, s.dailies) - s.seen.changes
	switch {
	case s.byPlayer == nil:
		return false
	case unexplained == 0:
		return true
	case s.rule == ByPlace || tx.LastRunID()-s.seen.lastRun > longestCatchUp:
		return false
	}
	candidates, players := slices.Clone(s.seen.open), []persist.PlayerID{}
	for id := s.seen.lastRun + 1; id <= tx.LastRunID(); id++ {
		candidates = append(candidates, id)
	}
	for _, id := range candidates {
		if run, _ := tx.Run(id); s.hasRow(tx, run) { // each has changed one table once
			players = append(players, run.Player)
		}
	}
	if uint64(len(players)) != unexplained {
		return false
	}
	for _, player := range players {
		played := slices.DeleteFunc(daysOf(tx, player, s.span, s.dailies), func(day tally) bool { return day.reached == 0 })
		s.put(scoreOf(player, played, s.rule))
	}
	s.markNow(tx)
	return true
}

func (s *standing) hasRow(tx *persist.Tx, run persist.Run) bool {
	i := slices.IndexFunc(s.dailies, func(c counted) bool { return c.Mode == run.Mode })
	if i < 0 || run.Status != persist.Ranked || !s.span.Has(run.Began) {
		return false
	}
	row, _ := tx.Standing(s.dailies[i].table(run.Began), run.Player)
	return row.Run.ID == run.ID
}

// daysOf returns what a player has earned on each day of a span that is not over.
func daysOf(tx *persist.Tx, player persist.PlayerID, span Span, dailies []counted) (days []tally) {
	for day := range span.Days() {
		var sum tally
		for _, c := range dailies {
			if run, _ := tx.Attempt(player, c.Mode, day); run.Status == persist.Ranked {
				sum = sum.plus(tally{int32(c.pointsOf(run)), run.ID}, ByStandard)
			}
		}
		days = append(days, sum)
	}
	return days
}

// put takes a row that is new or has gained, and moves only those that it passes.
func (s *standing) put(row score) {
	was := s.rankOf(row.player) - 1
	if was < 0 {
		was, s.rows = len(s.rows), append(s.rows, row)
	}
	at, _ := slices.BinarySearchFunc(s.rows[:was], row, s.rule.compare)
	copy(s.rows[at+1:], s.rows[at:was])
	s.rows[at], s.byPlayer[row.player] = row, row
}

// rankOf returns 0 for a player who has no row.
func (s *standing) rankOf(player persist.PlayerID) int {
	row, has := s.byPlayer[player]
	if !has {
		return 0
	}
	at, _ := slices.BinarySearchFunc(s.rows, row, s.rule.compare)
	return at + 1
}
