package scores

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// Dailies is how a player stands with today's deals.
type Dailies struct {
	Tries  map[*games.Mode]persist.Run
	Streak int
}

// Dailies returns a player's first tries of today.
func (r *Reader) Dailies(player persist.PlayerID) (Dailies, error) {
	d := Dailies{Tries: map[*games.Mode]persist.Run{}}
	now := r.clock.Now()
	err := r.store.View(func(tx *persist.Tx) error {
		d.Streak = tx.Streak(player, now)
		for _, mode := range r.catalogue.Modes {
			if !mode.Daily {
				continue
			}
			if run, found := tx.Attempt(player, mode.ID, now); found {
				d.Tries[mode] = run
			}
		}
		return nil
	})
	return d, err
}

// MaySee keeps a daily's deal, until its day has closed, from all but those who have finished their own try.
func (r *Reader) MaySee(player persist.PlayerID, mode *games.Mode, day time.Time) error {
	if !mode.Daily || !r.clock.Now().Before(Closes(day)) {
		return nil
	}
	return r.store.View(func(tx *persist.Tx) error {
		mine, tried := tx.Attempt(player, mode.ID, day)
		switch {
		case tried && mine.Status.Finished():
			return nil
		case player == 0 || !tried && day.Before(clock.Day(r.clock.Now())):
			return fmt.Errorf("no spoilers: that %s closes at 01:00 UTC on %s", mode.Title(), Closes(day).Format(time.DateOnly))
		default:
			return fmt.Errorf("no spoilers: finish your own %s first", mode.Title())
		}
	})
}

// grace lets a try that began just before midnight be finished.
const grace = time.Hour

// Closes returns when a day's tries end, and its deals become public.
func Closes(day time.Time) time.Time { return day.AddDate(0, 0, 1).Add(grace) }

// LatestClosed returns the latest day that has closed.
func LatestClosed(now time.Time) time.Time { return clock.Day(now.Add(-grace)).AddDate(0, 0, -1) }

// DailySeed returns the seed of a day's deal, which nobody can work out without the store.
func DailySeed(store *persist.Store, mode *games.Mode, day time.Time) games.Seed {
	return store.Sign("daily " + mode.ID + " " + day.Format(time.DateOnly))
}

// dayOfDeal goes by the seed, since a ghost can be raced on a later day. It
// gives up on a deal that is a year old, and returns the zero time.
func (r *Reader) dayOfDeal(mode *games.Mode, run persist.Run, seed games.Seed) time.Time {
	day := clock.Day(run.Began)
	if !mode.Daily || !run.Aside {
		return day
	}
	for range 366 {
		if DailySeed(r.store, mode, day) == seed {
			return day
		}
		day = day.AddDate(0, 0, -1)
	}
	return time.Time{}
}
