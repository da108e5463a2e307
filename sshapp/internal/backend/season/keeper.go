package season

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

// Options are what a keeper depends on.
type Options struct {
	Store     *persist.Store
	Queue     *writequeue.Queue
	Catalogue *catalogue.Catalogue
	Calendar  *calendar.Calendar
	Clock     clock.Clock
	// MayRewind is clock.Watch.MayRewind.
	MayRewind func() bool
	// NewcomerKeys is accounts.Registry.NewcomerKeys.
	NewcomerKeys func(persist.PlayerID) []string
	// Told hears of public news once it is committed.
	Told func([]events.Event)
}

// Keeper is safe for concurrent use.
type Keeper struct {
	o              Options
	dailies        []countedDaily
	standardsSince date.Date
	medals         atomic.Pointer[map[persist.PlayerID][]Medal]

	settling sync.Mutex
	unstored bool // some of the rules above are
	winners  map[persist.Table]winner

	recomputing sync.Mutex // one standing is worked out at a time, however many ask
	mu          sync.Mutex
	cached      map[Span]*standing
}

// maxCachedRows bounds the memory of standings that have been browsed, at about 40 MB. Each counts for some rows more than it has.
const maxCachedRows, rowsOverhead = 500_000, 100

// NewKeeper knows of no medal until Settle is called.
func NewKeeper(o Options) (*Keeper, error) {
	k := &Keeper{o: o, cached: map[Span]*standing{}, winners: map[persist.Table]winner{}}
	return k, o.Store.View(func(tx *persist.Tx) error {
		k.readRules(tx)
		return nil
	})
}

func (k *Keeper) newStanding(of Span) *standing {
	return &standing{span: of, rule: k.ruleOn(of.First), dailies: k.dailies}
}

// look shows a standing, and the state of the store that it agrees with.
func (k *Keeper) withStanding(of Span, do func(*persist.Tx, *standing)) error {
	s := k.standing(of)
	s.mu.Lock()
	defer s.mu.Unlock()
	err := k.o.Store.View(func(tx *persist.Tx) error {
		if !s.catchUp(tx) {
			k.recomputing.Lock()
			defer k.recomputing.Unlock()
			s.recompute(tx)
		}
		do(tx, s)
		return nil
	})
	if err != nil {
		s.byPlayer = nil // it may have been read in part
	}
	return err
}

// standing makes room by forgetting days, which are quick to work out, before
// months. Among equals it picks at random, so that no round of requests always misses.
func (k *Keeper) standing(of Span) *standing {
	today := k.o.Calendar.Today()
	k.mu.Lock()
	defer k.mu.Unlock()
	if s := k.cached[of]; s != nil {
		return s
	}
	var rows int64
	for _, cached := range k.cached {
		rows += cached.size.Load() + rowsOverhead
	}
	for _, days := range []bool{true, false} {
		for span, cached := range k.cached {
			if rows > maxCachedRows && span.IsDay == days && !span.Has(today) {
				rows -= cached.size.Load() + rowsOverhead
				delete(k.cached, span)
			}
		}
	}
	k.cached[of] = k.newStanding(of)
	return k.cached[of]
}

// Entry is a line of a standing. One that a deletion or a link has left has no name.
type Entry struct {
	Rank         int
	Player       persist.PlayerID
	Name         string
	Points, Days int
	// Medal is the place that the row won, in a month that is over. Anywhere else it is the player's best.
	Medal int
}

// Standing is a part of a standing.
type Standing struct {
	Total       int
	Rows        []Entry
	Mine        Entry // has rank 0 if the player has no row
	Provisional bool
	Rule        Rule
}

// Place says where the player stands, in a few words.
func (s Standing) Place() string {
	if s.Mine.Rank == 0 {
		return "no points"
	}
	return fmt.Sprintf("%s, #%d of %d", words.Count(s.Mine.Points, "points"), s.Mine.Rank, s.Total)
}

// Standing returns up to limit rows of a standing, after skipping some, and a player's own. A nil club is everyone.
func (k *Keeper) Standing(of Span, club *clubs.Club, player persist.PlayerID, skip, limit int) (Standing, error) {
	result := Standing{Provisional: of.Last().After(k.o.Calendar.LatestClosed()), Rule: k.ruleOn(of.First)}
	err := k.withStanding(of, func(tx *persist.Tx, s *standing) {
		rows := s.among(club)
		row := func(rank int) Entry {
			score := rows[rank-1]
			p, _ := tx.Player(score.player)
			r := Entry{Rank: rank, Player: score.player, Name: p.Name, Points: int(score.points), Days: int(score.days)}
			if of.IsDay || result.Provisional {
				r.Medal = k.BestMedal(p.ID)
			} else if overall := s.rankIn(s.rows, score); overall <= medalsInAMonth {
				r.Medal = overall
			}
			return r
		}
		result.Total = len(rows)
		for rank := skip + 1; rank <= min(result.Total, skip+limit); rank++ {
			result.Rows = append(result.Rows, row(rank))
		}
		if mine, has := s.byPlayer[player]; has && club.Has(player) {
			result.Mine = row(s.rankIn(rows, mine))
		}
	})
	return result, err
}

// FirstDay returns the first day on which a daily was ranked, or today.
func (k *Keeper) FirstDay() date.Date {
	first := k.o.Calendar.Today()
	_ = k.o.Store.View(func(tx *persist.Tx) error { // the store reports damage
		if day, found := tx.FirstDaily(); found && day.Before(first) {
			first = day
		}
		return nil
	})
	return first
}

// Shown returns a row's name, or what stands in its place.
func (e Entry) Shown() string { return results.Name(e.Name, e.Player) }
