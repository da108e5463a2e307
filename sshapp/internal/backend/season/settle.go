package season

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/daily"
)

// The kinds of news that the season makes.
const (
	DailyNews = "daily"
	MedalNews = "medal"
)

// newsworthyDays is how long after a day or a month its winners are still news.
const newsworthyDays = 7

// Settle closes the days that are over, each once, and brings every month's
// medals up to date. It takes back what a clock that ran ahead has settled too
// soon. It costs little when nothing has changed.
func (k *Keeper) Settle() error {
	k.settling.Lock()
	defer k.settling.Unlock()
	now := k.o.Clock.Now()
	closed := daily.LatestClosed(now)
	var due, ahead bool
	err := k.o.Store.View(func(tx *persist.Tx) error {
		// A day's leeway keeps a clock that is set back at midnight from telling the same news twice.
		ahead = tx.Settled().After(closed.AddDate(0, 0, 1)) && k.o.MayRewind()
		_, played := tx.FirstDaily()
		due = played && !tx.Busy() && tx.Settled().Before(closed)
		return nil
	})
	err = cmp.Or(err, k.storeDailies())
	if ahead && err == nil {
		err = k.commit(func(tx *persist.Tx) []persist.News {
			tx.Unsettle(closed, func(n persist.News) bool { return n.At.After(now) && (n.Kind == DailyNews || n.Kind == MedalNews) })
			return nil
		})
	}
	if due && err == nil {
		err = k.commit(func(tx *persist.Tx) []persist.News { return k.closeDays(tx, closed, now) })
	}
	return errors.Join(err, k.revise())
}

// Revise brings the medals up to date after a change to the past. It closes no day.
func (k *Keeper) Revise() error {
	k.settling.Lock()
	defer k.settling.Unlock()
	return k.revise()
}

func (k *Keeper) revise() error {
	var stale []time.Time
	var closed time.Time
	err := k.o.Store.View(func(tx *persist.Tx) error {
		closed = tx.Settled()
		if first, found := tx.FirstDaily(); found && !tx.Busy() {
			stale = k.staleMonths(tx, MonthOf(first), closed)
		}
		return nil
	})
	for _, month := range stale {
		err = errors.Join(err, k.award(month, closed, k.o.Clock.Now()))
	}
	return errors.Join(err, k.loadMedals())
}

func (k *Keeper) commit(change func(*persist.Tx) []persist.News) error {
	var told []persist.News
	err := k.o.Queue.Commit(func(tx *persist.Tx) error {
		told = change(tx)
		return nil
	}, nil)
	if err == nil {
		k.o.Told(told)
	}
	return err
}

func (k *Keeper) staleMonths(tx *persist.Tx, first, closed time.Time) (stale []time.Time) {
	podiums := tx.Podiums()
	for month := first; isOver(month, closed); month = month.AddDate(0, 1, 0) {
		i := slices.IndexFunc(podiums, func(p persist.Podium) bool { return p.Month.Equal(month) })
		if i < 0 || podiums[i].Changes != k.changes(tx, monthUpTo(month, closed)) {
			stale = append(stale, month)
		}
	}
	return stale
}

func (k *Keeper) closeDays(tx *persist.Tx, closed, now time.Time) (told []persist.News) {
	for day := closed.AddDate(0, 0, 1-newsworthyDays); !day.After(closed); day = day.AddDate(0, 0, 1) {
		for _, table := range k.tables(day) {
			if first := tx.Rows(table, 0, 1); first != nil && day.After(tx.Settled()) {
				told = append(told, tx.AddNews(persist.Everyone, persist.News{At: now, Kind: DailyNews, Run: first[0].Run.ID}))
			}
		}
	}
	tx.Settle(closed)
	return told
}

func (k *Keeper) award(month, closed, now time.Time) error {
	standing, err := k.standing(monthUpTo(month, closed))
	if err != nil {
		return err
	}
	podium := podiumOf(month, standing)
	return k.commit(func(tx *persist.Tx) (told []persist.News) {
		again := slices.ContainsFunc(tx.Podiums(), func(p persist.Podium) bool { return p.Month.Equal(month) })
		tx.PutPodium(podium)
		if again || closed.After(month.AddDate(0, 1, newsworthyDays)) {
			return nil
		}
		for place := len(podium.Places); place > 0; place-- {
			told = append(told, tx.AddNews(persist.Everyone, persist.News{At: now, Kind: MedalNews, Month: month, Place: place}))
		}
		return told
	})
}

func (k *Keeper) loadMedals() error {
	return k.o.Store.View(func(tx *persist.Tx) error {
		all := map[persist.PlayerID][]Medal{}
		for _, podium := range slices.Backward(tx.Podiums()) {
			for i, m := range podium.Places {
				all[m.Player] = append(all[m.Player], Medal{podium.Month, i + 1})
			}
		}
		for _, medals := range all {
			slices.SortStableFunc(medals, func(a, b Medal) int { return a.Place - b.Place })
		}
		k.medals.Store(&all)
		return nil
	})
}
