package season

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
)

// standing is the cached ranking of a span, as it was when the store was last read.
type standing struct {
	span Span
	rule Rule
	scoring
	size atomic.Int64

	mu        sync.Mutex // taken before a transaction begins, so that none is older than the cached rows
	rows      []score
	byPlayer  map[persist.PlayerID]score // nil until the standing has been computed
	byClub    map[*clubs.Club][]score    // emptied whenever rows changes
	seen      storeVersion
	checkedAt int                       // the store's version when catchUp last ran
	linked    map[persist.PlayerID]bool // the players who have a row that was filed under another id before a link
}

// storeVersion identifies the state of the store from which a standing was computed.
type storeVersion struct {
	changes    uint64 // the total change count of the standing's tables
	lastResult uint64
}

func changesIn(tx *persist.Tx, span Span, dailies []countedDaily) (n uint64) {
	for day := range span.Days() {
		for _, c := range dailies {
			n += tx.Changes(c.table(day))
		}
	}
	return n
}

func (s *standing) recordVersion(tx *persist.Tx) {
	s.seen = storeVersion{changes: changesIn(tx, s.span, s.dailies), lastResult: tx.LastResult()}
	s.byClub = nil
	s.size.Store(int64(len(s.rows)))
}

// recompute builds the standing from scratch, by reading every row of its tables.
func (s *standing) recompute(tx *persist.Tx) {
	days := map[persist.PlayerID][]tally{}
	for day := range s.span.Days() {
		for player, sum := range s.readDay(tx, day) {
			days[player] = append(days[player], sum)
		}
	}
	s.rows, s.byPlayer = make([]score, 0, len(days)), make(map[persist.PlayerID]score, len(days))
	s.linked = map[persist.PlayerID]bool{}
	for player, played := range days {
		s.rows = append(s.rows, s.scoreOf(player, played))
	}
	if s.rule == ByStandard {
		s.setOrders(tx)
	}
	slices.SortFunc(s.rows, s.rule.compare)
	for i := range s.rows {
		s.assignPlayer(tx, &s.rows[i])
	}
	s.recordVersion(tx)
}

// earning is a place on a daily's table, and what it is worth.
type earning struct {
	persist.Place
	points int
}

func (s *standing) earnings(tx *persist.Tx, c countedDaily, day date.Date) []earning {
	places := tx.Places(c.table(day))
	all := make([]earning, 0, len(places))
	for i, place := range places {
		if s.rule == ByPlace {
			all = append(all, earning{place, pointsByPlace(i+1, len(places))})
		} else if !place.Vacant {
			all = append(all, earning{place, c.points(place.Figure)})
		}
	}
	return all
}

// earnedOn returns everyone's results of a day that count.
func (s *standing) earnedOn(tx *persist.Tx, day date.Date) (all []earning) {
	for _, c := range s.dailies {
		all = append(all, s.earnings(tx, c, day)...)
	}
	return s.best(day, all)
}

func (s *standing) readDay(tx *persist.Tx, day date.Date) map[persist.PlayerID]tally {
	sums := map[persist.PlayerID]tally{}
	for _, e := range s.earnedOn(tx, day) {
		sums[e.Player] = sums[e.Player].plus(tally{int32(e.points), e.Run}, s.rule)
	}
	return sums
}

// setOrder sets the row's tie-break order to when the run row.reached finished, and returns that run's day. Another run of the same
// day may have been dealt earlier but finished later, so the caller must check those runs too.
func (row *score) setOrder(tx *persist.Tx) (day date.Date) {
	run, _ := tx.Run(row.reached)
	row.order = run.Order()
	return run.Date()
}

// setOrders sets each row's tie-break order to when the row reached its points. A table does not record when its runs finished, so
// setOrders reads the runs of each row's last counted day.
func (s *standing) setOrders(tx *persist.Tx) {
	ending := map[date.Date]map[persist.PlayerID]*score{}
	for i := range s.rows {
		day := s.rows[i].setOrder(tx)
		if ending[day] == nil {
			ending[day] = map[persist.PlayerID]*score{}
		}
		ending[day][s.rows[i].holder] = &s.rows[i]
	}
	for day, rows := range ending {
		for _, e := range s.earnedOn(tx, day) {
			if row := rows[e.Player]; row != nil && e.points > 0 && e.Run != row.reached {
				run, _ := tx.Run(e.Run)
				row.order = max(row.order, run.Order())
			}
		}
	}
}

// assignPlayer sets the player to whom a row belongs now, and adds the row to byPlayer. It must be called for the rows in order, best
// first. If a link has left a player with several rows, the player keeps the best, and the others get player 0.
func (s *standing) assignPlayer(tx *persist.Tx, row *score) {
	if !tx.Taken(row.player) {
		run, _ := tx.Run(row.reached)
		row.player = cmp.Or(run.Player, row.player)
		s.linked[row.player] = true
	}
	if _, named := s.byPlayer[row.player]; named {
		row.player = 0
	} else {
		s.byPlayer[row.player] = *row
	}
}

// catchUp updates the standing with the results that have been saved since the last update. It reports false if the standing must be
// recomputed instead, for example because something other than a new result has changed the tables.
func (s *standing) catchUp(tx *persist.Tx) (ok bool) {
	if s.byPlayer != nil && s.checkedAt == tx.Version() {
		return true
	}
	s.checkedAt = tx.Version()
	unexplained := changesIn(tx, s.span, s.dailies) - s.seen.changes
	switch {
	case s.byPlayer == nil:
		return false
	case unexplained == 0:
		return true
	case s.rule == ByPlace:
		return false
	}
	var players []persist.PlayerID
	for _, run := range tx.DailiesSince(s.seen.lastResult) {
		if s.hasRow(tx, run) { // each such run accounts for exactly one change to a table
			players = append(players, run.Player)
		}
	}
	// A week can begin in a month that is over, in which a linked player's rows stay apart. Only recompute keeps them so.
	if uint64(len(players)) != unexplained || slices.ContainsFunc(players, func(p persist.PlayerID) bool { return s.linked[p] }) {
		return false
	}
	for _, player := range players {
		s.put(s.scoreNow(tx, player))
	}
	s.recordVersion(tx)
	return true
}

func (s *standing) scoreNow(tx *persist.Tx, player persist.PlayerID) score {
	played := slices.DeleteFunc(s.daysOf(tx, player, s.span), func(day tally) bool { return day.reached == 0 })
	row := s.scoreOf(player, played)
	day := row.setOrder(tx)
	for _, e := range s.earnedBy(tx, player, day) {
		if run, _ := tx.Run(e.Run); e.points > 0 {
			row.order = max(row.order, run.Order())
		}
	}
	return row
}

func (s *standing) hasRow(tx *persist.Tx, run persist.Run) bool {
	i := slices.IndexFunc(s.dailies, func(c countedDaily) bool { return c.Mode == run.Mode })
	if i < 0 || run.Status != persist.Ranked || !s.span.Has(run.Date()) {
		return false
	}
	row, _ := tx.Standing(s.dailies[i].table(run.Date()), run.Player)
	return row.Run.ID == run.ID
}

// daysOf returns what a player's tries have earned on each day of a span.
func (s scoring) daysOf(tx *persist.Tx, player persist.PlayerID, span Span) (days []tally) {
	for day := range span.Days() {
		days = append(days, total(s.earnedBy(tx, player, day)))
	}
	return days
}

// put inserts or replaces a player's row. It shifts only the rows between the old position and the new.
func (s *standing) put(row score) {
	was := len(s.rows)
	if old, had := s.byPlayer[row.player]; had {
		was = s.rankIn(s.rows, old) - 1
	} else {
		s.rows = append(s.rows, row)
	}
	at, _ := slices.BinarySearchFunc(s.rows[:was], row, s.rule.compare)
	copy(s.rows[at+1:], s.rows[at:was])
	// A row can also move down: a late try of yesterday's daily can leave the points equal, but make the tie-break order later.
	for ; at+1 < len(s.rows) && s.rule.compare(s.rows[at+1], row) < 0; at++ {
		s.rows[at] = s.rows[at+1]
	}
	s.rows[at], s.byPlayer[row.player] = row, row
}

func (s *standing) rankIn(rows []score, row score) int {
	at, _ := slices.BinarySearchFunc(rows, row, s.rule.compare)
	return at + 1
}

// maxCachedClubs limits how many clubs' rows a standing keeps.
const maxCachedClubs = 16

// among returns the rows of a club's members, or all rows if club is nil. The caller must not change them.
func (s *standing) among(club *clubs.Club) []score {
	if club == nil {
		return s.rows
	}
	rows, cached := s.byClub[club]
	if cached {
		return rows
	}
	for _, member := range club.Members {
		if row, has := s.byPlayer[member.Player]; has {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, s.rule.compare)
	if s.byClub == nil || len(s.byClub) == maxCachedClubs {
		s.byClub = map[*clubs.Club][]score{}
		s.size.Store(int64(len(s.rows)))
	}
	s.byClub[club] = rows
	s.size.Add(int64(len(rows) + len(club.Members)))
	return rows
}
