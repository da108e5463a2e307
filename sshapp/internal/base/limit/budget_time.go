package limit

import (
	"cmp"
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// allowance is a token bucket of time. It can be overdrawn, since the cost of some work is known only afterwards.
type allowance struct {
	perSecond, burst time.Duration
	repaid           time.Time // when all the time spent so far will have been earned back
}

// timeToEarn returns how long the allowance takes to earn cost.
func (a allowance) timeToEarn(cost time.Duration) time.Duration {
	return time.Duration(float64(cost) / a.perSecond.Seconds())
}

// after returns the allowance as it would be after spending cost.
func (a allowance) after(cost time.Duration, now time.Time) allowance {
	if a.repaid.Before(now) {
		a.repaid = now
	}
	a.repaid = a.repaid.Add(a.timeToEarn(cost))
	return a
}

// overdrawn returns how long it will take until the allowance is in credit again, or 0 if it is in credit now.
func (a allowance) overdrawn(now time.Time) time.Duration {
	return max(0, a.after(0, now).repaid.Sub(now)-a.timeToEarn(a.burst))
}

// ownShare is the time that one session may spend before its address is charged.
type ownShare struct {
	work atomic.Pointer[Work] // the session's current Work, or nil

	mu sync.Mutex
	allowance
}

// trySpend spends cost and reports true, unless that would overdraw the share.
func (o *ownShare) trySpend(cost time.Duration, now time.Time) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	spent := o.after(cost, now)
	if spent.overdrawn(now) > 0 {
		return false
	}
	o.allowance = spent
	return true
}

// longestCharge caps a single charge. A longer time is more likely a blocked write or a stalled machine than real work.
const longestCharge = 500 * time.Millisecond

// Charge records time that has been spent, and returns how long the caller should wait before it does more work. The time comes from the
// session's own share if that covers it, and otherwise from the address's.
func (b Budget) Charge(cost time.Duration) (wait time.Duration) {
	if !b.limitsTime() {
		return 0
	}
	b.all.charged[b.door].Add(int64(cost))
	if now := time.Now(); !b.own.trySpend(cost, now) {
		wait = b.chargeAddress(cost, now)
	}
	return wait
}

func (b Budget) chargeAddress(cost time.Duration, now time.Time) (wait time.Duration) {
	b.withAccount(func(a *account) {
		a.time = a.time.after(min(cost, longestCharge), now)
		wait = a.time.overdrawn(now)
	})
	return wait
}

// Spend calls Charge, and then waits for as long as Charge says, or until ctx ends.
func (b Budget) Spend(ctx context.Context, cost time.Duration) { _ = sleep(ctx, b.Charge(cost)) }

func sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// AwaitSearch waits until the address has time in hand for another search by a coach. It fails only if ctx ends first.
func (b Budget) AwaitSearch(ctx context.Context) error {
	var wait time.Duration
	if b.limitsTime() {
		b.withAccount(func(a *account) { wait = a.search.overdrawn(time.Now()) })
	}
	return sleep(ctx, wait)
}

// ChargeSearch records the time that a coach's search has taken.
func (b Budget) ChargeSearch(cost time.Duration) {
	if b.limitsTime() {
		b.withAccount(func(a *account) { a.search = a.search.after(cost, time.Now()) })
	}
}

// Work measures a command or a request while it is being answered, and charges the time to the address.
//
// The cost is not known beforehand, so the Works of an address take turns: only one runs at a time, and only while the address has not
// spent more than its allowance. A Work is for use by one goroutine.
type Work struct {
	budget Budget
	ctx    context.Context
	turn   chan struct{} // the address's account.turn; nil if time is not limited
	since  time.Time     // when this Work took the turn; zero while it does not hold the turn
}

// Work starts a Work, and waits for its turn. It fails only if ctx ends first. Call End afterwards, even after an error.
func (b Budget) Work(ctx context.Context) (*Work, error) {
	w := &Work{budget: b, ctx: ctx}
	if b.limitsTime() {
		b.withAccount(func(a *account) { w.turn, a.works = a.turn, a.works+1 })
		b.own.work.Store(w)
	}
	return w, w.resume()
}

// resume takes the turn, and then waits until the address is in credit.
func (w *Work) resume() error {
	if w.turn == nil {
		return nil
	}
	select {
	case w.turn <- struct{}{}:
	case <-w.ctx.Done():
		return w.ctx.Err()
	}
	err := sleep(w.ctx, w.budget.chargeAddress(0, time.Now()))
	w.since = time.Now()
	return err
}

// pause charges the time since resume, and gives up the turn.
func (w *Work) pause() {
	if !w.since.IsZero() {
		cost := time.Since(w.since)
		w.budget.all.charged[w.budget.door].Add(int64(cost))
		w.budget.chargeAddress(cost, time.Now())
		w.since = time.Time{}
		<-w.turn
	}
}

// Restart forgets the time measured since the Work took its turn. Call it after waiting for other people's work.
func (w *Work) Restart() {
	if !w.since.IsZero() {
		w.since = time.Now()
	}
}

// End charges the time that the Work has taken, and lets the address's next Work run.
func (w *Work) End() {
	w.pause()
	if w.turn != nil {
		w.budget.own.work.Store(nil)
		w.budget.withAccount(func(a *account) { a.works-- })
	}
}

// Await calls wait, a function that blocks on the disk or on a person. If the budget has a Work in progress, the Work is not charged for
// the wait, and gives up its turn meanwhile. In that case Await must be called from the Work's goroutine.
func (b Budget) Await(wait func()) {
	if b.limitsTime() {
		if w := b.own.work.Load(); w != nil {
			_ = w.await(wait) // it fails only if the session has ended
			return
		}
	}
	wait()
}

// waitCost is about what a write to a client takes when it does not block.
const waitCost = 50 * time.Microsecond

// await gives up the turn while it calls wait. Inside another await the turn is already given up, so it only calls wait.
func (w *Work) await(wait func()) error {
	if w.since.IsZero() {
		wait()
		return nil
	}
	w.since = w.since.Add(-waitCost)
	w.pause()
	wait()
	return w.resume()
}

// Writer wraps out so that the Work gives up its turn during each write. A client that reads slowly then holds up no other Work.
func (w *Work) Writer(out io.Writer) io.Writer { return workWriter{w, out} }

type workWriter struct {
	work *Work
	out  io.Writer
}

func (w workWriter) Write(p []byte) (n int, err error) {
	ended := w.work.await(func() { n, err = w.out.Write(p) })
	return n, cmp.Or(err, ended)
}
