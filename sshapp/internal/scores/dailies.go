package scores

import (
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/clock"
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

// MaySee keeps a daily's deal from those who could still be ranked on it.
func (r *Reader) MaySee(player persist.PlayerID, mode *games.Mode, day time.Time) error {
	if !mode.Daily {
		return nil
	}
	return r.store.View(func(tx *persist.Tx) error {
		mine, tried := tx.Attempt(player, mode.ID, day)
		if tried && mine.Status.Finished() || !tried && day.Before(clock.Day(r.clock.Now())) {
			return nil
		}
		return fmt.Errorf("no spoilers: finish your own %s first", mode.Title())
	})
}
