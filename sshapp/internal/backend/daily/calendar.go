package daily

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// Calendar has the deals of every day. It is safe for concurrent use.
type Calendar struct {
	store *persist.Store
	clock clock.Clock
	modes []*games.Mode
}

// NewCalendar takes the modes that are dailies.
func NewCalendar(store *persist.Store, c clock.Clock, modes []*games.Mode) *Calendar {
	return &Calendar{store, c, modes}
}

// Progress is how far a player has come with today's deals.
type Progress struct {
	Tries  map[*games.Mode]persist.Run
	Streak int
}

// Progress returns a player's first tries of today.
func (c *Calendar) Progress(player persist.PlayerID) (Progress, error) {
	p, now := Progress{Tries: map[*games.Mode]persist.Run{}}, c.clock.Now()
	err := c.store.View(func(tx *persist.Tx) error {
		p.Streak = tx.Streak(player, now)
		for _, mode := range c.modes {
			if run, found := tx.Attempt(player, mode.ID, now); found {
				p.Tries[mode] = run
			}
		}
		return nil
	})
	return p, err
}

// MaySee keeps a day's deal, until the day has closed, from all but those who have
// finished their own try. A deal that is no daily's has the zero day, and is open to all.
func (c *Calendar) MaySee(player persist.PlayerID, mode *games.Mode, day time.Time) error {
	now := c.clock.Now()
	if !now.Before(Closes(day)) {
		return nil
	}
	return c.store.View(func(tx *persist.Tx) error {
		mine, tried := tx.Attempt(player, mode.ID, day)
		switch {
		case tried && mine.Status.Finished():
			return nil
		case player == 0 || !tried && day.Before(clock.Day(now)):
			return fmt.Errorf("no spoilers: that %s closes at %s on %s", mode.Title(), ClosingTime, Closes(day).Format(time.DateOnly))
		default:
			return fmt.Errorf("no spoilers: finish your own %s first", mode.Title())
		}
	})
}

// Seed returns the seed of a day's deal, which nobody can work out without the store.
func (c *Calendar) Seed(mode *games.Mode, day time.Time) games.Seed {
	return c.store.Sign("daily " + mode.ID + " " + day.Format(time.DateOnly))
}

// DayOfDeal finds a ghost run's day by its seed, since a ghost can be raced on a later
// day. It returns the zero time for a deal that is no daily's, or is a year old.
func (c *Calendar) DayOfDeal(mode *games.Mode, run persist.Run, seed games.Seed) time.Time {
	if !mode.Daily || !run.Aside {
		return DayOfTry(run)
	}
	for ago := range 366 {
		if day := clock.Day(run.Began).AddDate(0, 0, -ago); c.Seed(mode, day) == seed {
			return day
		}
	}
	return time.Time{}
}
