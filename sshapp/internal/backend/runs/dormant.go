package runs

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

// dormant is the unfinished runs that an earlier server left. They stay in the
// store until their player comes or they are due to end, so a start costs little.
type dormant struct {
	mu  sync.Mutex // held while any is woken, so that a second window waits for the first
	due map[persist.RunID]deadline

	// The store's uptime at the start, and when that was.
	uptime  time.Duration
	started time.Time
}

// deadline says when an unfinished run ends: a try when its day closes, and any other run a day after it was put aside.
type deadline struct {
	day  date.Date // zero unless the run is a try at a daily
	left time.Time
	race bool // it ends at once
}

// expired gives no run up on the word of a clock that has just jumped.
func (m *Manager) expired(d deadline) bool {
	switch {
	case d.race:
		return true
	case !d.day.IsZero():
		return m.o.Calendar.Closed(d.day)
	default:
		return m.clock.Now().Sub(d.left) >= unfinishedLife && m.o.Steady()
	}
}

// undecided reports whether a try's day has closed only by a clock that is in doubt. Such a try can neither go on nor end yet.
func (m *Manager) undecided(d deadline) bool {
	return !d.day.IsZero() && !m.clock.Now().Before(m.o.Calendar.Closes(d.day)) && !m.expired(d)
}

func (m *Manager) uptime() time.Duration {
	return m.dormant.uptime + max(0, m.clock.Now().Sub(m.dormant.started))
}

// startBatch is how many runs a start ends before it lets anyone in. The upkeep ends the rest.
const startBatch = 500

// Resume finds the runs that the last server left, however it stopped. Each goes on from its last stored move.
// Only a start takes runs from the store, so nothing that a player does can rewind one.
func (m *Manager) Resume() error {
	d := &m.dormant
	d.due, d.started = map[persist.RunID]deadline{}, m.clock.Now()
	err := m.o.Store.View(func(tx *persist.Tx) error {
		d.uptime = persist.Uptime.Get(tx)
		for _, run := range tx.OpenRuns() {
			d.uptime = max(d.uptime, run.Uptime)
			d.due[run.ID] = deadline{day: calendar.DayOfTry(run), left: run.Left}
			if run.Aside && run.Against == 0 { // its race has ended with the server
				d.due[run.ID] = deadline{race: true}
			}
		}
		return nil
	})
	m.endDormant(startBatch)
	return err
}

// Restored marks every suspended run as one that may lag, since play may have gone on after the backup was made.
func (m *Manager) Restored() {
	m.o.Queue.Add(writequeue.Job{Done: func(error) {}, Apply: func(tx *persist.Tx) error {
		for _, run := range tx.OpenRuns() {
			run.Status = persist.Unfinished
			if _, err := tx.PutRun(run, nil); err != nil {
				return err
			}
		}
		return nil
	}})
}

// Wake takes up a player's dormant runs.
func (m *Manager) Wake(account *accounts.Account) {
	d := &m.dormant
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.due) == 0 || account.Guest() {
		return
	}
	var ids []persist.RunID
	_ = m.o.Store.View(func(tx *persist.Tx) error { // damage is reported by the store
		for run := range tx.Recent(account.ID()) {
			if due, isDormant := d.due[run.ID]; isDormant && !m.undecided(due) {
				ids = append(ids, run.ID)
			}
		}
		return nil
	})
	for _, id := range slices.Backward(ids) {
		m.wakeRun(id)
	}
}

// endDormant ends up to so many dormant runs that are due.
func (m *Manager) endDormant(most int) {
	d := &m.dormant
	var ids []persist.RunID
	d.mu.Lock()
	for id, due := range d.due {
		if m.expired(due) {
			ids = append(ids, id)
		}
	}
	d.mu.Unlock()
	slices.Sort(ids)
	for batch := range slices.Chunk(ids[:min(len(ids), most)], 100) {
		d.mu.Lock()
		for _, id := range batch {
			m.wakeRun(id)
		}
		d.mu.Unlock()
		m.o.Queue.Flush() // so that nobody's result waits behind them all
	}
}

// wakeRun needs the dormant runs' lock.
func (m *Manager) wakeRun(id persist.RunID) {
	due, isDormant := m.dormant.due[id]
	delete(m.dormant.due, id)
	var run persist.Run
	var data []byte
	err := m.o.Store.View(func(tx *persist.Tx) error {
		run, _ = tx.Run(id)
		data = tx.Record(run)
		return nil
	})
	if err == nil && isDormant && run.ID != 0 && !run.Status.Finished() {
		err = m.revive(run, data, m.expired(due))
	}
	if errors.As(err, new(calendar.SpoilerError)) { // a clock that is behind has sealed its ghost again
		m.dormant.due[id] = due
	} else if err != nil {
		m.o.Log.Warn("an unfinished run cannot be taken up", "run", id.String(), "error", err)
	}
}

// noteUptime lets the clocks of stored puzzles go on, if there are any or may be.
func (m *Manager) noteUptime() {
	m.dormant.mu.Lock()
	asleep := len(m.dormant.due)
	m.dormant.mu.Unlock()
	if asleep+len(m.allAttempts()) == 0 || m.dormant.started.IsZero() {
		return
	}
	uptime := m.uptime()
	m.o.Queue.Add(writequeue.Job{Done: func(error) {}, Apply: func(tx *persist.Tx) error {
		persist.Uptime.Set(tx, uptime)
		return nil
	}})
}

// timeOf returns what the clock of a stored puzzle shows now. It has run for as long as a server has.
//
// After a crash or a restore, nobody knows for how long the server went on after its last write. The run must not gain that time,
// so it is also charged for the time that has passed by the calendar, though the server was down for a part of it.
func (m *Manager) timeOf(run persist.Run) time.Duration {
	shown := run.Time
	if run.Status == persist.Suspended || run.Uptime > 0 { // releases before 0.4 noted the uptime of suspended runs alone
		shown += max(0, m.uptime()-run.Uptime)
	}
	if run.Status == persist.Suspended {
		return shown
	}
	now := m.clock.Now()
	return max(shown, min(now.Sub(run.Began), run.Time+now.Sub(run.Left)))
}

func (m *Manager) revive(run persist.Run, data []byte, due bool) error {
	mode, err := m.o.Catalogue.Mode(run.Mode)
	if err != nil {
		return err
	}
	var record games.Record
	if err := record.UnmarshalBinary(data); err != nil {
		return err
	}
	lagging := run.Status != persist.Suspended
	if !mode.Stepped() && (!lagging || !due) { // a lagging run that only ends keeps the time of its last stored move
		record.End = max(record.End, mode.Moment(m.timeOf(run)))
	}
	account, err := m.o.Accounts.Load(run.Player)
	if err != nil {
		return err
	}
	defer account.Release()
	a := &Attempt{account: account, id: run.ID, began: run.Began, left: run.Left, ending: due}
	a.lagging.Store(lagging)
	if run.Aside {
		a.kind = ghost
		// Without its ghost, which may have been deleted, it has nothing to go on for.
		switch rival, err := m.o.Scores.Replay(run.Against, scores.Viewer{Player: run.Player}); {
		case err == nil:
			a.Ghost, a.Day = m.ghostOf(rival), rival.Day
		case errors.As(err, new(calendar.SpoilerError)) && !due:
			return err
		default:
			a.kind, a.ending = inRace, true
		}
	} else {
		a.Day = calendar.DayOfTry(run)
	}
	if err := m.prepare(a, mode, record); err != nil {
		return err
	}
	m.markPractice(account, []*Attempt{a})
	if other := m.inSlot(account, a.slot()); other != nil && !a.ending { // two players have been linked
		if a.outranks(other) {
			other.GiveUp()
		} else {
			a.ending = true
		}
	}
	if _, err := m.start(a); err != nil {
		return err
	}
	if a.ending {
		a.GiveUp()
	} else {
		a.checkpoint(persist.Unfinished, urgent) // it is no longer suspended
	}
	return nil
}
