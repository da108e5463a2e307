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
	b.ledger.ReportWithheld()
	b.Runs.Expire()
	b.settle()
	now := b.Clock.Now()
	horizon, joined := clock.Day(now).AddDate(0, 0, -tableDays), now.Add(-accounts.AddressLife)
	var busy, more bool
	err := b.store.View(func(tx *persist.Tx) error {
		busy, more = tx.Busy(), tx.NeedsPruning(horizon) || tx.ForgetAddresses(joined)
		return nil
	})
	if busy {
		b.chores.Go(func() { _ = b.queue.CatchUp() }) // the next round sees what is left
	}
	for step := 0; more && err == nil && step < pruneSteps && !busy && b.stillOpen() == nil; step++ {
		err = b.queue.Commit(func(tx *persist.Tx) error {
			more = tx.ForgetAddresses(joined) || tx.Prune(horizon)
			return nil
		}, nil)
	}
	if err != nil {
		b.log.Warn("pruning failed", "error", err)
	}
}

// settle comes after the results of the runs that their day's end has cut short.
func (b *Backend) settle() {
	defer panics.Contain(b.log)
	if err := b.Season.Settle(); err != nil && b.stillOpen() == nil {
		b.log.Warn("the season is not settled; will retry", "error", err)
	}
}
