package runs

import (
	"cmp"
	"errors"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// ErrTooQuick is returned when a visitor asks for deals too quickly. The limit keeps one player from filling the disk with runs.
var ErrTooQuick = errors.New("too many deals at once; wait a second")

// visitorKey identifies a visitor to a rate limiter. All sessions of a player share a key, and each guest has their own.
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

// ErrNewDay is returned when the day has changed since the player was offered a daily.
var ErrNewDay = errors.New("a new day has begun, with a new deal")

// Deal returns the visitor's unfinished run of a mode, or deals a new run. The day must be what DayFor returned when the visitor was
// offered the mode. For a player's daily, Deal waits until the try is recorded on disk.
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

// DealGhost returns the visitor's unfinished run against a replay, or deals a new run with the replay's deal. A new run ends any
// unfinished run that the visitor has against another ghost in the same mode.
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

// DealPast deals a daily of a day that has closed, as practice with no ghost. If the visitor has such a run of that daily unfinished,
// DealPast returns that run, or ends it if it is of another day.
func (m *Manager) DealPast(v *accounts.Visitor, mode *games.Mode, day date.Date) (*Attempt, error) {
	old := m.inSlot(v.Account, slot{mode: mode, kind: pastDay})
	if old != nil && old.Day == day {
		return old, nil
	}
	if err := cmp.Or(m.o.Calendar.MayPractise(mode, day), m.mayDeal(v)); err != nil {
		return nil, err
	}
	if old != nil {
		old.GiveUp()
	}
	a := &Attempt{account: v.Account, address: v.Address, kind: pastDay, Day: day}
	return m.begin(a, mode, live.Deal(mode, m.o.Calendar.Seed(mode, day)))
}

// begin creates and starts a new run. If the player's address is over its storage limit, the run will not be saved, unless it has been
// stored already.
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
