// Package writequeue is the one way to change the store. It commits in groups
// and in order, so that nobody who plays waits for the disk.
package writequeue

import (
	"errors"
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
	// routineWait is how long a job that is not urgent waits for a commit to join.
	routineWait = time.Second
	maxBacklog  = 50_000 // failed jobs kept for a retry
)

// ErrDropped says that a job has failed, and will not be tried again.
var ErrDropped = errors.New("the change was given up")

// Job is a write that nobody waits for.
type Job struct {
	// Apply may run more than once, so its effects belong in Done.
	Apply func(*persist.Tx) error
	// Done hears of each try, before any later write. The last call has nil or
	// ErrDropped. It must not call Flush or Commit.
	Done func(error)
	// Urgent is set when a screen says "saving" meanwhile.
	Urgent bool
}

// Store is the part of a persist.Store that a queue needs.
type Store interface {
	UpdateBriefly(func(*persist.Tx) error) (more bool, err error)
}

// Queue is safe for concurrent use.
type Queue struct {
	store   Store
	failed  func(error)
	wake    chan struct{}
	stopped chan struct{}
	failing atomic.Bool

	// writing is held from the start of a transaction to the end of its effects.
	writing sync.Mutex

	mu      sync.Mutex
	jobs    []Job
	queued  time.Time // when the first of them came
	urgent  bool
	waiters []chan struct{}
	closing bool

	// These belong to the queue's goroutine until it has stopped.
	backlog         []Job
	dropped         int
	rested, retried time.Time
}

// New starts a queue. It tells failed of writes that fail, at most once a second.
func New(store Store, failed func(error)) *Queue {
	q := &Queue{store: store, failed: failed, wake: make(chan struct{}, 1), stopped: make(chan struct{})}
	go q.run()
	return q
}

// Add never waits. After Close it drops the job.
func (q *Queue) Add(job Job) {
	q.mu.Lock()
	if q.closing {
		q.mu.Unlock()
		job.Done(ErrDropped)
		return
	}
	if len(q.jobs) == 0 {
		q.queued = time.Now()
	}
	q.jobs, q.urgent = append(q.jobs, job), q.urgent || job.Urgent
	q.mu.Unlock()
	q.signal()
}

// Flush returns once all that is queued has been tried.
func (q *Queue) Flush() {
	tried := make(chan struct{})
	q.mu.Lock()
	q.waiters = append(q.waiters, tried)
	q.mu.Unlock()
	q.signal()
	select {
	case <-tried:
	case <-q.stopped:
	}
}

// Commit makes a change after all that is queued, once, and waits for it. If it
// succeeds, committed runs before any later write, so memory can follow the
// store without a gap. Committed may be nil, and must not call Flush or Commit.
func (q *Queue) Commit(change func(*persist.Tx) error, committed func()) error {
	q.Flush()
	more, err := q.commitNow(change, committed)
	if more {
		return q.CatchUp()
	}
	return err
}

// CatchUp does the work that changes have left pending, in steps between which
// other writes get their turn. If the queue is closed, the next start goes on.
func (q *Queue) CatchUp() (err error) {
	for more := true; more; {
		q.mu.Lock()
		closing := q.closing
		q.mu.Unlock()
		if closing {
			return nil
		}
		q.Flush()
		more, err = q.commitNow(nil, nil)
	}
	return err
}

func (q *Queue) commitNow(change func(*persist.Tx) error, committed func()) (more bool, err error) {
	q.writing.Lock()
	defer q.writing.Unlock()
	more, err = q.store.UpdateBriefly(change)
	if err == nil && committed != nil {
		committed()
	}
	return more, err
}

// Failing reports whether something that should be on disk has not got there.
func (q *Queue) Failing() bool { return q.failing.Load() }

// Close gives every job a last try, and says how many were lost.
func (q *Queue) Close() error {
	q.mu.Lock()
	q.closing = true
	q.mu.Unlock()
	q.signal()
	<-q.stopped
	if q.dropped > 0 {
		return fmt.Errorf("%d changes could not be saved", q.dropped)
	}
	return nil
}

func (q *Queue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

func (q *Queue) run() {
	defer close(q.stopped)
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-q.wake:
		case <-timer.C:
		}
		q.mu.Lock()
		if wait, planned := q.nextCommit(); wait > 0 || !planned {
			q.mu.Unlock()
			if planned {
				timer.Reset(wait)
			}
			continue
		}
		jobs, waiters, closing := q.jobs, q.waiters, q.closing
		q.jobs, q.waiters, q.urgent = nil, nil, false
		q.mu.Unlock()

		q.round(jobs, closing)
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
func (q *Queue) nextCommit() (wait time.Duration, planned bool) {
	switch {
	case q.closing || len(q.waiters) > 0:
		return 0, true
	case q.urgent:
		return time.Until(q.rested), true
	case len(q.backlog) > 0:
		return retryAfter - time.Since(q.retried), true
	default:
		return routineWait - time.Since(q.queued), len(q.jobs) > 0
	}
}

func (q *Queue) round(jobs []Job, last bool) {
	retrying := last || time.Since(q.retried) >= retryAfter
	if retrying {
		jobs, q.backlog, q.retried = append(q.backlog, jobs...), nil, time.Now()
	}
	if err := q.commit(jobs, last); err != nil && retrying {
		q.failed(err)
	}
	q.rested = time.Now().Add(min(longestGap, time.Duration(len(jobs))*gapPerJob))
	q.failing.Store(len(q.backlog) > 0)
}

func (q *Queue) commit(jobs []Job, last bool) error {
	if len(jobs) == 0 {
		return nil
	}
	q.writing.Lock()
	defer q.writing.Unlock()
	jobFailed, err := q.try(jobs)
	if !jobFailed || len(jobs) == 1 {
		q.report(jobs, err, last)
		return err
	}
	// One job failed, and not the disk: the others must not go down with it.
	for i := range jobs {
		_, err := q.try(jobs[i : i+1])
		q.report(jobs[i:i+1], err, last)
	}
	return err
}

func (q *Queue) try(jobs []Job) (jobFailed bool, err error) {
	_, err = q.store.UpdateBriefly(func(tx *persist.Tx) error {
		jobFailed = true // unless it gets to the end, without an error or a panic
		for _, job := range jobs {
			if err := job.Apply(tx); err != nil {
				return err
			}
		}
		jobFailed = false
		return nil
	})
	return jobFailed, err
}

func (q *Queue) report(jobs []Job, err error, last bool) {
	for _, job := range jobs {
		switch {
		case err == nil:
			job.Done(nil)
		case last || len(q.backlog) >= maxBacklog:
			q.dropped++
			job.Done(ErrDropped)
		default:
			q.backlog = append(q.backlog, job)
			job.Done(err)
		}
	}
}
