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

// ErrDropped says that a job has failed, and will not be tried again.
var ErrDropped = errors.New("the change was given up")

// Job is a write that nobody waits for.
type Job struct {
	// Apply may run more than once, so its effects belong in Done.
	Apply func(*persist.Tx) error
	// Done hears of the first failure and of the end, which is nil or
	// ErrDropped, before any later write. It must not call Flush or Commit.
	Done func(error)
	// Urgent is set when a screen says "saving" meanwhile.
	Urgent bool
	// Size is about how many bytes of memory it holds, if they are many.
	Size int

	failed bool
}

// Store is the part of a persist.Store that a queue needs.
type Store interface {
	UpdateBriefly(func(*persist.Tx) error) (more bool, err error)
}

// Trouble is a round of writes that failed.
type Trouble struct {
	Final   bool // the queue is closing, so nothing will be retried
	Err     error
	Waiting int // jobs that will be retried
	Lost    int // jobs that have been dropped since the start
}

// Queue is safe for concurrent use.
type Queue struct {
	store   Store
	report  func(Trouble)
	wake    chan struct{}
	stopped chan struct{}
	failing atomic.Bool
	lost    atomic.Int64

	catchingUp sync.Mutex
	// writing is held from the start of a transaction to the end of its effects.
	writing sync.Mutex

	mu      sync.Mutex
	jobs    []Job
	queued  time.Time // when the first of them came
	urgent  bool
	waiters []chan struct{}
	closing bool
	news    *error // how the latest Commit found the disk, if that may be news

	// These belong to the queue's goroutine until it has stopped.
	backlog     []Job
	backlogSize int
	diskErr     error // set while the disk takes no commit
	retryAt     time.Time
	retryGap    time.Duration
	rested      time.Time
	pacedUntil  time.Time
}

// New starts a queue. It reports trouble with each retry, which come less and less often.
func New(store Store, report func(Trouble)) *Queue {
	q := &Queue{store: store, report: report, wake: make(chan struct{}, 1), stopped: make(chan struct{})}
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

// Flush returns once all that is queued has been committed, or has failed.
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
// It waits for pending work only if its own change has left some.
func (q *Queue) Commit(change func(*persist.Tx) error, committed func()) error {
	q.Flush()
	more, err := q.commitNow(change, committed)
	if more {
		_ = q.CatchUp() // the change stands, and the upkeep goes on with the rest
	}
	return err
}

// CatchUp does the work that changes have left pending. It rests after each step
// for twice as long as that took, so that all such work has at most a third of the
// writer's time. If the queue is closed, the next start goes on.
func (q *Queue) CatchUp() (err error) {
	q.catchingUp.Lock()
	defer q.catchingUp.Unlock()
	for more := true; more; {
		q.mu.Lock()
		closing := q.closing
		q.mu.Unlock()
		if closing {
			return nil
		}
		q.Flush()
		began := time.Now()
		if more, err = q.commitNow(nil, nil); more {
			select {
			case <-time.After(2 * time.Since(began)):
			case <-q.stopped:
			}
		}
	}
	return err
}

func (q *Queue) commitNow(change func(*persist.Tx) error, committed func()) (more bool, err error) {
	q.writing.Lock()
	defer q.writing.Unlock()
	refused := false
	watched := change
	if change != nil {
		watched = func(tx *persist.Tx) error {
			err := change(tx)
			refused = err != nil
			return err
		}
	}
	more, err = q.store.UpdateBriefly(watched)
	if err == nil && committed != nil {
		committed()
	}
	if !refused && !errors.Is(err, persist.ErrDamaged) && (err != nil) != q.Failing() {
		q.failing.Store(true) // until the queue's own retry has worked
		q.mu.Lock()
		q.news = &err
		q.mu.Unlock()
		q.signal()
	}
	return more, err
}

// Failing reports whether the latest write failed.
func (q *Queue) Failing() bool { return q.failing.Load() }

// Lost returns how many jobs have been dropped.
func (q *Queue) Lost() int { return int(q.lost.Load()) }

// Close gives every job a last try, and says how many were lost.
func (q *Queue) Close() error {
	q.mu.Lock()
	q.closing = true
	q.mu.Unlock()
	q.signal()
	<-q.stopped
	if q.Lost() > 0 {
		return fmt.Errorf("%d changes could not be saved", q.Lost())
	}
	return nil
}

func (q *Queue) signal() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}
