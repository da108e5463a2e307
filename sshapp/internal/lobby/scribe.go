package lobby

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist"
)

const (
	retryAfter = time.Second
	// A commit costs as much as twenty frames, however little is in it. So the
	// larger one was, the longer the next waits, and a busy server forms large groups.
	gapPerJob  = 20 * time.Millisecond
	longestGap = 300 * time.Millisecond
	// unhurriedWait is how long a job that no screen shows waits for a commit to join.
	unhurriedWait = time.Second
	maxBacklog    = 50_000 // failed jobs kept for a retry
)

// job is a write that nobody waits for. Apply may run more than once, and must
// have no effect outside the transaction that done cannot overwrite.
type job struct {
	apply   func(*persist.Tx) error
	done    func(error) // after each try; may be nil
	awaited bool        // a screen says "saving" meanwhile
}

// scribe commits together whatever has queued during its last commit, in
// order, and retries what fails.
type scribe struct {
	store   *persist.Store
	failed  func(error)
	wake    chan struct{}
	stopped chan struct{}
	failing atomic.Bool

	mu      sync.Mutex
	queue   []job
	queued  time.Time // when the first of them came
	awaited bool
	waiters []chan struct{}
	closing bool

	// These are the scribe's own until it has stopped.
	backlog         []job
	rested, retried time.Time
}

func startScribe(store *persist.Store, failed func(error)) *scribe {
	s := &scribe{store: store, failed: failed, wake: make(chan struct{}, 1), stopped: make(chan struct{})}
	go s.run()
	return s
}

func (s *scribe) signal(change func()) {
	s.mu.Lock()
	change()
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *scribe) add(j job) {
	s.signal(func() {
		if len(s.queue) == 0 {
			s.queued = time.Now()
		}
		s.queue, s.awaited = append(s.queue, j), s.awaited || j.awaited
	})
}

// wait returns once all that is queued has been tried.
func (s *scribe) wait() {
	tried := make(chan struct{})
	s.signal(func() { s.waiters = append(s.waiters, tried) })
	select {
	case <-tried:
	case <-s.stopped:
	}
}

func (s *scribe) close() error {
	s.signal(func() { s.closing = true })
	<-s.stopped
	if len(s.backlog) > 0 {
		return fmt.Errorf("%d changes could not be saved", len(s.backlog))
	}
	return nil
}

func (s *scribe) run() {
	defer close(s.stopped)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-s.wake:
		case <-timer.C:
		}
		s.mu.Lock()
		if wait, planned := s.nextCommit(); wait > 0 || !planned {
			s.mu.Unlock()
			if planned {
				timer.Reset(wait)
			}
			continue
		}
		jobs, waiters, closing := s.queue, s.waiters, s.closing
		s.queue, s.waiters, s.awaited = nil, nil, false
		s.mu.Unlock()

		s.round(jobs, closing)
		for _, tried := range waiters {
			close(tried)
		}
		if closing {
			return
		}
		timer.Reset(0)
	}
}

// nextCommit needs the lock.
func (s *scribe) nextCommit() (wait time.Duration, planned bool) {
	switch {
	case s.closing || len(s.waiters) > 0:
		return 0, true
	case s.awaited:
		return time.Until(s.rested), true
	case len(s.backlog) > 0:
		return retryAfter - time.Since(s.retried), true
	default:
		return unhurriedWait - time.Since(s.queued), len(s.queue) > 0
	}
}

func (s *scribe) round(jobs []job, last bool) {
	retrying := last || time.Since(s.retried) >= retryAfter
	if retrying {
		jobs, s.backlog, s.retried = append(s.backlog, jobs...), nil, time.Now()
	}
	if err := s.commit(jobs); err != nil && retrying {
		s.failed(err)
	}
	s.rested = time.Now().Add(min(longestGap, time.Duration(len(jobs))*gapPerJob))
	s.failing.Store(len(s.backlog) > 0)
}

func (s *scribe) commit(jobs []job) error {
	if len(jobs) == 0 {
		return nil
	}
	culprit := len(jobs)
	err := s.store.Update(func(tx *persist.Tx) error {
		for culprit = 0; culprit < len(jobs); culprit++ {
			if err := jobs[culprit].apply(tx); err != nil {
				return err
			}
		}
		return nil
	})
	if culprit < len(jobs) && len(jobs) > 1 {
		// One job failed, and not the disk: the others must not go down with it.
		for i := range jobs {
			_ = s.commit(jobs[i : i+1]) // the error is known
		}
		return err
	}
	for _, j := range jobs {
		if j.done != nil {
			j.done(err)
		}
		if err != nil && len(s.backlog) < maxBacklog {
			s.backlog = append(s.backlog, j)
		}
	}
	return err
}
