package season

import (
	"fmt"
	"strconv"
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

// Options are the dependencies of a Keeper.
type Options struct {
	Store     *persist.Store
	Queue     *writequeue.Queue
	Catalogue *catalogue.Catalogue
	Calendar  *calendar.Calendar
	Clock     clock.Clock
	// MayRewind reports whether the clock is trusted enough to undo the settling of days that now lie in the future.
	MayRewind func() bool
	// NewcomerKeys returns the SSH keys of a player who is online but not stored yet, and nil for any other player.
	NewcomerKeys func(persist.PlayerID) []string
	// Told is called with public news once the news is committed.
	Told func([]events.Event)
	// Closed is called with each of the last few days once its places are final. It may read standings, but must not call Settle.
	Closed func(date.Date)
}

// Keeper computes and caches the standings of days, weeks and months, and awards medals. It is safe for concurrent use.
type Keeper struct {
	o Options
	scoring
	standardsSince date.Date
	// Before this month, a place among the first three earned a medal even without points.
	medalsNeedPointsSince date.Date
	medals                atomic.Pointer[map[persist.PlayerID][]Medal]

	settling sync.Mutex
	unstored bool // a part of the rules has not been stored yet
	winners  map[persist.Table]winner

	grids sharedGrids

	recomputing sync.Mutex // ensures that only one standing is recomputed at a time
	mu          sync.Mutex
	cached      map[Span]*standing
}

// maxCachedRows limits the cache of standings to about 40 MB. Each standing counts as its own rows plus rowsOverhead.
const maxCachedRows, rowsOverhead = 500_000, 100

// NewKeeper returns a Keeper. Its Medals and BestMedal methods report no medals until Settle or Revise has been called.
func NewKeeper(o Options) (*Keeper, error) {
	k := &Keeper{o: o, cached: map[Span]*standing{}, winners: map[persist.Table]winner{}}
	return k, o.Store.View(func(tx *persist.Tx) error {
		k.readRules(tx)
		return nil
	})
}

func (k *Keeper) newStanding(of Span) *standing {
	return &standing{span: of, rule: k.ruleOn(of.Last()), scoring: k.scoring}
}

// withStanding brings a span's standing up to date, and calls do with the standing and the read transaction that it agrees with.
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
		s.byPlayer = nil // the standing may be incomplete, so the next call must recompute it
	}
	return err
}

// standing returns a span's cached standing, or adds an empty one to the cache. When the cache is full it evicts days before longer spans,
// because days are quick to recompute. Otherwise it evicts at random, so that no repeated sequence of requests misses every time.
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
			if rows > maxCachedRows && span.IsDay() == days && !span.Has(today) {
				rows -= cached.size.Load() + rowsOverhead
				delete(k.cached, span)
			}
		}
	}
	k.cached[of] = k.newStanding(of)
	return k.cached[of]
}

// Entry is a row of a standing. Name is empty if the row was left behind when a player was deleted or linked to another.
type Entry struct {
	Rank         int
	Player       persist.PlayerID
	Name         string
	Points, Days int
	// Medal is the place of the medal to show beside the row, or 0. In a month that is over, it is the medal that the row won in that
	// month. In any other standing it is the player's best medal.
	Medal int
}

// Standing is a range of rows from the ranking of a span, together with the reader's own row.
type Standing struct {
	Total       int
	Rows        []Entry
	Mine        Entry // has rank 0 if the player has no row
	Ahead       Entry // the row above Mine; it has rank 0 if there is none
	Provisional bool
	Rule        Rule
}

// Place says where the player stands, in a few words.
func (s Standing) Place() string {
	if s.Mine.Rank == 0 {
		return "no points"
	}
	return words.Count(s.Mine.Points, "points") + ", " + words.Rank(s.Mine.Rank, s.Total)
}

// Chase says where the player stands, and how far they are behind the player above them.
func (s Standing) Chase() string {
	switch gap := s.Ahead.Points - s.Mine.Points; {
	case s.Mine.Rank == 0:
		return "no points"
	case s.Mine.Rank == 1:
		return "1st, with " + strconv.Itoa(s.Mine.Points)
	case gap == 0:
		return words.Ordinal(s.Mine.Rank) + ", level with " + s.Ahead.Shown()
	default:
		return fmt.Sprintf("%s, %d behind %s", words.Ordinal(s.Mine.Rank), gap, s.Ahead.Shown())
	}
}

// Standing returns up to limit rows of a span's standing, after the first skip rows, together with the player's own row. If club is
// not nil, only the club's members are ranked.
func (k *Keeper) Standing(of Span, club *clubs.Club, player persist.PlayerID, skip, limit int) (Standing, error) {
	result := Standing{Provisional: of.Last().After(k.o.Calendar.LatestClosed()), Rule: k.ruleOn(of.Last())}
	err := k.withStanding(of, func(tx *persist.Tx, s *standing) {
		rows := s.among(club)
		row := func(rank int) Entry {
			score := rows[rank-1]
			name, stored := tx.NameOf(score.player)
			r := Entry{Rank: rank, Player: score.player, Name: name, Points: int(score.points), Days: int(score.days)}
			if !of.IsMonth() || result.Provisional {
				if stored { // a deleted player's medals would tell which of the nameless rows are theirs
					r.Medal = k.BestMedal(score.player)
				}
			} else if overall := s.rankIn(s.rows, score); overall <= len(k.medalRows(s)) {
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
		if result.Mine.Rank > 1 {
			result.Ahead = row(result.Mine.Rank - 1)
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

// Shown returns the name to show for the row, which is a placeholder if the row has no name.
func (e Entry) Shown() string { return results.Name(e.Name, e.Player) }
