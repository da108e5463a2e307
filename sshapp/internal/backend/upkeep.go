package backend

import (
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/panics"
)

const (
	upkeepInterval = time.Minute
	tableDays      = 90 // for which the table of a day or a week is kept
	pruneSteps     = 50 // in each round of upkeep
)

func (b *Backend) tidy() {
	defer panics.Contain(b.log)
	b.Runs.Expire()
	now := b.Clock.Now()
	horizon, joined := clock.Day(now).AddDate(0, 0, -tableDays), now.Add(-accounts.AddressLife)
	var busy, more bool
	err := b.store.View(func(tx *persist.Tx) error {
		busy, more = tx.Busy(), tx.NeedsPruning(horizon) || tx.ForgetAddresses(joined)
		return nil
	})
	if busy {
		go func() { _ = b.queue.CatchUp() }() // the next round sees what is left
	}
	for step := 0; more && err == nil && step < pruneSteps && !busy; step++ {
		err = b.queue.Commit(func(tx *persist.Tx) error {
			more = tx.ForgetAddresses(joined) || tx.Prune(horizon)
			return nil
		}, nil)
	}
	if err != nil {
		b.log.Warn("pruning failed", "error", err)
	}
}

// Status is the arcade in a few numbers.
type Status struct {
	Players, Bans, Unfinished, Online, Sessions int
	Healthy                                     bool
}

// Status counts without a pass over the store.
func (b *Backend) Status() (Status, error) {
	s := Status{Online: b.Accounts.Online(), Sessions: len(b.Accounts.Sessions()), Healthy: b.Healthy()}
	err := b.store.View(func(tx *persist.Tx) error {
		s.Players, s.Bans, s.Unfinished = tx.Players(), len(tx.Bans()), len(tx.OpenRuns())
		return nil
	})
	return s, err
}

// Healthy reports whether everything that should be on disk has got there.
func (b *Backend) Healthy() bool { return !b.queue.Failing() }

// Check replays every record and recomputes every table.
func (b *Backend) Check() (persist.Counts, error) { return b.store.Check(b.Catalogue.Verify) }

// Backup writes a verified copy of the store, with the given files in it.
func (b *Backend) Backup(path string, files map[string][]byte) error {
	b.queue.Flush()
	return b.store.Backup(path, files, b.Catalogue.Verify)
}
