package writequeue

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/arcade/arcade/persist"
)

// disk stands in for the store. It notes the jobs of each commit, and can be full.
type disk struct {
	mu      sync.Mutex
	full    bool
	tries   int
	pending []string
	commits []string
}

var errFull = errors.New("the disk is full")

func (d *disk) UpdateBriefly(change func(*persist.Tx) error) (more bool, err error) {
	return false, d.update(change)
}

func (d *disk) update(change func(*persist.Tx) error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.pending = nil
	if err := change(nil); err != nil {
		return err
	}
	if d.full {
		return errFull
	}
	if d.pending != nil {
		d.commits = append(d.commits, strings.Join(d.pending, "+"))
	}
	return nil
}

func (d *disk) fill(full bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.full = full
}

func (d *disk) write(name string) func(*persist.Tx) error {
	return func(*persist.Tx) error {
		d.pending = append(d.pending, name)
		d.tries++
		return nil
	}
}

func (d *disk) job(name string, urgent bool) Job {
	return Job{Apply: d.write(name), Done: func(error) {}, Urgent: urgent}
}

// expectCommits lets time pass on the test's fake clock, and then checks which commits have been made.
func (d *disk) expectCommits(t *testing.T, after time.Duration, want string) {
	t.Helper()
	time.Sleep(after)
	synctest.Wait()
	d.mu.Lock()
	defer d.mu.Unlock()
	if got := strings.Join(d.commits, " "); got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func withQueue(t *testing.T, test func(*testing.T, *Queue, *disk)) {
	synctest.Test(t, func(t *testing.T) {
		d := new(disk)
		q := New(d, func(Trouble) {})
		defer q.Close()
		test(t, q, d)
	})
}

func TestJobsAreCommittedInOrderAndInGroups(t *testing.T) {
	withQueue(t, func(t *testing.T, q *Queue, d *disk) {
		q.Add(d.job("a", false))
		d.expectCommits(t, routineWait/2, "")
		q.Add(d.job("b", true))
		d.expectCommits(t, 0, "a+b")
		q.Add(d.job("c", true))
		q.Add(d.job("d", true))
		d.expectCommits(t, gapPerJob, "a+b")
		d.expectCommits(t, gapPerJob, "a+b c+d")
		q.Add(d.job("e", false))
		d.expectCommits(t, routineWait, "a+b c+d e")
	})
}

func TestACommitFollowsWhatIsQueuedAndItsEffectPrecedesWhatIsNot(t *testing.T) {
	withQueue(t, func(t *testing.T, q *Queue, d *disk) {
		q.Add(d.job("before", false))
		err := q.Commit(d.write("commit"), func() {
			q.Add(d.job("after", true))
			d.commits = append(d.commits, "effect")
		})
		if err != nil {
			t.Fatal(err)
		}
		d.expectCommits(t, time.Second, "before commit effect after")
		d.fill(true)
		if err := q.Commit(d.write("lost"), func() { t.Error("a failed commit had its effect") }); !errors.Is(err, errFull) {
			t.Fatal(err)
		}
	})
}

func TestOneBadJobTakesNoOtherWithIt(t *testing.T) {
	withQueue(t, func(t *testing.T, q *Queue, d *disk) {
		q.Add(d.job("a", false))
		q.Add(Job{Apply: func(*persist.Tx) error { return errors.New("bad") }, Done: func(error) {}})
		q.Add(d.job("b", false))
		q.Flush()
		d.expectCommits(t, 0, "a b")
		if !q.Failing() {
			t.Fatal("the bad job went unnoticed")
		}
	})
}

func TestFailedJobsAreRetriedUntilTheDiskHasRoom(t *testing.T) {
	withQueue(t, func(t *testing.T, q *Queue, d *disk) {
		heard := make(chan error, 100)
		d.fill(true)
		q.Add(Job{Apply: d.write("a"), Done: func(err error) { heard <- err }, Urgent: true})
		if err := <-heard; !errors.Is(err, errFull) {
			t.Fatal(err)
		}
		d.fill(false)
		d.expectCommits(t, firstRetry, "a")
		if err := <-heard; err != nil || q.Failing() {
			t.Fatal("the retry was not reported:", err)
		}
	})
}

func TestEveryJobHearsItsEnd(t *testing.T) {
	withQueue(t, func(t *testing.T, q *Queue, d *disk) {
		var dropped atomic.Int64
		job := Job{Apply: d.write("a"), Done: func(err error) {
			if errors.Is(err, ErrDropped) {
				dropped.Add(1)
			}
		}}
		d.fill(true)
		for range maxBacklog + 3 {
			q.Add(job)
		}
		q.Flush()
		if dropped.Load() != 3 {
			t.Fatalf("%d jobs were dropped beyond the backlog", dropped.Load())
		}
		err := q.Close()
		q.Add(job)
		if dropped.Load() != maxBacklog+4 || !strings.Contains(fmt.Sprint(err), "50003") {
			t.Fatal(dropped.Load(), err)
		}
	})
}

func TestAFullDiskCostsLittleAndLosesNoOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, reports := &disk{full: true}, 0
		q := New(d, func(Trouble) { reports++ })
		for range 600 {
			q.Add(d.job("a", true))
			time.Sleep(time.Second)
		}
		d.fill(false)
		q.Add(d.job("b", true))
		d.expectCommits(t, slowestRetry, strings.Repeat("+a", largestGroup)[1:]+" "+strings.Repeat("a+", 100)+"b")
		if err := q.Close(); err != nil || q.Failing() || d.tries > 602 || reports > 80 {
			t.Fatalf("%v after %d tries and %d reports", err, d.tries, reports)
		}
	})
}

func TestAFailedCommitIsTroubleUntilTheDiskIsBack(t *testing.T) {
	withQueue(t, func(t *testing.T, q *Queue, d *disk) {
		_ = q.Commit(func(*persist.Tx) error { return errors.New("refused") }, nil)
		refusalFails := q.Failing()
		d.fill(true)
		_ = q.Commit(d.write("a"), nil)
		d.expectCommits(t, time.Minute, "")
		stillFails := q.Failing()
		d.fill(false)
		d.expectCommits(t, slowestRetry, "")
		if refusalFails || !stillFails || q.Failing() {
			t.Fatal(refusalFails, stillFails, q.Failing())
		}
	})
}
