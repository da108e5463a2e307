package runs

import (
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/scores"
)

const (
	unfinishedLife = 24 * time.Hour
	// parkedBudget bounds the memory of runs that are on no screen, counted in moves.
	parkedBudget   = 8_000_000
	parkedOverhead = 100
)

// Resume takes up the runs that the last server suspended. Any other unfinished
// run is abandoned as it was last stored: its record may lag behind what the
// player saw, and nothing is ever rewound.
func (m *Manager) Resume() error {
	type stored struct {
		run, firstOfDay persist.Run
		record          []byte
	}
	var open []stored
	err := m.o.Store.View(func(tx *persist.Tx) error {
		for _, run := range tx.OpenRuns() {
			first, _ := tx.Attempt(run.Player, run.Mode, run.Began)
			open = append(open, stored{run, first, tx.Record(run)})
		}
		return nil
	})
	for _, s := range open {
		if failure := m.revive(s.run, s.record, s.firstOfDay.ID); failure != nil {
			m.o.Log.Warn("an unfinished run cannot be taken up", "run", s.run.ID.String(), "error", failure)
		}
	}
	m.Expire()
	return err
}

func (m *Manager) revive(run persist.Run, data []byte, firstOfDay persist.RunID) error {
	mode, err := m.o.Catalogue.Mode(run.Mode)
	if err != nil {
		return err
	}
	var record games.Record
	if err := record.UnmarshalBinary(data); err != nil {
		return err
	}
	account, err := m.o.Accounts.Load(run.Player)
	if err != nil {
		return err
	}
	defer account.Release()
	a := &Attempt{account: account, id: run.ID, began: run.Began, left: run.Left, crashed: run.Status != persist.Suspended}
	if run.Aside {
		a.kind = ghost
		// Without its ghost, which may have been deleted, it has nothing to go on for.
		a.Ghost, err = m.o.Scores.Replay(run.Against, scores.Viewer{Player: run.Player})
		if err == nil {
			a.Day = a.Ghost.Day
		} else {
			a.Ghost, a.kind, a.crashed = nil, race, true
		}
	} else if mode.Daily {
		a.Day = clock.Day(run.Began)
		a.practice.Store(firstOfDay != run.ID)
	}
	if err := m.prepare(a, mode, record); err != nil {
		return err
	}
	if other := m.inSlot(account, a.slot()); other != nil && !a.crashed { // two players were linked while no server ran
		if a.outranks(other) {
			other.GiveUp()
		} else {
			a.crashed = true
		}
	}
	if _, err := m.start(a); err != nil {
		return err
	}
	if a.crashed {
		a.GiveUp()
	} else {
		a.checkpoint(persist.Unfinished)
	}
	return nil
}

// Expire ends the dailies of days that have closed, the runs that have lain for
// a day, and the oldest beyond the budget.
func (m *Manager) Expire() {
	budget := parkedBudget
	for _, a := range newestFirst(m.allAttempts()) {
		a.EndIfOverdue()
		s := a.Snapshot()
		if s.Client != nil {
			continue
		}
		budget -= s.Moves + parkedOverhead
		if _, left := a.stamp(); budget < 0 || m.clock.Now().Sub(left) >= unfinishedLife && !a.closes() {
			a.GiveUp()
		}
	}
}

// Close ends the races, and suspends the unfinished runs for the next start.
func (m *Manager) Close() {
	m.races.Close()
	for _, a := range m.allAttempts() {
		a.checkpoint(persist.Suspended)
	}
}
