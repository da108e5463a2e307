package lobby

import (
	"net/netip"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/panics"
)

const (
	unfinishedLife = 24 * time.Hour
	// TableDays is how long the table of a day or a week is kept.
	TableDays = 90

	tidyInterval = time.Minute
	pruneSteps   = 50 // in each round of tidying
	// parkedBudget bounds the memory of runs that nobody holds, counted in moves.
	parkedBudget   = 8_000_000
	parkedOverhead = 100
)

// Resume takes up the runs that the last server suspended, and starts tidying.
// Any other unfinished run is abandoned as it was last stored: its record may
// lag behind what the player saw, and nothing is ever rewound.
func (l *Lobby) Resume() error {
	type stored struct {
		run    persist.Run
		player persist.Player
		record []byte
		first  persist.Run
	}
	var open []stored
	err := l.store.View(func(tx *persist.Tx) error {
		for _, run := range tx.OpenRuns() {
			s := stored{run: run, record: tx.Record(run)}
			s.player, _ = tx.Player(run.Player)
			s.first, _ = tx.Attempt(run.Player, run.Mode, run.Began)
			open = append(open, s)
		}
		return nil
	})
	for _, s := range open {
		if failure := l.revive(s.run, s.player, s.record, s.first.ID); failure != nil {
			l.log.Warn("an unfinished run cannot be taken up", "run", s.run.ID.String(), "error", failure)
		}
	}
	l.expire()
	l.writes.Flush()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.janitor = l.Clock.AfterFunc(tidyInterval, l.tidy)
	return err
}

func (l *Lobby) revive(run persist.Run, p persist.Player, data []byte, firstOfDay persist.RunID) error {
	mode, err := l.Mode(run.Mode)
	if err != nil {
		return err
	}
	var record games.Record
	if err := record.UnmarshalBinary(data); err != nil {
		return err
	}
	a := &Attempt{id: run.ID, began: run.Began, left: run.Left}
	if run.Aside {
		a.kind = race
	} else if mode.Daily {
		a.Day, a.Practice = clock.Day(run.Began), firstOfDay != run.ID
	}
	l.mu.Lock()
	if l.accounts[p.ID] == nil {
		l.accounts[p.ID] = newAccount(p, p.Keys[0], netip.Addr{})
	}
	a.account = l.accounts[p.ID]
	earlier := a.account.attempts[slot{mode, a.kind}]
	l.mu.Unlock()
	if err := l.begin(a, mode, record); err != nil {
		return err
	}
	if earlier != nil { // two players were linked while no server ran
		earlier.GiveUp()
	}
	if run.Status == persist.Suspended && a.kind == solo {
		l.checkpoint(a, persist.Unfinished)
	} else {
		a.GiveUp()
	}
	return nil
}

func (l *Lobby) tidy() {
	defer panics.Contain(l.log)
	l.mu.Lock()
	if l.closed {
		l.mu.Unlock()
		return
	}
	l.chores.Add(1)
	defer l.chores.Done()
	l.janitor.Reset(tidyInterval)
	l.mu.Unlock()

	l.expire()
	horizon := l.Today().AddDate(0, 0, -TableDays)
	more := false
	err := l.store.View(func(tx *persist.Tx) error {
		more = tx.NeedsPruning(horizon)
		return nil
	})
	for step := 0; more && err == nil && step < pruneSteps; step++ {
		err = l.store.Update(func(tx *persist.Tx) error {
			more = tx.Prune(horizon)
			return nil
		})
	}
	if err != nil {
		l.log.Warn("pruning failed", "error", err)
	}
}

// expire abandons the runs that have lain for a day, and the oldest beyond the budget.
func (l *Lobby) expire() {
	attempts := l.unfinished()
	left := make(map[*Attempt]time.Time, len(attempts))
	l.mu.Lock()
	for _, a := range attempts {
		left[a] = a.left
	}
	l.mu.Unlock()
	slices.SortFunc(attempts, func(a, b *Attempt) int { return left[b].Compare(left[a]) })
	budget := parkedBudget
	for _, a := range attempts {
		if g := a.Snapshot(); g.Client == nil {
			if budget -= g.Moves + parkedOverhead; budget < 0 || l.Clock.Now().Sub(left[a]) >= unfinishedLife {
				a.GiveUp()
			}
		}
	}
}
