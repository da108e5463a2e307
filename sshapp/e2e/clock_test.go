package e2e

import (
	"sync"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// fakeClock stands still until a test advances it.
type fakeClock struct {
	mu     sync.Mutex
	now    time.Time
	timers map[*fakeTimer]time.Time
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
	return c.now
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
	for end, fired := c.Now().Add(d), true; fired; {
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
