package runs

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
)

// slot is the key under which a player's unfinished run is kept. A player has at most one run in each slot. A run in a race takes no
// slot, because the race keeps it.
type slot struct {
	mode *games.Mode
	kind kind
	day  date.Date // the day of a daily; zero for other modes, and for any run but a try
}

func (a *Attempt) slot() slot {
	if a.kind == solo {
		return slot{a.Mode, solo, a.Day}
	}
	return slot{mode: a.Mode, kind: a.kind}
}

// occupy puts an attempt in its slot. If the slot is taken, occupy changes nothing and returns the attempt that is there. An attempt
// that is in a race, or is about to be ended, needs no slot.
func (m *Manager) occupy(a *Attempt) (other *Attempt, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	owner := a.account.Current()
	if owner == nil {
		return nil, accounts.ErrDeleted
	}
	other = m.unfinished[owner][a.slot()]
	if a.kind == inRace || a.ending {
		return nil, nil
	}
	if other == nil {
		m.put(owner, a)
	}
	return other, nil
}

// put places an attempt in its slot, replacing any attempt that is there. The caller must hold m.mu.
func (m *Manager) put(owner *accounts.Account, a *Attempt) {
	if m.unfinished[owner] == nil {
		m.unfinished[owner] = map[slot]*Attempt{}
	}
	m.unfinished[owner][a.slot()], a.owner = a, owner
}

func (m *Manager) vacate(a *Attempt) {
	m.mu.Lock()
	defer m.mu.Unlock()
	slots := m.unfinished[a.owner]
	if slots[a.slot()] == a {
		delete(slots, a.slot())
	}
	if len(slots) == 0 {
		delete(m.unfinished, a.owner)
	}
}

func (m *Manager) inSlot(owner *accounts.Account, s slot) *Attempt {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.unfinished[owner][s]
}

func (m *Manager) attemptsOf(owner *accounts.Account) []*Attempt {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Collect(maps.Values(m.unfinished[owner]))
}

func (m *Manager) allAttempts() (all []*Attempt) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, slots := range m.unfinished {
		all = slices.AppendSeq(all, maps.Values(slots))
	}
	return all
}

// Unfinished returns the visitor's unfinished run of a mode, or nil. If rival is not nil, it looks for a run against that ghost
// instead.
func (m *Manager) Unfinished(v *accounts.Visitor, mode *games.Mode, rival *scores.Replay) *Attempt {
	if rival == nil {
		return m.inSlot(v.Account, slot{mode, solo, m.DayFor(v, mode)})
	}
	if a := m.inSlot(v.Account, slot{mode: mode, kind: ghost}); a != nil && a.Ghost.ID == rival.Run.ID {
		return a
	}
	return nil
}

// Resumable returns the visitor's unfinished runs, starting with the run that was put aside most recently.
func (m *Manager) Resumable(v *accounts.Visitor) []*Attempt {
	return newestFirst(m.attemptsOf(v.Account))
}

// newestFirst returns the attempts that have begun, starting with the attempt that was put aside most recently.
func newestFirst(attempts []*Attempt) []*Attempt {
	left := make(map[*Attempt]time.Time, len(attempts))
	for _, a := range attempts {
		if id, at := a.idAndLeftAt(); id != 0 {
			left[a] = at
		}
	}
	return slices.SortedFunc(maps.Keys(left), func(a, b *Attempt) int {
		return cmp.Or(left[b].Compare(left[a]), cmp.Compare(a.Mode.ID, b.Mode.ID))
	})
}

// Leave puts aside what the visitor was playing. A guest's runs end with the visit.
func (m *Manager) Leave(v *accounts.Visitor) {
	for _, a := range m.attemptsOf(v.Account) {
		a.Detach(v)
		if v.Guest() {
			a.GiveUp()
		}
	}
}
