// Package scores reads what has been played: tables, statistics and replays.
// It needs no session, and changes nothing in the store.
package scores

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/catalogue"
	"github.com/arcade/arcade/sshapp/internal/clock"
)

// Reader is safe for concurrent use.
type Reader struct {
	store     *persist.Store
	catalogue *catalogue.Catalogue
	clock     clock.Clock
	seals     seals
}

// NewReader reads the runs of a catalogue's modes.
func NewReader(store *persist.Store, c *catalogue.Catalogue, clock clock.Clock) *Reader {
	return &Reader{store: store, catalogue: c, clock: clock, seals: seals{count: map[games.Seed]int{}}}
}

// Viewer is who is looking. The zero value is a guest.
type Viewer struct {
	Player persist.PlayerID
	Admin  bool
}
