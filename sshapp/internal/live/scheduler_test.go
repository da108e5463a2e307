package live

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/arcade/arcade/sshapp/internal/base/clock"
)

// counter owns a ticker, as a run does, and records when each step came.
type counter struct {
	mu    sync.Mutex
	steps Ticker
	at    []time.Duration
	stall time.Duration // how long the first step blocks the scheduler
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

// stopAfter lets d pass on the fake clock, stops the ticker, and returns when the steps came.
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
		}, &Engine{Clock: clock.System{}, Stepped: func(time.Duration) {}})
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
		want(fmt.Sprint(len(engine.scheduler.beats), engine.scheduler.planned), "0 0")
	})
}

func TestLatenessDoesNotAddUpAndAStallCausesNoBurst(t *testing.T) {
	withEngine(t, func(want func(got, want string), engine *Engine) {
		want(startCounter(engine, 10*time.Second, 12*time.Second).stopAfter(41*time.Second), "[10s 22s 30s 40s]")
		want(startCounter(engine, 10*time.Second, 33*time.Second).stopAfter(56*time.Second), "[10s 43s 50s]")
		want(startCounter(engine, 10*time.Second, 38*time.Second).stopAfter(71*time.Second), "[10s 48s 1m0s 1m10s]")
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
		wakeUps := len(crowdsOf(engine))
		for _, c := range counters {
			c.stopAfter(0)
			if wait := c.at[0] - interval; wait < 0 || wait > interval/fewestBeats {
				t.Errorf("a first step came after %v", c.at[0])
			}
			want(fmt.Sprint(c.at[1]-c.at[0]), fmt.Sprint(interval))
		}
		if wakeUps > crowd/5 {
			t.Errorf("%d tickers need %d wake-ups", crowd, wakeUps)
		}
	})
}

// crowdsOf returns how many ticks each planned beat has.
func crowdsOf(engine *Engine) (crowds []int) {
	synctest.Wait()
	engine.scheduler.mu.Lock()
	defer engine.scheduler.mu.Unlock()
	for _, b := range engine.scheduler.beats {
		crowds = append(crowds, len(b.ticks))
	}
	return crowds
}

func TestTickersStayEvenlySpreadAfterAStall(t *testing.T) {
	const crowd, interval = 2000, 128 * time.Millisecond
	withEngine(t, func(want func(got, want string), engine *Engine) {
		var counters []*counter
		for range crowd {
			time.Sleep(interval / 50)
			counters = append(counters, startCounter(engine, interval, 0))
		}
		time.Sleep(2 * interval)
		before := slices.Sorted(slices.Values(crowdsOf(engine)))
		if fullest := slices.Max(before); fullest > 2*perBeat*5/4 {
			t.Errorf("a beat has %d ticks: %v", fullest, before)
		}

		startCounter(engine, interval, 3*interval).stopAfter(2 * interval)
		time.Sleep(5 * interval)
		want(fmt.Sprint(slices.Sorted(slices.Values(crowdsOf(engine)))), fmt.Sprint(before))
		for _, c := range counters {
			c.stopAfter(0)
		}
	})
}
