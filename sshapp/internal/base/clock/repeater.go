package clock

import (
	"sync"
	"time"
)

// Repeater calls a function again and again, one call at a time.
type Repeater struct {
	mu      sync.Mutex
	timer   Timer
	running bool
	stopped bool
	done    chan struct{}
}

// Repeat calls do after delay, and then again each time that interval has passed since the previous call returned.
func Repeat(c Clock, delay, interval time.Duration, do func()) *Repeater {
	r := &Repeater{done: make(chan struct{})}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.timer = c.AfterFunc(delay, func() {
		if r.begin() {
			defer r.end(interval)
			do()
		}
	})
	return r
}

func (r *Repeater) begin() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.running = !r.stopped
	return r.running
}

func (r *Repeater) end(interval time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.running = false
	if r.stopped {
		close(r.done)
	} else {
		r.timer.Reset(interval)
	}
}

// Stop cancels all later calls, and returns a channel that is closed once no call is running. Call it only once.
func (r *Repeater) Stop() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
	r.timer.Stop()
	if !r.running {
		close(r.done)
	}
	return r.done
}
