package live

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestASignalMergesPendingNotifications(t *testing.T) {
	for name, test := range map[string]struct{ before, after, meanwhile, want int }{
		"nothing":                  {0, 0, 0, 0},
		"before anyone listened":   {3, 0, 0, 1},
		"one":                      {0, 1, 0, 1},
		"many while it is blocked": {0, 1, 1000, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			signal, unblocked, heard := new(Signal), make(chan struct{}), 0
			notify := func(times int) {
				for range times {
					signal.Notify()
				}
				synctest.Wait()
			}
			notify(test.before)
			signal.Listen(func() {
				heard++
				<-unblocked
			})
			notify(test.after)
			notify(test.meanwhile)
			close(unblocked)
			synctest.Wait()
			if heard != test.want {
				t.Errorf("%s: heard %d times, and not %d", name, heard, test.want)
			}
		})
	}
}

func TestAListenerSeesTheLastChangeWhoeverMadeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const writers, changes = 4, 5000
		signal := new(Signal)
		var made atomic.Int64
		var seen int64 // unguarded, so the race detector finds calls that overlap
		var all sync.WaitGroup
		for range writers {
			all.Go(func() {
				for range changes {
					made.Add(1)
					signal.Notify()
				}
			})
		}
		signal.Listen(func() { seen = made.Load() })
		all.Wait()
		synctest.Wait()
		if seen != writers*changes {
			t.Fatalf("the listener last saw change %d", seen)
		}
	})
}
