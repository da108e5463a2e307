package calendar

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// Calendar has the deals of every day. It is safe for concurrent use.
type Calendar struct {
	store *persist.Store
	clock *clock.Guard
	zone  *time.Location
}

// NewCalendar draws its deals from the store's secret.
func NewCalendar(store *persist.Store, c *clock.Guard) *Calendar {
	return &Calendar{store, c, time.UTC}
}

// DayFor returns the day whose deal someone gets now: today, or for a guest the
// latest that has closed. It is zero unless the mode is a daily.
func (c *Calendar) DayFor(mode *games.Mode, guest bool) date.Date {
	switch {
	case !mode.Daily:
		return date.Date{}
	case guest:
		return c.LatestClosed()
	default:
		return c.Today()
	}
}

// MayDealToday refuses while it is in doubt which day it is. A try would then reveal the deal of a day
// that has not come, or be spent on a day that is over.
func (c *Calendar) MayDealToday() error {
	if wait := c.clock.WaitForDate(c.DateOf); wait > 0 {
		return fmt.Errorf("the arcade is making sure of the date; dailies open in %d min", (wait+time.Minute-1)/time.Minute)
	}
	return nil
}

// SpoilerError keeps a deal from someone who has yet to play it.
type SpoilerError struct {
	Mode *games.Mode
	// Playable is set if the deal is today's, so that playing it lifts the secret.
	Playable bool
	text     string
}

func (e SpoilerError) Error() string { return "no spoilers: " + e.text }

// MaySee keeps a day's deal, until the day has closed, from all but those who have
// finished their own try. A deal that is no daily's has the zero day, and is open to all.
func (c *Calendar) MaySee(player persist.PlayerID, mode *games.Mode, day date.Date) error {
	if c.Closed(day) {
		return nil
	}
	today := c.Today()
	return c.store.View(func(tx *persist.Tx) error {
		mine, tried := tx.Attempt(player, mode.ID, day)
		refusal := SpoilerError{mode, day == today, "finish your own " + mode.Title() + " first"}
		switch {
		case tried && mine.Status.Finished():
			return nil
		case player == 0 || !tried && day.Before(today):
			refusal.text = "that " + mode.Title() + " closes at " + c.Format(c.Closes(day), "15:04 MST on 2006-01-02")
		}
		return refusal
	})
}

// Seed returns the seed of a day's deal, which nobody can work out without the store.
func (c *Calendar) Seed(mode *games.Mode, day date.Date) games.Seed {
	return c.store.Sign("daily " + mode.ID + " " + day.String())
}

// DayOfDeal finds a ghost run's day by its seed, since a ghost can be raced on a later
// day. It returns the zero date for a deal that is no daily's, or is a year old.
func (c *Calendar) DayOfDeal(mode *games.Mode, run persist.Run, seed games.Seed) date.Date {
	if !mode.Daily || !run.Aside {
		return DayOfTry(run)
	}
	for ago := range 366 {
		if day := run.Date().AddDays(-ago); c.Seed(mode, day) == seed {
			return day
		}
	}
	return date.Date{}
}
