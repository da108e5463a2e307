// Package scores reads what has been played: tables, statistics and replays.
// It needs no session, and changes nothing in the store.
package scores

import (
	"weak"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

// Reader answers questions about tables, statistics and replays. It is safe for concurrent use.
type Reader struct {
	store     *persist.Store
	catalogue *catalogue.Catalogue
	calendar  *calendar.Calendar
	seals     seals
	records   openRecords
}

// NewReader returns a Reader for the runs in a store.
func NewReader(store *persist.Store, c *catalogue.Catalogue, calendar *calendar.Calendar) *Reader {
	return &Reader{
		store: store, catalogue: c, calendar: calendar,
		seals:   seals{count: map[games.Seed]int{}},
		records: openRecords{byRun: map[persist.RunID]weak.Pointer[checkedRecord]{}},
	}
}

// Viewer identifies who is asking to see a run. The zero value is a guest.
type Viewer struct {
	Player persist.PlayerID
	Admin  bool
	Budget limit.Budget // is charged for the memory of the long records that the viewer opens
}
