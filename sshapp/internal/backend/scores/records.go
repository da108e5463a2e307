package scores

import (
	"runtime"
	"sync"
	"unsafe"
	"weak"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

// longRecord is the size in memory, in bytes, from which viewers share one copy of a record and a budget is charged for it. The
// records of human play are far smaller.
const longRecord = 32 << 10

// checkedRecord is a record that has been replayed without error, with the result of that replay.
type checkedRecord struct {
	games.Record
	result games.Result
}

// openRecords has one copy of each long record, for as long as any Replay points to it.
type openRecords struct {
	mu    sync.Mutex
	byRun map[persist.RunID]weak.Pointer[checkedRecord]
}

func (o *openRecords) find(id persist.RunID) *checkedRecord {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.byRun[id].Value()
}

// open decodes a finished run's record and checks that it replays. A long record is charged to the budget until the garbage collector
// frees it, and in the meantime other viewers can get it from find at no charge.
func (o *openRecords) open(id persist.RunID, mode *games.Mode, data []byte, budget limit.Budget) (*checkedRecord, error) {
	record := new(checkedRecord)
	if err := record.UnmarshalBinary(data); err != nil {
		return nil, err
	}
	play, err := mode.Replay(record.Record)
	if err != nil {
		return nil, err
	}
	record.result = play.Result()
	size := cap(record.Events) * int(unsafe.Sizeof(games.Event{}))
	if size < longRecord {
		return record, nil
	}
	release, err := budget.Hold(size)
	if err != nil {
		return nil, err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.byRun[id] = weak.Make(record)
	runtime.AddCleanup(record, func(id persist.RunID) {
		release()
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.byRun[id].Value() == nil { // otherwise the record has been opened again since
			delete(o.byRun, id)
		}
	}, id)
	return record, nil
}
