package runs

import (
	"errors"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// DayFor returns the day whose deal a visitor gets now. A player gets today's deal, and a guest gets that of the latest day that has
// closed. If the mode is not a daily, DayFor returns the zero date.
func (m *Manager) DayFor(v *accounts.Visitor, mode *games.Mode) date.Date {
	return m.o.Calendar.DayFor(mode, v.Guest())
}

// firstTry returns the id of the run on which a stored player's try at a daily was spent, or 0.
func (m *Manager) firstTry(tx *persist.Tx, id persist.PlayerID, mode *games.Mode, day date.Date) persist.RunID {
	p, _ := tx.Player(id)
	return m.o.Calendar.FirstTries(tx, p, day, mode)[mode.ID]
}

// dealDaily deals a day's daily. It stores the run and fills the run's slot in one job of the write queue, so that a spent try can
// always be resumed, and two sessions of one player get the same attempt.
func (m *Manager) dealDaily(v *accounts.Visitor, mode *games.Mode, day date.Date) (dealt *Attempt, err error) {
	now := m.clock.Now()
	a := &Attempt{account: v.Account, address: v.Address, Day: day}
	record := live.Deal(mode, m.o.Calendar.Seed(mode, a.Day))
	if v.Guest() {
		return m.begin(a, mode, record)
	}
	if err := m.o.Calendar.MayDealToday(); err != nil {
		return nil, err
	}
	if m.o.Calendar.DateOf(now) != day { // the store files a try under the day on which it began
		return nil, ErrNewDay
	}
	m.Wake(v.Account) // today's try may have been left dormant while the date was in doubt
	play, err := mode.Replay(record)
	if err != nil {
		return nil, err
	}
	failure := v.Commit(func(tx *persist.Tx, p persist.Player) error {
		dealt = m.inSlot(v.Current(), slot{mode, solo, a.Day})
		if dealt != nil {
			return nil
		}
		spent := m.firstTry(tx, p.ID, mode, a.Day) != 0
		a.practice.Store(spent)
		if spent && m.o.Ledger.Spent(v.Address) {
			return nil
		}
		a.id, a.began = m.nextID(), now
		run := catalogue.Summary(mode, play.Result())
		run.ID, run.Status = a.id, persist.Unfinished
		run.Began, run.Day, run.Left, run.Uptime = now, day, now, m.uptime()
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
