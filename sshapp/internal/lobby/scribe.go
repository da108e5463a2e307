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
	maxBacklog = 50_000 // failed jobs kept for a retry
)

// job is a write that nobody waits for. Apply may run more than once, and must
// have no effect outside the transaction that done cannot overwrite.
type job struct {
	apply func(*persist.Tx) error
	done  func(error) // after each try; may be nil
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
	waiters []chan struct{}
	closing bool

	backlog []job // the scribe's own until it has stopped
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

func (s *scribe) add(j job) { s.signal(func() { s.queue = append(s.queue, j) }) }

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
	var retry <-chan time.Time
	for closing := false; !closing; {
		due := false
		select {
		case <-s.wake:
		case <-retry:
			due, retry = true, nil
		}
		s.mu.Lock()
		jobs, waiters := s.queue, s.waiters
		s.queue, s.waiters, closing = nil, nil, s.closing
		s.mu.Unlock()

		if due || closing {
			jobs, s.backlog = append(s.backlog, jobs...), nil
		}
		if err := s.commit(jobs); err != nil && retry == nil {
			s.failed(err)
			retry = time.After(retryAfter)
		}
		s.failing.Store(len(s.backlog) > 0)
		for _, tried := range waiters {
			close(tried)
		}
	}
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
