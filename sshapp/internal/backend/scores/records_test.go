package scores

import (
	"errors"
	"net/netip"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/hanoi"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

func TestLongRecordsAreSharedAndChargedWhileAnyoneHasThem(t *testing.T) {
	mode := hanoi.Game().Modes[0]
	play, _ := mode.Begin(mode.NewRecord(games.Seed{}))
	for tried := 0; len(play.Record().Events) < 100_000; tried++ {
		_ = play.Apply(games.Move(tried%2*2 + 1)) // moves one ring back and forth
	}
	data, _ := play.Record().MarshalBinary()
	records := openRecords{byRun: map[persist.RunID]weak.Pointer[checkedRecord]{}}
	budget := limit.NewBudgets(true).Of(netip.MustParseAddr("192.0.2.1"))

	var open []*checkedRecord
	var err error
	for err == nil && len(open) < 100 {
		var record *checkedRecord
		record, err = records.open(persist.RunID(len(open)), mode, data, budget)
		open = append(open, record)
	}
	if !errors.Is(err, limit.ErrNoMemory) || records.find(0) != open[0] {
		t.Fatalf("after %d records: %v; the first is shared: %v", len(open), err, records.find(0) == open[0])
	}
	for end := time.Now().Add(20 * time.Second); err != nil && time.Now().Before(end); {
		runtime.GC()
		_, err = records.open(1000, mode, data, budget)
	}
	if err != nil {
		t.Error("the budget was not released after the records became garbage:", err)
	}
}
