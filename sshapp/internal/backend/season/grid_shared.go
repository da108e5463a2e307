package season

import (
	"cmp"
	"slices"
	"sync"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
)

// sharedGrids caches the part of each grid that is the same for all its readers, until the store next changes. When a result
// comes in, every screen that shows the grid is refreshed at once, and only the first has to read the store.
type sharedGrids struct {
	mu      sync.Mutex
	version int
	byKey   map[gridKey]Grid
}

type gridKey struct {
	day    date.Date
	club   *clubs.Club
	closed bool
}

const maxSharedGrids = 32

// sharedGrid returns a grid with every member of a club, or with the leaders of the whole arcade. The caller must not change it.
func (k *Keeper) sharedGrid(tx *persist.Tx, s *standing, club *clubs.Club) Grid {
	cache, key := &k.grids, gridKey{s.span.First, club, k.o.Calendar.Closed(s.span.First)}
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if g, found := cache.byKey[key]; found && cache.version == tx.Version() {
		return g
	}
	g := k.readGrid(tx, s, key)
	if cache.version != tx.Version() || cache.byKey == nil || len(cache.byKey) == maxSharedGrids {
		cache.version, cache.byKey = tx.Version(), map[gridKey]Grid{}
	}
	if !tx.Failed() {
		cache.byKey[key] = g
	}
	return g
}

func (k *Keeper) readGrid(tx *persist.Tx, s *standing, key gridKey) Grid {
	ranked := s.among(key.club)
	g := Grid{Day: key.day, Club: key.club, Played: len(ranked)}
	if key.club == nil {
		ranked = ranked[:min(len(ranked), gridRows)]
	}
	g.Rows = slices.Grow(g.Rows, len(ranked))
	for i, row := range ranked {
		g.Rows = append(g.Rows, k.rankedRow(tx, s, i+1, row))
	}
	if len(g.Rows) < gridRows || key.club != nil {
		g.Rows = append(g.Rows, k.rowsWithoutResult(tx, s, key)...)
	}
	if key.club == nil {
		g.Rows = g.Rows[:min(len(g.Rows), gridRows)]
	}
	for i, mode := range k.o.Catalogue.Dailies {
		column := Column{Mode: mode}
		if key.club != nil {
			column.Best, column.Leader = rankTries(g.Rows, i, k.counted(mode).By)
		} else if first := tx.Rows(k.counted(mode).table(key.day), 0, 1); first != nil {
			column.Best, column.Leader = first[0].Run, results.Name(first[0].Name, first[0].Run.Player)
		}
		g.Columns = append(g.Columns, column)
	}
	return g
}

// regularDays is how long someone stays in the grid of a whole arcade after they last played, or after they joined if they never have.
// A club's members stay in its grid however long ago they played.
const regularDays = 30

// rowsWithoutResult returns the rows of those who have no place in the day's standing, starting with whoever played last.
// Once the day has closed, it leaves out those who did not play on it.
func (k *Keeper) rowsWithoutResult(tx *persist.Tx, s *standing, key gridKey) (rows []GridRow) {
	people := key.club.Players()
	switch {
	case key.club != nil:
	case tx.Players() <= gridRows: // a small arcade also lists those who have yet to play at all
		for _, p := range tx.PlayersAfter(0, gridRows) {
			people = append(people, p.ID)
		}
	default:
		people = tx.LatestPlayers(clubs.MaxMembers)
	}
	for _, id := range people {
		if _, ranked := s.byPlayer[id]; ranked {
			continue
		}
		p, found := tx.Player(id)
		last := lastPlayed(tx, id, key.day)
		if key.closed && last != key.day || key.club == nil && key.day.DaysSince(cmp.Or(last, k.o.Calendar.DateOf(p.Joined))) > regularDays {
			continue
		}
		if found && !tx.Banned(p) {
			rows = append(rows, k.gridRow(tx, key.day, Entry{Player: id, Name: p.Name}))
		}
	}
	slices.SortFunc(rows, func(a, b GridRow) int { return cmp.Or(b.LastPlayed.Compare(a.LastPlayed), cmp.Compare(a.Name, b.Name)) })
	return rows
}

// rankTries gives each ranked try in a column its place among the rows, and returns the best try's run and player.
func rankTries(rows []GridRow, column int, by persist.Metric) (best persist.Run, leader string) {
	var ranked []*GridRow
	for i, row := range rows {
		if row.Tries[column].Run.Status == persist.Ranked {
			ranked = append(ranked, &rows[i])
		}
	}
	slices.SortFunc(ranked, func(a, b *GridRow) int { return a.Tries[column].Run.Compare(b.Tries[column].Run, by) })
	for i, row := range slices.Backward(ranked) {
		row.Tries[column].Rank, row.Tries[column].Total = i+1, len(ranked)
		best, leader = row.Tries[column].Run, row.Name
	}
	return best, leader
}
