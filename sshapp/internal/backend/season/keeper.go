package season

import (
	"cmp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/daily"
	"github.com/arcade/arcade/sshapp/internal/base/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

// Options are what a keeper depends on.
type Options struct {
	Store     *persist.Store
	Queue     *writequeue.Queue
	Catalogue *catalogue.Catalogue
	Clock     clock.Clock
	// MayRewind is clock.Watch.MayRewind.
	MayRewind func() bool
	// Told hears of public news once it is committed.
	Told func([]persist.News)
}

// Keeper is safe for concurrent use.
type Keeper struct {
	o        Options
	dailies  []counted
	unstored []counted
	settling sync.Mutex
	medals   atomic.Pointer[map[persist.PlayerID][]Medal]

	working sync.Mutex // one standing is worked out at a time, however many ask
	mu      sync.Mutex
	known   map[stretch]*standing
}

// knownRows bounds the memory of standings that have been browsed, at about 25 MB. Each counts for some rows more than it has.
const knownRows, rowsOverhead = 500_000, 100

// NewKeeper knows of no medal until Settle is called.
func NewKeeper(o Options) (*Keeper, error) {
	k := &Keeper{o: o, known: map[stretch]*standing{}}
	return k, o.Store.View(func(tx *persist.Tx) error {
		k.dailies, k.unstored = readDailies(tx, o.Catalogue.Dailies)
		return nil
	})
}

func (k *Keeper) standing(s stretch) (*standing, error) {
	var changes uint64
	err := k.o.Store.View(func(tx *persist.Tx) error {
		changes = k.changes(tx, s)
		return nil
	})
	lookUp := func() *standing {
		k.mu.Lock()
		defer k.mu.Unlock()
		if known := k.known[s]; known != nil && known.changes >= changes {
			return known
		}
		return nil
	}
	if known := lookUp(); known != nil || err != nil {
		return known, err
	}
	k.working.Lock()
	defer k.working.Unlock()
	if known := lookUp(); known != nil {
		return known, nil
	}
	fresh, err := k.work(s)
	if err == nil {
		k.remember(s, fresh)
	}
	return fresh, err
}

// remember makes room by forgetting days, which are quick to work out, before
// months. Among equals it picks at random, so that no round of requests always misses.
func (k *Keeper) remember(s stretch, fresh *standing) {
	now := k.o.Clock.Now()
	current := monthUpTo(MonthOf(now), daily.LatestClosed(now))
	k.mu.Lock()
	defer k.mu.Unlock()
	k.known[s] = fresh
	rows := 0
	for span, known := range k.known {
		if span.First.Equal(current.First) && span.Days > 1 && span.Days < current.Days { // the month as it stood on an earlier day
			delete(k.known, span)
		} else {
			rows += len(known.rows) + rowsOverhead
		}
	}
	for _, longest := range []int{1, 31} {
		for span, known := range k.known {
			if rows > knownRows && span.Days <= longest && span != s && span != current {
				rows -= len(known.rows) + rowsOverhead
				delete(k.known, span)
			}
		}
	}
}

// Row is a line of a standing. A deleted player's has no name.
type Row struct {
	Rank         int
	Player       persist.PlayerID
	Name         string
	Points, Days int
}

// Page is a part of a standing.
type Page struct {
	Total       int
	Rows        []Row
	Mine        Row // has rank 0 if the player has no row
	Provisional bool
}

// Page returns up to limit rows of a standing, after skipping some, and a player's own. A month has only its closed days.
func (k *Keeper) Page(of Span, player persist.PlayerID, skip, limit int) (Page, error) {
	closed := daily.LatestClosed(k.o.Clock.Now())
	days := monthUpTo(of.First, closed)
	if of.IsDay {
		days = oneDay(of.First)
	}
	page, err := k.page(days, player, skip, limit)
	page.Provisional = of.Last().After(closed)
	return page, err
}

func isOver(month, closed time.Time) bool { return !closed.Before(month.AddDate(0, 1, -1)) }

func (k *Keeper) page(s stretch, player persist.PlayerID, skip, limit int) (page Page, err error) {
	standing, err := k.standing(s)
	if err != nil {
		return page, err
	}
	page.Total = len(standing.rows)
	err = k.o.Store.View(func(tx *persist.Tx) error {
		row := func(rank int) Row {
			score := standing.rows[rank-1]
			p, _ := tx.Player(score.player)
			return Row{rank, score.player, p.Name, int(score.points), int(score.days)}
		}
		for rank := skip + 1; rank <= min(page.Total, skip+limit); rank++ {
			page.Rows = append(page.Rows, row(rank))
		}
		if rank := standing.rankOf[player]; rank > 0 {
			page.Mine = row(int(rank))
		}
		return nil
	})
	return page, err
}

// FirstDay returns the first day on which a daily was ranked, or today.
func (k *Keeper) FirstDay() time.Time {
	first := clock.Day(k.o.Clock.Now())
	_ = k.o.Store.View(func(tx *persist.Tx) error { // the store reports damage
		if day, found := tx.FirstDaily(); found && day.Before(first) {
			first = day
		}
		return nil
	})
	return first
}

// Shown returns a row's name, or what stands in its place.
func (r Row) Shown() string { return cmp.Or(r.Name, "(deleted)") }
