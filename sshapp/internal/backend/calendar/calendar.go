package calendar

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// Calendar converts between moments and the arcade's dates, and provides each day's deals. It is safe for concurrent use.
type Calendar struct {
	store *persist.Store
	clock *clock.Guard
	eras  eras
}

// Open returns a Calendar that follows the store's time zone, and derives its deals from the store's secret.
func Open(store *persist.Store, guard *clock.Guard) (*Calendar, error) {
	c := &Calendar{store: store, clock: guard}
	return c, store.View(func(tx *persist.Tx) (err error) {
		c.eras, err = readEras(tx)
		return err
	})
}

// DayFor returns the day whose deal a visitor gets now. A player gets today's deal, and a guest gets that of the latest day that has
// closed. If the mode is not a daily, DayFor returns the zero date.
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

// MayDealToday returns an error while today's date is in doubt. A try that was dealt then could reveal the deal of a future day, or be
// spent on a day that is over.
func (c *Calendar) MayDealToday() error {
	if wait := c.clock.WaitForDate(c.DateOf); wait > 0 {
		return fmt.Errorf("the arcade is making sure of the date; dailies open in %d min", (wait+time.Minute-1)/time.Minute)
	}
	return nil
}

// SpoilerError is the refusal to show a daily's deal to someone who has not finished their own try at it.
type SpoilerError struct {
	Mode *games.Mode
	// Playable is set if the deal is today's, so that a player can earn the right to see it by playing it.
	Playable bool
	text     string
}

func (e SpoilerError) Error() string { return "no spoilers: " + e.text }

// MaySee returns a SpoilerError unless the player may see a day's deal. Until the day has closed, only players who have finished their
// own try may see it. For a deal that is not a daily's, pass the zero date: everyone may see such a deal.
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

// MayPractise returns an error unless a mode is a daily, and everyone may see its deal of a day.
func (c *Calendar) MayPractise(mode *games.Mode, day date.Date) error {
	switch {
	case !mode.Daily:
		return fmt.Errorf("%s is no daily, so it has no deal for a day", mode.ID)
	case !c.Closed(day):
		return fmt.Errorf("no spoilers: %s can be practised once it has closed, at %s", day, c.Moment(c.Closes(day)))
	case c.Today().DaysSince(day) > practiceDays:
		return fmt.Errorf("%s is more than ten years ago, and has no deal", day)
	default:
		return nil
	}
}

// practiceDays is how many days back a deal can be practised.
const practiceDays = 3653

// Seed returns the seed of a day's deal, which nobody can work out without the store.
func (c *Calendar) Seed(mode *games.Mode, day date.Date) games.Seed {
	return c.store.Sign("daily " + mode.ID + " " + day.String())
}

// DayOfDeal returns the day whose daily deal a run was played on. A deal can be practised on a later day, so for such a run
// the day is found by comparing seeds. The result is the zero date if the deal is not a daily's.
func (c *Calendar) DayOfDeal(mode *games.Mode, run persist.Run, seed games.Seed) date.Date {
	if !mode.Daily || !run.Aside {
		return DayOfTry(run)
	}
	for ago := range practiceDays + 1 {
		if day := run.Date().AddDays(-ago); c.Seed(mode, day) == seed {
			return day
		}
	}
	return date.Date{}
}
