package limit

import (
	"context"
	"errors"
	"io"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func address(n byte) netip.Addr { return netip.AddrFrom4([4]byte{192, 0, 2, n}) }

// spendFor runs some sessions of one address that work without rest, and returns the share of a core that they got.
func spendFor(t *testing.T, all *Budgets, sessions int, lasts time.Duration) float64 {
	const cost = 2 * time.Millisecond
	end, spent := time.Now().Add(lasts), make(chan time.Duration)
	for range sessions {
		go func() {
			var total time.Duration
			for budget := all.Of(address(1)); time.Now().Before(end); total += cost {
				time.Sleep(cost)
				budget.Spend(t.Context(), cost)
			}
			spent <- total
		}()
	}
	var total time.Duration
	for range sessions {
		total += <-spent
	}
	return float64(total) / float64(lasts)
}

func TestAnAddressGetsItsShareOfTimeHoweverManySessionsItHas(t *testing.T) {
	for _, c := range []struct {
		sessions    int
		rationed    bool
		least, most float64
	}{{1, true, 0.15, 0.18}, {100, true, 0.3, 0.42}, {1, false, 1, 1}} {
		synctest.Test(t, func(t *testing.T) {
			if share := spendFor(t, NewBudgets(c.rationed), c.sessions, time.Minute); share < c.least || share > c.most {
				t.Errorf("%+v got %.2f of a core", c, share)
			}
		})
	}
}

func TestOrdinaryPlayNeverWaitsForAGreedyNeighbour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := NewBudgets(true)
		for range 10 {
			all.Of(address(1)).Charge(longestCharge)
		}
		all.Sweep()
		if wait := all.Of(address(1)).Charge(time.Second / 10); wait == 0 {
			t.Error("a sweep forgave a debt")
		}
		for name, budget := range map[string]Budget{"at the same address": all.Of(address(1)), "elsewhere": all.Of(address(2))} {
			for range 100 {
				time.Sleep(50 * time.Millisecond)
				if wait := budget.Charge(80 * time.Microsecond); wait > 0 {
					t.Fatalf("a player %s waits %v", name, wait)
				}
			}
		}
		time.Sleep(time.Minute)
		if all.Sweep(); len(all.accounts) > 0 {
			t.Error("an address that owes nothing is still kept")
		}
	})
}

func TestMemoryIsBoundedForOneAddressAndForAll(t *testing.T) {
	all := NewBudgets(true)
	var first func()
	for i, c := range []struct {
		from  byte
		bytes int
		want  error
	}{
		{1, addressMemory, nil}, {1, 1, ErrNoMemory}, {2, allMemory - addressMemory, nil},
		{3, guaranteedMemory + 1, ErrNoMemory}, {3, guaranteedMemory, nil},
	} {
		release, err := all.Of(address(c.from)).Hold(c.bytes)
		if !errors.Is(err, c.want) {
			t.Fatalf("%+v: got %v", c, err)
		}
		if i == 0 {
			first = release
		}
	}
	all.Sweep()
	first()
	if _, err := all.Of(address(3)).Hold(addressMemory - guaranteedMemory); err != nil {
		t.Error("after a release:", err)
	}
}

func TestAnAddressWorksOnOneAnswerAtATimeButNotWhileItIsRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := NewBudgets(true)
		getsTurn := func(from byte) bool {
			ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
			defer cancel()
			work, err := all.Of(address(from)).Work(ctx)
			work.End()
			return err == nil
		}
		work, _ := all.Of(address(1)).Work(t.Context())
		if getsTurn(1) || !getsTurn(2) {
			t.Error("the turn is not the address's own")
		}
		unread, out := io.Pipe()
		go func() {
			defer work.End()
			_, _ = work.Writer(out).Write([]byte("answer"))
		}()
		synctest.Wait()
		if !getsTurn(1) {
			t.Error("a slow reader holds the turn")
		}
		_ = unread.Close()
	})
}
