package runs_test

import (
	"fmt"
	"net/netip"
	"testing"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/live"
)

func TestAnAddressThatPutsTooMuchAsideLosesItsOwnOldestRun(t *testing.T) {
	b := backendtest.Open(t, clock.System{})
	mode, _ := b.Catalogue.Mode("hanoi-3")
	var aside []*runs.Attempt
	for i := range 12 {
		from := netip.AddrFrom4([4]byte{192, 0, 2, byte(min(i, 1))})
		v, _ := b.Arrive(accounts.Arrival{Fingerprint: fmt.Sprint("SHA256:", i), Address: from})
		a, err := b.Runs.Deal(v, mode, date.Date{})
		if err != nil {
			t.Fatal(err)
		}
		a.Attach(v)
		for move := range 99_000 {
			_ = a.Apply(v.Client, games.Move(move%2*2+1)) // moves one ring back and forth
		}
		b.Leave(v)
		aside = append(aside, a)
	}
	b.Runs.Upkeep()
	for i, a := range aside {
		if ended := a.Snapshot().Phase == live.Over; ended != (i == 1) {
			t.Errorf("run %d ended: %v", i, ended)
		}
	}
}
