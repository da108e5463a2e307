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

	// Only a settable clock has monotonic readings. It gets them from origin, which is a reading of the real clock.
	origin time.Time
	setBy  time.Duration
}

type fakeTimer struct {
	clock *fakeClock
	call  func()
}

// newClock returns a clock that stands at 10:00 UTC on a Friday.
func newClock() *fakeClock {
	return &fakeClock{now: time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC), timers: map[*fakeTimer]time.Time{}}
}

func (c *fakeClock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.origin.IsZero() {
		return c.now
	}
	// Package time cannot change the wall-clock reading alone, so move both readings and then put the monotonic one back.
	now := c.origin.Add(c.now.Sub(c.origin) + c.setBy)
	(*struct{ wall, monotonic int64 })(unsafe.Pointer(&now)).monotonic -= int64(c.setBy)
	return now
}

// settable is an option for tests that call set.
func settable(c *sshapp.Config) { c.Clock.(*fakeClock).origin = time.Now() }

// set changes the time of day, as the date command does. No time passes, and no timer fires.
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

// advance lets time pass. It fires each timer that falls due, with the clock standing at that timer's moment.
func (c *fakeClock) advance(d time.Duration) {
	c.mu.Lock()
	end := c.now.Add(d)
	c.mu.Unlock()
	for fired := true; fired; {
		fired = c.fireNext(end)
	}
}

// jump moves the time forwards or back in one step, and only then fires the timers that are due, as when a machine wakes from sleep.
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
