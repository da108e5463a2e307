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

// dormant tracks the unfinished runs that an earlier server process left. Each stays in the store, and is not loaded until its player
// connects or it expires, so that starting the server is quick.
type dormant struct {
	mu  sync.Mutex // held while a run is woken, so that a player's second session waits for the first
	due map[persist.RunID]deadline

	// uptime is how long servers had run on this store, in total, when this server started. started is the time of that start.
	uptime  time.Duration
	started time.Time
}

// deadline says when an unfinished run ends: a try when its day closes, and any other run a day after it was put aside.
type deadline struct {
	day  date.Date // zero unless the run is a try at a daily
	left time.Time
	race bool // the run was in a race, and so ends at once
}

// expired reports whether a deadline has passed. A clock that has just jumped is not trusted to expire a run.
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

// undecided reports whether the clock says that a try's day has closed, while the clock is in doubt. Such a try can be neither resumed
// nor ended yet.
func (m *Manager) undecided(d deadline) bool {
	return !d.day.IsZero() && !m.clock.Now().Before(m.o.Calendar.Closes(d.day)) && !m.expired(d)
}

// uptime returns the total time for which servers have run on this store.
func (m *Manager) uptime() time.Duration {
	return m.dormant.uptime + max(0, m.clock.Now().Sub(m.dormant.started))
}

// startBatch is the greatest number of expired runs that Resume ends before visitors are let in. Upkeep ends the rest.
const startBatch = 500

// Resume finds the unfinished runs that the previous server left, however that server stopped. Each run will continue from its last
// stored move. Only the runs found here are ever reloaded from the store, so a player cannot rewind a run to a checkpoint.
func (m *Manager) Resume() error {
	d := &m.dormant
	d.due, d.started = map[persist.RunID]deadline{}, m.clock.Now()
	err := m.o.Store.View(func(tx *persist.Tx) error {
		d.uptime = persist.Uptime.Get(tx)
		for _, run := range tx.OpenRuns() {
			d.uptime = max(d.uptime, run.Uptime)
			d.due[run.ID] = deadline{day: calendar.DayOfTry(run), left: run.Left}
			if run.WasRace() { // its race has ended with the server
				d.due[run.ID] = deadline{race: true}
			}
		}
		return nil
	})
	m.endDormant(startBatch)
	return err
}

// Restored must be called after a backup is restored. It marks every suspended run as if the server had crashed, because play may have
// continued after the backup was made.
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

// Wake loads the unfinished runs that an earlier server left for a player, so that the player can resume them.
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

// endDormant ends the dormant runs that have expired, oldest first, but no more than most of them.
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
		m.o.Queue.Flush() // so that a player's result never queues behind more than one batch
	}
}

// wakeRun loads a dormant run, and ends the run if it has expired. The caller must hold m.dormant.mu.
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
	if errors.As(err, new(calendar.SpoilerError)) { // the clock is behind, so the ghost's deal is secret again; retry later
		m.dormant.due[id] = due
	} else if err != nil {
		m.o.Log.Warn("an unfinished run cannot be taken up", "run", id.String(), "error", err)
	}
}

// noteUptime stores the total uptime, from which timeOf computes the clocks of stored puzzles after a restart. It writes nothing if
// there are no unfinished runs.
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

// timeOf returns the time that a stored puzzle's clock shows now. The clock counts only the time during which a server was running.
//
// After a crash or a restore, nobody knows how long the server kept running after its last write. The player must not get that time
// for free, so the run is then charged for the real time that has passed, even though the server was down for part of it.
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

// revive turns a stored run into a live attempt. If due is set, or the run cannot continue, the attempt is then given up.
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
	if !mode.Stepped() && (!lagging || !due) { // a lagging run that has expired keeps the time of its last stored move
		record.End = max(record.End, mode.Moment(m.timeOf(run)))
	}
	account, err := m.o.Accounts.Load(run.Player)
	if err != nil {
		return err
	}
	defer account.Release()
	a := &Attempt{account: account, id: run.ID, began: run.Began, left: run.Left, ending: due}
	a.lagging.Store(lagging)
	switch {
	case !run.Aside:
		a.Day = calendar.DayOfTry(run)
	case run.Daily && run.Against == 0:
		a.kind, a.Day = pastDay, m.o.Calendar.DayOfDeal(mode, run, record.Seed)
	default:
		a.kind = ghost
		// The run cannot continue without its ghost, which may have been deleted. A race's run has no ghost, and so ends here too.
		switch rival, err := m.o.Scores.Replay(run.Against, scores.Viewer{Player: run.Player}); {
		case err == nil:
			a.Ghost, a.Day = m.ghostOf(rival), rival.Day
		case errors.As(err, new(calendar.SpoilerError)) && !due:
			return err
		default:
			a.kind, a.ending = inRace, true
		}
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
