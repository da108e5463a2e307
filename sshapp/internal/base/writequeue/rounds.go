package writequeue

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
)

const (
	// A commit costs as much as twenty frames, however little is in it. So urgent jobs wait gapPerJob for each job of the previous round,
	// up to longestGap. A quiet server then saves at once, and a busy one forms large groups.
	gapPerJob  = 20 * time.Millisecond
	longestGap = 300 * time.Millisecond
	// routineWait is how long a job that is not urgent waits for other jobs to share a commit with.
	routineWait = time.Second
	// largestGroup keeps a transaction short: bbolt's cost grows with the square of its new keys.
	largestGroup = 500

	firstRetry, slowestRetry = time.Second, 8 * time.Second
	// Failed jobs are kept for a retry up to this number, and up to this many bytes.
	maxBacklog, maxBacklogSize = 50_000, 64 << 20
)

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
		if q.diskReport != nil {
			q.diskErr, q.retryAt, q.diskReport = cmp.Or(q.diskErr, *q.diskReport), time.Now(), nil
		}
		if wait, planned := q.nextRound(); wait > 0 || !planned {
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

// nextRound returns how long it is until the next round of commits. Planned is false if there is nothing to do. The caller holds q.mu.
func (q *Queue) nextRound() (wait time.Duration, planned bool) {
	wait = math.MaxInt64
	switch {
	case q.closing || len(q.waiters) > 0:
		wait = 0
	case q.urgent:
		wait = time.Until(q.urgentAt)
	case len(q.jobs) > 0:
		wait = routineWait - time.Since(q.queued)
	}
	if q.Failing() {
		wait = min(wait, time.Until(q.retryAt))
	}
	return wait, wait != math.MaxInt64
}

// round commits jobs in groups, after the backlog if a retry is due, and reports any trouble. Last is set when the queue is closing.
func (q *Queue) round(jobs []Job, last bool) {
	q.urgentAt = time.Now().Add(min(longestGap, time.Duration(len(jobs))*gapPerJob))
	wasFailing := q.Failing()
	retrying := wasFailing && (last || !time.Now().Before(q.retryAt))
	var failure error
	if retrying {
		jobs, q.backlog, q.backlogSize = append(q.backlog, jobs...), nil, 0
		_, q.diskErr = q.try(nil) // an empty commit finds out cheaply whether the disk is back
	}
	for group := range slices.Chunk(jobs, largestGroup) {
		failure = cmp.Or(q.commit(group, last), failure)
	}
	failure = cmp.Or(q.diskErr, failure)
	q.failing.Store(q.diskErr != nil || len(q.backlog) > 0)
	switch {
	case failure == nil && !q.Failing():
		q.retryGap = 0
	case retrying || !wasFailing:
		q.retryGap = min(slowestRetry, max(firstRetry, 2*q.retryGap))
		q.retryAt = time.Now().Add(q.retryGap)
		q.report(Trouble{Err: failure, Waiting: len(q.backlog), Lost: q.Lost(), Final: last})
	}
}

// commit commits one group of jobs, and tells each job the result.
func (q *Queue) commit(jobs []Job, last bool) error {
	q.writing.Lock()
	defer q.writing.Unlock()
	if q.diskErr != nil { // the disk is failing, so the jobs join the backlog in order without a try
		q.settle(jobs, q.diskErr, last)
		return q.diskErr
	}
	jobFailed, err := q.try(jobs)
	if !jobFailed {
		q.diskErr = err
	}
	if !jobFailed || len(jobs) == 1 {
		q.settle(jobs, err, last)
		return err
	}
	// One of the jobs failed, and not the disk. Commit each by itself, so that the others are saved.
	for i := range jobs {
		_, err := q.try(jobs[i : i+1])
		q.settle(jobs[i:i+1], err, last)
	}
	return err
}

// try applies jobs in one transaction. If it fails, jobFailed says that a job or damaged data was the cause, and not the disk.
func (q *Queue) try(jobs []Job) (jobFailed bool, err error) {
	_, err = q.store.UpdateBriefly(func(tx *persist.Tx) error {
		for _, job := range jobs {
			if err := job.Apply(tx); err != nil {
				jobFailed = true
				return err
			}
		}
		return nil
	})
	return jobFailed || errors.Is(err, persist.ErrDamaged), err
}

// settle tells each job the result of its commit. It moves a failed job to the backlog, or drops the job if it cannot be retried.
func (q *Queue) settle(jobs []Job, err error, last bool) {
	for _, job := range jobs {
		switch {
		case err == nil:
			job.Done(nil)
		case last || len(q.backlog) >= maxBacklog || q.backlogSize+job.Size > maxBacklogSize:
			q.lost.Add(1)
			job.Done(ErrDropped)
		default:
			if !job.failed {
				job.failed = true
				job.Done(err)
			}
			q.backlog, q.backlogSize = append(q.backlog, job), q.backlogSize+job.Size
		}
	}
}
