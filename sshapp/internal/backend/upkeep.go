package backend

import (
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
)

const (
	upkeepInterval = time.Minute
	pruneSteps     = 50 // the most transactions that one round of upkeep spends on pruning
)

func (b *Backend) runUpkeep() {
	defer panics.Contain(b.log)
	b.ledger.ReportWithheld()
	b.Budgets.Sweep()
	b.Runs.Upkeep()
	b.catchUp()
	if !b.Watch.Steady() {
		return
	}
	b.liftBans()
	if err := b.prune(b.Clock.Now()); err != nil {
		b.log.Warn("pruning failed", "error", err)
	}
}

func (b *Backend) banHasEnded(ban persist.Ban) bool {
	return !ban.Until.IsZero() && !b.Clock.Now().Before(ban.Until) && !b.Clock.InDoubt()
}

func (b *Backend) liftBans() {
	if err := b.Moderation.LiftEnded(); err != nil && b.checkOpen() == nil {
		b.log.Warn("a ban has ended, but could not be lifted; will retry", "error", err)
	}
}

// horizonAt returns the earliest date whose tables are still kept at the given time.
func (b *Backend) horizonAt(now time.Time) date.Date {
	return b.Calendar.DateOf(now).AddDays(-scores.TableDays)
}

// catchUp brings the tables and the season up to date with the clock. Call it after Runs.Upkeep, so that overdue dailies are saved before
// their day is settled.
func (b *Backend) catchUp() {
	defer panics.Contain(b.log)
	b.settle()
	now := b.Clock.Now()
	var busy, ahead, closed bool
	_ = b.store.View(func(tx *persist.Tx) error { // the store reports damage
		busy, ahead = tx.Busy(), tx.PrunedPast(b.horizonAt(now).AddDays(1)) && b.Watch.MayRewind()
		closed = b.Calendar.KeepsClosedDays(tx)
		return nil
	})
	if closed {
		_ = b.queue.Commit(func(tx *persist.Tx) error { // the next round tries again
			b.Calendar.ForgetClosedDays(tx)
			return nil
		}, nil)
	}
	if ahead {
		b.log.Warn("a clock that ran ahead has pruned tables too soon; they are being rebuilt")
		b.queue.Add(writequeue.Job{Done: func(error) {}, Apply: func(tx *persist.Tx) error {
			tx.Unprune(b.horizonAt(now))
			return nil
		}})
	}
	if ahead || busy {
		b.background.Go(func() { _ = b.queue.CatchUp() }) // the next round of upkeep continues any unfinished work
	}
}

func (b *Backend) settle() {
	if err := b.Season.Settle(); err != nil && b.checkOpen() == nil {
		b.log.Warn("the season is not settled; will retry", "error", err)
	}
}

// rewriting prepares for a change that may alter past results, such as a ban or a deletion, by closing the days that have ended. Call
// done after the change, to bring the medals up to date.
func (b *Backend) rewriting() (done func()) {
	b.closeDays()
	return func() {
		if err := b.Season.Revise(); err != nil && b.checkOpen() == nil {
			b.log.Warn("the medals are not up to date; will retry", "error", err)
		}
	}
}

// closeDays ends the overdue dailies and settles the season, if a day has closed since the last call. Someone who asks for results just
// after the day's close then need not wait for the next round of upkeep.
func (b *Backend) closeDays() {
	b.closing.Lock()
	defer b.closing.Unlock()
	if closed := b.Calendar.LatestClosed(); closed != b.closed {
		b.closed = closed
		b.Runs.EndOverdue()
		b.queue.Flush()
		b.settle()
	}
}

// storeTrustedTime stores a time that can be trusted, for the next start to compare its clock with.
func (b *Backend) storeTrustedTime(now time.Time) error {
	return b.queue.Commit(func(tx *persist.Tx) error {
		persist.Believed.Set(tx, now)
		return nil
	}, nil)
}

// prune removes expired data in short transactions. It also stores the time as one that can be trusted:
// once an hour, and whenever a date has ended or a day has closed.
func (b *Backend) prune(now time.Time) error {
	horizon := b.horizonAt(now)
	var stale, more bool
	err := b.store.View(func(tx *persist.Tx) error {
		stored := persist.Believed.Get(tx)
		stale = !now.Truncate(time.Hour).Equal(stored.Truncate(time.Hour)) || !now.Before(b.Calendar.NextChange(stored))
		more = !tx.Busy() && (tx.NeedsPruning(horizon) || accounts.HasOldAddresses(tx, now))
		return nil
	})
	if stale && err == nil {
		err = b.storeTrustedTime(now)
	}
	for step := 0; more && err == nil && step < pruneSteps && b.checkOpen() == nil; step++ {
		err = b.queue.Commit(func(tx *persist.Tx) error {
			more = accounts.ForgetOldAddresses(tx, now) || tx.Prune(horizon)
			return nil
		}, nil)
	}
	return err
}
