package limit

import (
	"context"
	"time"

	"golang.org/x/time/rate"
)

const (
	// A session's own share is a dozen times what quick play takes.
	ownShare, ownBurst = 5 * time.Millisecond, 20 * time.Millisecond // a second; at once
	// Beyond it, all the sessions of an address draw on this.
	sharedShare, sharedBurst = 300 * time.Millisecond, time.Second
	// longestCharge keeps a write that blocked from counting as work.
	longestCharge = 50 * time.Millisecond
)

// Effort rations the processor time that keys cause.
type Effort struct {
	own    *rate.Limiter
	shared *rate.Limiter
}

// NewSharedEffort returns what the sessions of one address have in common.
func NewSharedEffort() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(sharedShare.Microseconds()), int(sharedBurst.Microseconds()))
}

// NewEffort returns one session's ration. With nothing shared it has no limit.
func NewEffort(shared *rate.Limiter) Effort {
	return Effort{rate.NewLimiter(rate.Limit(ownShare.Microseconds()), int(ownBurst.Microseconds())), shared}
}

// Spend counts the time since a key came, and waits if that is more than the session may have.
func (e Effort) Spend(ctx context.Context, since time.Time) {
	if e.shared == nil {
		return
	}
	now := time.Now()
	if cost := int(min(now.Sub(since), longestCharge).Microseconds()); !e.own.AllowN(now, cost) {
		_ = e.shared.WaitN(ctx, cost) // it fails only when the session ends
	}
}
