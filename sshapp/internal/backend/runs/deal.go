package runs

import (
	"errors"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// ErrTooQuick keeps one player from filling the disk with runs.
var ErrTooQuick = errors.New("too many deals at once; wait a second")

// visitorKey is whom deals are rationed by: a player, or one guest.
type visitorKey struct {
	player persist.PlayerID
	guest  int
}

func (m *Manager) mayDeal(v *accounts.Visitor) error {
	if !m.deals.Take(keyOf(v), m.clock.Now()) {
		return ErrTooQuick
	}
	return nil
}

// ErrNewDay refuses to deal a daily whose day has passed since it was offered.
var ErrNewDay = errors.New("a new day has begun, with a new deal")

// Deal returns the visitor's unfinished run of a mode, or a new one. The day is
// what DayFor said when the player chose. For a daily it waits until the try is
// spent on disk.
func (m *Manager) Deal(v *accounts.Visitor, mode *games.Mode, day date.Date) (*Attempt, error) {
	if day != m.DayFor(v, mode) {
		return nil, ErrNewDay
	}
	if a := m.Unfinished(v, mode, nil); a != nil {
		return a, nil
	}
	if err := m.mayDeal(v); err != nil {
		return nil, err
	}
	if mode.Daily {
		return m.dealDaily(v, mode, day)
	}
	return m.begin(&Attempt{account: v.Account, address: v.Address}, mode, live.Deal(mode, m.o.Random.Seed()))
}

// DealGhost returns the visitor's unfinished run against a replay, or a new one on its deal.
func (m *Manager) DealGhost(v *accounts.Visitor, rival *scores.Replay) (*Attempt, error) {
	if err := rival.Raceable(); err != nil {
		return nil, err
	}
	if a := m.Unfinished(v, rival.Mode, rival); a != nil {
		return a, nil
	}
	if err := m.mayDeal(v); err != nil {
		return nil, err
	}
	if old := m.inSlot(v.Account, slot{mode: rival.Mode, kind: ghost}); old != nil {
		old.GiveUp()
	}
	a := &Attempt{account: v.Account, address: v.Address, kind: ghost, Ghost: m.ghostOf(rival), Day: rival.Day}
	return m.begin(a, rival.Mode, rival.Mode.Game.Opened(rival.Record))
}

// begin deals a new run. One from an address past its limit is not saved, unless it already is.
func (m *Manager) begin(a *Attempt, mode *games.Mode, record games.Record) (*Attempt, error) {
	a.unsaved = a.id == 0 && !a.account.Guest() && m.o.Ledger.Spent(a.address)
	if err := m.prepare(a, mode, record); err != nil {
		return nil, err
	}
	return m.start(a)
}

func keyOf(v *accounts.Visitor) visitorKey {
	if v.Guest() {
		return visitorKey{guest: v.Serial()}
	}
	return visitorKey{player: v.ID()}
}
