// Package writequeue makes the running arcade's changes to the store. It commits them in order and in groups, on a goroutine of its own, so
// that no player waits for the disk. A job that fails is kept and tried again.
package writequeue

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/arcade/arcade/persist"
)

// ErrDropped tells Job.Done that the job has failed, and will not be tried again.
var ErrDropped = errors.New("the change was given up")

// Job is a write that nobody waits for.
type Job struct {
	// Apply makes the change. It may run more than once, so any effect outside the store belongs in Done.
	Apply func(*persist.Tx) error
	// Done is called when the job ends, with nil or ErrDropped. Before that, it is called with the error of the job's first failure, if the
	// job is kept for a retry. Done runs before any later write, and must not call Flush or Commit.
	Done func(error)
	// Urgent asks for an early commit, because a screen says "saving" until the job is done.
	Urgent bool
	// Size is about how many bytes of memory the job holds. A small job may leave it at zero.
	Size int

	failed bool
}

// Store is the part of a persist.Store that a queue needs.
type Store interface {
	UpdateBriefly(func(*persist.Tx) error) (more bool, err error)
}

// Trouble describes a round of writes that failed.
type Trouble struct {
	Final   bool // the queue is closing, so nothing will be retried
	Err     error
	Waiting int // jobs that will be retried
	Lost    int // jobs that have been dropped since the start
}

// Queue commits jobs to a store in the order in which they were added. It is safe for concurrent use.
type Queue struct {
	store   Store
	report  func(Trouble)
	wake    chan struct{}
	stopped chan struct{}
	failing atomic.Bool
	lost    atomic.Int64

	catchingUp sync.Mutex
	// writing is held from the start of a transaction until its Done or committed functions have returned.
	writing sync.Mutex

	mu         sync.Mutex
	jobs       []Job
	queued     time.Time // when the first of the jobs was added
	urgent     bool
	waiters    []chan struct{}
	closing    bool
	diskReport *error // the result of a Commit that suggests that the disk has failed or recovered, for run to follow up

	// Only the queue's goroutine uses the fields below, until it has stopped.
	backlog     []Job
	backlogSize int
	diskErr     error // set while commits fail whatever is in them
	retryAt     time.Time
	retryGap    time.Duration
	urgentAt    time.Time // the earliest time for the next urgent round
}

// New starts a queue. It calls report when writes begin to fail, and again after each failed retry. Retries come less and less often.
func New(store Store, report func(Trouble)) *Queue {
	q := &Queue{store: store, report: report, wake: make(chan struct{}, 1), stopped: make(chan struct{})}
	go q.run()
	return q
}

// Add queues a job, and never waits. After Close, the job is dropped.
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

// Flush returns once every job that is queued has been committed, or has failed.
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

// Commit flushes the queue, and then makes a change and waits for the result. A change that fails is not retried.
//
// If the change succeeds, committed runs before any later write, so that state in memory can be kept in step with the store. It may be nil,
// and must not call Flush or Commit. If the change leaves work pending in the store, Commit then calls CatchUp.
func (q *Queue) Commit(change func(*persist.Tx) error, committed func()) error {
	q.Flush()
	more, err := q.commitNow(change, committed)
	if more {
		_ = q.CatchUp() // the change is committed even if this fails, and the upkeep finishes the pending work later
	}
	return err
}

// CatchUp finishes, in short transactions, the work that large changes have left pending in the store. After each transaction it rests for
// twice as long as the transaction took, so that it uses at most a third of the writer's time. If the queue is closed, CatchUp returns
// early and leaves the rest for the arcade's next start.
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
		q.failing.Store(true) // only the queue's own retry clears this
		q.mu.Lock()
		q.diskReport = &err
		q.mu.Unlock()
		q.signal()
	}
	return more, err
}

// Failing reports whether a write has failed, and no retry has succeeded since.
func (q *Queue) Failing() bool { return q.failing.Load() }

// Lost returns how many jobs have been dropped.
func (q *Queue) Lost() int { return int(q.lost.Load()) }

// Close gives every job a last try, and stops the queue. It returns an error if any job has been dropped since New.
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
