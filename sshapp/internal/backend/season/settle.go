package season

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
)

// The kinds of news that the season makes.
const (
	DailyNews = "daily"
	MedalNews = "medal"
	RuleNews  = "season" // the current month has been rescored under a new rule
)

// newsworthyDays is how long after a day or a month its winners are still news.
const newsworthyDays = 7

// Settle announces the winners of the days that have closed since the last call, and brings every month's medals up to date. If a
// clock that was ahead caused days to be settled too soon, Settle undoes that. It is cheap when nothing has changed.
func (k *Keeper) Settle() error {
	k.settling.Lock()
	defer k.settling.Unlock()
	now, closed := k.o.Clock.Now(), k.o.Calendar.LatestClosed()
	var due, ahead bool
	err := k.o.Store.View(func(tx *persist.Tx) error {
		// Allow one day of difference, so that a clock that is set back around midnight does not cause the same news to be told twice.
		ahead = persist.Settled.Get(tx).After(closed.AddDays(1)) && k.o.MayRewind()
		_, played := tx.FirstDaily()
		due = played && !tx.Busy() && persist.Settled.Get(tx).Before(closed)
		return nil
	})
	err = cmp.Or(err, k.storeRules(now))
	if ahead && err == nil {
		err = k.commit(func(tx *persist.Tx) []events.Event {
			persist.Settled.Set(tx, closed)
			removeAwardsFrom(tx, closed.AddDays(1))
			events.Retract(tx, func(n events.Event) bool { return n.At.After(now) && (n.Kind == DailyNews || n.Kind == MedalNews) })
			return nil
		})
	}
	if due && err == nil {
		err = k.closeDays(closed, now)
	}
	return errors.Join(err, k.revise())
}

// Revise brings the medals up to date after past results have changed, as they do after a ban or a void. Unlike Settle, it closes no
// day.
func (k *Keeper) Revise() error {
	k.settling.Lock()
	defer k.settling.Unlock()
	return k.revise()
}

func (k *Keeper) revise() error {
	var stale []Span
	var closed date.Date
	var newWinners []persist.RunID
	err := k.o.Store.View(func(tx *persist.Tx) error {
		closed = persist.Settled.Get(tx)
		if first, found := tx.FirstDaily(); found && !tx.Busy() {
			var changes map[date.Date]uint64
			newWinners, changes = k.newWinners(tx, first, closed)
			stale = staleMonths(tx, Month(first), closed, changes)
		}
		return nil
	})
	err = errors.Join(err, k.tellWinners(newWinners))
	for _, month := range stale {
		err = errors.Join(err, k.giveMedals(month, closed, k.o.Clock.Now()))
	}
	return errors.Join(err, k.loadMedals())
}

func (k *Keeper) commit(change func(*persist.Tx) []events.Event) error {
	var told []events.Event
	err := k.o.Queue.Commit(func(tx *persist.Tx) error {
		told = change(tx)
		return nil
	}, nil)
	if err == nil {
		k.o.Told(told)
	}
	return err
}

func staleMonths(tx *persist.Tx, first Span, closed date.Date, changes map[date.Date]uint64) (stale []Span) {
	for month := first; !month.Last().After(closed); month = month.Add(1) {
		if stored, found := awardOf(tx, month.First); !found || stored.Changes != changes[month.First] {
			stale = append(stale, month)
		}
	}
	return stale
}

// postedDays is how many days are posted at most when several close at once. That covers a weekend, and does not flood a chat.
const postedDays = 3

// closeDays marks the days up to closed as settled, and announces the latest of those that were not settled before.
func (k *Keeper) closeDays(closed date.Date, now time.Time) error {
	var first date.Date
	err := k.commit(func(tx *persist.Tx) (told []events.Event) {
		first = slices.MaxFunc([]date.Date{closed.AddDays(-newsworthyDays), persist.Settled.Get(tx)}, date.Date.Compare).AddDays(1)
		for day := first; !day.After(closed); day = day.AddDays(1) {
			for _, c := range k.dailies {
				if run := winnerOf(tx, c.table(day)); run != 0 {
					told = append(told, events.Add(tx, events.Everyone, events.Event{At: now, Kind: DailyNews, Run: run}))
				}
			}
		}
		persist.Settled.Set(tx, closed)
		return told
	})
	first = slices.MaxFunc([]date.Date{first, closed.AddDays(1 - postedDays)}, date.Date.Compare)
	for day := first; err == nil && !day.After(closed); day = day.AddDays(1) {
		k.o.Closed(day)
	}
	return err
}

func (k *Keeper) giveMedals(month Span, closed date.Date, now time.Time) error {
	var medals award
	var rows []score
	err := k.withStanding(month, func(_ *persist.Tx, s *standing) {
		medals = k.award(s)
		rows = slices.Clone(s.rows[:len(medals.Places)])
	})
	if err != nil {
		return err
	}
	recent := !closed.After(month.Add(1).First.AddDays(newsworthyDays))
	return k.commit(func(tx *persist.Tx) (told []events.Event) {
		former, again := awardOf(tx, month.First)
		putAward(tx, medals)
		for i, row := range slices.Backward(rows) {
			if !again && recent || again && changedHands(tx, former.Places, i, row) {
				item := events.Event{At: now, Kind: MedalNews, Month: month.First, Place: i + 1, Corrected: again}
				told = append(told, events.Add(tx, events.Everyone, item))
			}
		}
		return told
	})
}

func (k *Keeper) loadMedals() error {
	return k.o.Store.View(func(tx *persist.Tx) error {
		all := map[persist.PlayerID][]Medal{}
		for _, medals := range slices.Backward(awards(tx)) {
			for i, m := range medals.Places {
				all[m.Player] = append(all[m.Player], Medal{medals.Month, i + 1})
			}
		}
		delete(all, 0) // id 0 marks a medal without a holder, but it is also the id of every guest
		for _, won := range all {
			slices.SortStableFunc(won, func(a, b Medal) int { return a.Place - b.Place })
		}
		k.medals.Store(&all)
		return nil
	})
}
