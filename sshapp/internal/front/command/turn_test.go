package command

import (
	"context"
	"io"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

func TestAClientThatReadsSlowlyHoldsUpNobodyAtItsAddress(t *testing.T) {
	b, budgets := backendtest.Open(t, clock.System{}), limit.NewBudgets(true)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	run := func(out io.Writer) error {
		visitor, err := b.Accounts.Arrive(accounts.Arrival{Budget: budgets.Of(netip.MustParseAddr("192.0.2.1"))})
		if err != nil {
			return err
		}
		defer b.Leave(visitor)
		_, err = (&Player{Backend: b, Visitor: visitor, Out: out}).Run(ctx, "modes")
		return err
	}
	slow, pipe := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() { _ = run(pipe) }) // it fails once the pipe is closed
	_, _ = slow.Read(make([]byte, 1))    // the command is now in the middle of a write
	if err := run(io.Discard); err != nil {
		t.Error(err)
	}
	_ = slow.Close()
	running.Wait()
}
