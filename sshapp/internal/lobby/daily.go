package lobby

import (
	"errors"
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/catalogue"
	"github.com/arcade/arcade/sshapp/internal/clock"
)

func (l *Lobby) dailyRecord(mode *games.Mode, day time.Time) games.Record {
	return mode.NewRecord(l.store.Sign("daily " + mode.ID + " " + day.Format(time.DateOnly)))
}

func (v *Visitor) dealDaily(mode *games.Mode) (*Attempt, error) {
	l, now := v.Lobby, v.Lobby.Clock.Now()
	a := &Attempt{account: v.account, Day: clock.Day(now)}
	if v.Guest() {
		a.Day = a.Day.AddDate(0, 0, -1)
		return a, l.begin(a, mode, l.dailyRecord(mode, a.Day))
	}
	a.id, a.began = l.nextRunID(), now
	record := l.dailyRecord(mode, a.Day)
	run := catalogue.Summary(mode, games.Result{})
	run.ID, run.Status, run.Began, run.Left = a.id, persist.Unfinished, now, now
	err := l.writeFor(v.account, func(tx *persist.Tx, p persist.Player) error {
		_, a.Practice = tx.Attempt(p.ID, mode.ID, now)
		_, err := putRun(tx, p, run, record)
		return err
	})
	if err != nil {
		l.log.Error("a daily could not be dealt", "error", err)
		return nil, errors.New("not dealt: the attempt cannot be saved now")
	}
	return a, l.begin(a, mode, record)
}

// Dailies is how a visitor stands with today's deals.
type Dailies struct {
	Attempts map[*games.Mode]persist.Run
	Streak   int
}

// Dailies returns the visitor's attempts of today.
func (v *Visitor) Dailies() (Dailies, error) {
	d := Dailies{Attempts: map[*games.Mode]persist.Run{}}
	today := v.Lobby.Today()
	err := v.Lobby.store.View(func(tx *persist.Tx) error {
		d.Streak = tx.Streak(v.account.id, today)
		for _, mode := range v.Lobby.Modes {
			if !mode.Daily {
				continue
			}
			if run, found := tx.Attempt(v.account.id, mode.ID, today); found {
				d.Attempts[mode] = run
			}
		}
		return nil
	})
	return d, err
}

// maySee keeps a daily's deal from those who could still be ranked on it.
func (v *Visitor) maySee(tx *persist.Tx, mode *games.Mode, day time.Time) error {
	if !mode.Daily {
		return nil
	}
	mine, attempted := tx.Attempt(v.account.id, mode.ID, day)
	if attempted && mine.Status.Finished() || !attempted && day.Before(v.Lobby.Today()) {
		return nil
	}
	return fmt.Errorf("no spoilers: finish your own %s first", mode.Title())
}
