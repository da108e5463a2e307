package runs

import (
	"errors"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/catalogue"
	"github.com/arcade/arcade/sshapp/internal/clock"
)

func (m *Manager) dailyRecord(mode *games.Mode, day time.Time) games.Record {
	return mode.NewRecord(m.o.Store.Sign("daily " + mode.ID + " " + day.Format(time.DateOnly)))
}

// dealDaily stores the run and fills its slot in one turn of the write queue.
// So a try that is spent can always be resumed, and two windows get the same one.
func (m *Manager) dealDaily(v *accounts.Visitor, mode *games.Mode) (dealt *Attempt, err error) {
	now := m.clock.Now()
	a := &Attempt{account: v.Account, Day: clock.Day(now)}
	if v.Guest() {
		a.Day = a.Day.AddDate(0, 0, -1)
		return m.begin(a, mode, m.dailyRecord(mode, a.Day))
	}
	record := m.dailyRecord(mode, a.Day)
	failure := v.Commit(func(tx *persist.Tx, p persist.Player) error {
		dealt = m.inSlot(v.Current(), slot{mode, solo})
		if dealt != nil {
			return nil
		}
		a.id, a.began = m.nextID(), now
		_, a.Practice = tx.Attempt(p.ID, mode.ID, now)
		run := catalogue.Summary(mode, games.Result{})
		run.ID, run.Status, run.Began, run.Left = a.id, persist.Unfinished, now, now
		_, err := putRun(tx, p, run, record)
		return err
	}, func() {
		if dealt == nil {
			dealt, err = m.begin(a, mode, record)
		}
	})
	if failure != nil {
		m.o.Log.Error("a daily could not be dealt", "error", failure)
		return nil, errors.New("not dealt: the attempt cannot be saved now")
	}
	return dealt, err
}
