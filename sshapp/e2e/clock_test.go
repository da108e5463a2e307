package e2e

import (
	"sync"
	"time"
	"unsafe"

	"github.com/arcade/arcade/sshapp"
)

// fakeClock stands still until a test advances it.
type fakeClock struct {
	mu     sync.Mutex
	now    time.Time
	timers map[*fakeTimer]time.Time

	// A settable clock has monotonic readings, which it gets from an origin that is a real reading.
	origin time.Time
	setBy  time.Duration
}

type fakeTimer struct {
	clock *fakeClock
	call  func()
}

// newClock starts on a Friday morning.
func newClock() *fakeClock {
	return &fakeClock{now: time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC), timers: map[*fakeTimer]time.Time{}}
}

func (c *fakeClock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.origin.IsZero() {
		return c.now
	}
	// Package time cannot move the time of day alone, so this moves both readings and puts the monotonic one back.
	now := c.origin.Add(c.now.Sub(c.origin) + c.setBy)
	(*struct{ wall, monotonic int64 })(unsafe.Pointer(&now)).monotonic -= int64(c.setBy)
	return now
}

// settable is an option for tests that call set.
func settable(c *sshapp.Config) { c.Clock.(*fakeClock).origin = time.Now() }

// set does what the command date does to a machine: the time of day changes, while no time passes and no timer falls due.
func (c *fakeClock) set(by time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.setBy += by
}

func (c *fakeClock) AfterFunc(d time.Duration, f func()) sshapp.Timer {
	t := &fakeTimer{clock: c, call: f}
	t.Reset(d)
	return t
}

func (t *fakeTimer) Stop() bool {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	_, pending := t.clock.timers[t]
	delete(t.clock.timers, t)
	return pending
}

func (t *fakeTimer) Reset(d time.Duration) bool {
	pending := t.Stop()
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	if d <= 0 {
		go t.call()
	} else {
		t.clock.timers[t] = t.clock.now.Add(d)
	}
	return pending
}

// advance makes every call that falls due, each at its own moment.
func (c *fakeClock) advance(d time.Duration) {
	c.mu.Lock()
	end := c.now.Add(d)
	c.mu.Unlock()
	for fired := true; fired; {
		fired = c.fireNext(end)
	}
}

// jump moves the time first, forwards or back, as a suspended machine sees it.
func (c *fakeClock) jump(d time.Duration) {
	c.mu.Lock()
	c.now = c.now.Add(d)
	c.mu.Unlock()
	c.advance(0)
}

func (c *fakeClock) fireNext(end time.Time) bool {
	c.mu.Lock()
	var next *fakeTimer
	for t, due := range c.timers {
		if !due.After(end) {
			next, end = t, due
		}
	}
	if end.After(c.now) {
		c.now = end
	}
	delete(c.timers, next)
	c.mu.Unlock()
	if next != nil {
		next.call()
	}
	return next != nil
}
