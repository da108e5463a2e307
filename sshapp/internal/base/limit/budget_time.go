package limit

import (
	"cmp"
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// allowance gives so much time each second, and can be overdrawn, since a cost is known only afterwards.
type allowance struct {
	perSecond, burst time.Duration
	repaid           time.Time // when all that was spent will have been earned
}

func (a allowance) earning(cost time.Duration) time.Duration {
	return time.Duration(float64(cost) / a.perSecond.Seconds())
}

func (a allowance) after(cost time.Duration, now time.Time) allowance {
	if a.repaid.Before(now) {
		a.repaid = now
	}
	a.repaid = a.repaid.Add(a.earning(cost))
	return a
}

// overdrawn returns how long it will take to be in credit again.
func (a allowance) overdrawn(now time.Time) time.Duration {
	return max(0, a.after(0, now).repaid.Sub(now)-a.earning(a.burst))
}

type ownShare struct {
	work atomic.Pointer[Work] // the one that is under way, or nil

	mu sync.Mutex
	allowance
}

func (o *ownShare) covers(cost time.Duration, now time.Time) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	spent := o.after(cost, now)
	if spent.overdrawn(now) > 0 {
		return false
	}
	o.allowance = spent
	return true
}

// longestCharge keeps a write that blocked, or a machine that stalled, from counting as work.
const longestCharge = 500 * time.Millisecond

// Charge counts time that has been spent, and returns how long the spender should now wait.
func (b Budget) Charge(cost time.Duration) (wait time.Duration) {
	if !b.rationsTime() {
		return 0
	}
	b.all.charged[b.door].Add(int64(cost))
	if now := time.Now(); !b.own.covers(cost, now) {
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

// Spend is Charge, and then waits, unless ctx ends first.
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

// AwaitSearch waits until the address may search again. It fails only if ctx ends first.
func (b Budget) AwaitSearch(ctx context.Context) error {
	var wait time.Duration
	if b.rationsTime() {
		b.withAccount(func(a *account) { wait = a.search.overdrawn(time.Now()) })
	}
	return sleep(ctx, wait)
}

// ChargeSearch counts the time of a coach's search.
func (b Budget) ChargeSearch(cost time.Duration) {
	if b.rationsTime() {
		b.withAccount(func(a *account) { a.search = a.search.after(cost, time.Now()) })
	}
}

// Work is a command or a request that is being answered. Its cost is not known
// beforehand, so an address has one under way at a time, and only while it is in credit.
// One goroutine uses it.
type Work struct {
	budget Budget
	ctx    context.Context
	turn   chan struct{} // nil without a limit
	since  time.Time     // when it got the turn; zero without the turn
}

// Work waits for the address's turn, and fails only if ctx ends first. Call End afterwards, even then.
func (b Budget) Work(ctx context.Context) (*Work, error) {
	w := &Work{budget: b, ctx: ctx}
	if b.rationsTime() {
		b.withAccount(func(a *account) { w.turn, a.works = a.turn, a.works+1 })
		b.own.work.Store(w)
	}
	return w, w.resume()
}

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

func (w *Work) pause() {
	if !w.since.IsZero() {
		cost := time.Since(w.since)
		w.budget.all.charged[w.budget.door].Add(int64(cost))
		w.budget.chargeAddress(cost, time.Now())
		w.since = time.Time{}
		<-w.turn
	}
}

// Restart charges nothing for the time so far, which was spent waiting for others.
func (w *Work) Restart() {
	if !w.since.IsZero() {
		w.since = time.Now()
	}
}

// End charges the work, and passes the turn on.
func (w *Work) End() {
	w.pause()
	if w.turn != nil {
		w.budget.own.work.Store(nil)
		w.budget.withAccount(func(a *account) { a.works-- })
	}
}

// Await calls wait, which waits for the disk or for a person. If the budget has a Work under way, that is not charged for the
// wait and passes the turn on meanwhile. It must then be called from the Work's goroutine.
func (b Budget) Await(wait func()) {
	if b.rationsTime() {
		if w := b.own.work.Load(); w != nil {
			_ = w.await(wait) // it fails only if the session has ended
			return
		}
	}
	wait()
}

// waitCost is about what a write to a client takes when it does not block.
const waitCost = 50 * time.Microsecond

// await gives up the turn for as long as wait takes. Within another wait it leaves the turn alone.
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

// Writer passes the turn on during each write, so that a slow reader holds up nobody.
func (w *Work) Writer(out io.Writer) io.Writer { return workWriter{w, out} }

type workWriter struct {
	work *Work
	out  io.Writer
}

func (w workWriter) Write(p []byte) (n int, err error) {
	ended := w.work.await(func() { n, err = w.out.Write(p) })
	return n, cmp.Or(err, ended)
}
