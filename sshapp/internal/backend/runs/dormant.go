package runs

import (
	"slices"
	"sync"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/daily"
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
	day  time.Time // zero unless the run is a try at a daily
	left time.Time
}

// passed gives no run up on the word of a clock that has just jumped.
func (m *Manager) passed(d deadline) bool {
	if !d.day.IsZero() {
		return m.o.Calendar.Closed(d.day)
	}
	return m.clock.Now().Sub(d.left) >= unfinishedLife && m.o.Steady()
}

// undecided reports whether a try's day has closed only by a clock that is in doubt. Such a try can neither go on nor end yet.
func (m *Manager) undecided(d deadline) bool {
	return !d.day.IsZero() && !m.clock.Now().Before(daily.Closes(d.day)) && !m.passed(d)
}

func (m *Manager) uptime() time.Duration {
	return m.dormant.uptime + max(0, m.clock.Now().Sub(m.dormant.started))
}

// startBatch is how many runs a start ends before it lets anyone in. The upkeep ends the rest.
const startBatch = 500

// Resume finds the runs that the last server left. One that it did not suspend
// is ended as it was last stored: its record may lag behind what the player
// saw, and nothing is ever rewound.
func (m *Manager) Resume() error {
	d := &m.dormant
	d.due, d.started = map[persist.RunID]deadline{}, m.clock.Now()
	err := m.o.Store.View(func(tx *persist.Tx) error {
		d.uptime = tx.Uptime()
		for _, run := range tx.OpenRuns() {
			due := deadline{day: daily.DayOfTry(run), left: run.Left}
			if run.Status != persist.Suspended {
				due = deadline{day: time.Unix(0, 0)}
			}
			d.due[run.ID] = due
		}
		return nil
	})
	m.endDormant(startBatch)
	return err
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
			if due, sleeps := d.due[run.ID]; sleeps && !m.undecided(due) {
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
		if m.passed(due) {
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
	due, sleeps := m.dormant.due[id]
	delete(m.dormant.due, id)
	var run persist.Run
	var data []byte
	err := m.o.Store.View(func(tx *persist.Tx) error {
		run, _ = tx.Run(id)
		data = tx.Record(run)
		return nil
	})
	if err == nil && sleeps && run.ID != 0 && !run.Status.Finished() {
		err = m.revive(run, data, m.passed(due))
	}
	if err != nil {
		m.o.Log.Warn("an unfinished run cannot be taken up", "run", id.String(), "error", err)
	}
}

// noteUptime lets the clocks of dormant puzzles go on, if there are any or may be.
func (m *Manager) noteUptime() {
	uptime := m.uptime()
	m.o.Queue.Add(writequeue.Job{Done: func(error) {}, Apply: func(tx *persist.Tx) error {
		tx.SetUptime(uptime)
		return nil
	}})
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
	if run.Status == persist.Suspended && !mode.Stepped() {
		record.End += mode.Moment(m.uptime() - run.Uptime)
	}
	account, err := m.o.Accounts.Load(run.Player)
	if err != nil {
		return err
	}
	defer account.Release()
	a := &Attempt{account: account, id: run.ID, began: run.Began, left: run.Left, crashed: run.Status != persist.Suspended, ending: due}
	if run.Aside {
		a.kind = ghost
		// Without its ghost, which may have been deleted, it has nothing to go on for.
		if rival, err := m.o.Scores.Replay(run.Against, scores.Viewer{Player: run.Player}); err == nil {
			a.Ghost, a.Day = m.ghostOf(rival), rival.Day
		} else {
			a.kind, a.ending = inRace, true
		}
	} else {
		a.Day = daily.DayOfTry(run)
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
		a.checkpoint(persist.Unfinished)
	}
	return nil
}
