package live

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// counter is a ticker's owner, as a run is.
type counter struct {
	mu    sync.Mutex
	steps Ticker
	at    []time.Duration
	stall time.Duration // of the first step
}

func startCounter(engine *Engine, interval, stall time.Duration) *counter {
	c, began := &counter{stall: stall}, time.Now()
	c.steps = Ticker{engine: engine, tick: func() {
		c.mu.Lock()
		stall := c.stall
		c.stall = 0
		if c.steps.Advance(interval) {
			c.at = append(c.at, time.Since(began))
		}
		c.mu.Unlock()
		time.Sleep(stall)
	}}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.steps.Start(interval)
	return c
}

// stopAfter waits on the test's own clock, and returns when the steps came.
func (c *counter) stopAfter(d time.Duration) string {
	time.Sleep(d)
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.steps.Stop()
	return fmt.Sprint(c.at)
}

func withEngine(t *testing.T, test func(want func(got, want string), engine *Engine)) {
	synctest.Test(t, func(t *testing.T) {
		test(func(got, want string) {
			t.Helper()
			if got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}, &Engine{Clock: systemClock{}, Stepped: func(time.Duration) {}})
	})
}

func TestTickersShareOneTimerAndKeepTheirOwnTime(t *testing.T) {
	withEngine(t, func(want func(got, want string), engine *Engine) {
		slow, quick := startCounter(engine, 5*time.Second, 0), startCounter(engine, 2*time.Second, 0)
		want(quick.stopAfter(7*time.Second), "[2s 4s 6s]")
		want(slow.stopAfter(4*time.Second), "[5s 10s]")
		want(quick.stopAfter(time.Minute), "[2s 4s 6s]")
		engine.scheduler.mu.Lock()
		defer engine.scheduler.mu.Unlock()
		want(fmt.Sprint(len(engine.scheduler.queue)), "0")
	})
}

func TestLatenessDoesNotAddUpAndAStallCausesNoBurst(t *testing.T) {
	withEngine(t, func(want func(got, want string), engine *Engine) {
		want(startCounter(engine, 10*time.Second, 12*time.Second).stopAfter(41*time.Second), "[10s 22s 30s 40s]")
		want(startCounter(engine, 10*time.Second, 35*time.Second).stopAfter(56*time.Second), "[10s 45s 55s]")
	})
}

func TestARestartDoesNotDoubleTheSpeed(t *testing.T) {
	withEngine(t, func(want func(got, want string), engine *Engine) {
		c := startCounter(engine, 10*time.Second, 0)
		c.stopAfter(3 * time.Second)
		c.mu.Lock()
		c.steps.Start(10 * time.Second)
		c.mu.Unlock()
		want(c.stopAfter(22*time.Second), "[13s 23s]")
	})
}

func TestACrowdSharesWakeUpsAndNobodyLosesTime(t *testing.T) {
	const crowd, interval = 200, 128 * time.Millisecond
	withEngine(t, func(want func(got, want string), engine *Engine) {
		var counters []*counter
		for range crowd {
			time.Sleep(interval / crowd)
			counters = append(counters, startCounter(engine, interval, 0))
		}
		time.Sleep(3 * interval)
		wakeUps := map[time.Time]bool{}
		for _, c := range counters {
			c.stopAfter(0)
			if wait := c.at[0] - interval; wait < 0 || wait > interval/fewestBeats {
				t.Errorf("a first step came after %v", c.at[0])
			}
			want(fmt.Sprint(c.at[1]-c.at[0]), fmt.Sprint(interval))
		}
		for _, p := range engine.scheduler.queue {
			wakeUps[p.due] = true
		}
		if len(wakeUps) > crowd/5 {
			t.Errorf("%d tickers need %d wake-ups", crowd, len(wakeUps))
		}
	})
}

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }

func (systemClock) AfterFunc(d time.Duration, f func()) Timer { return time.AfterFunc(d, f) }
