package runs

import (
	"net/netip"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

const (
	unfinishedLife = 24 * time.Hour
	// parkedBudget bounds the memory of runs that are on no screen, counted in moves.
	parkedBudget   = 8_000_000
	parkedOverhead = 100
	// parkedPerAddress keeps one address from pushing out the runs of others.
	parkedPerAddress = parkedBudget / 8
	// expireBatch is how many dormant runs a round of upkeep ends. A stop waits for that.
	expireBatch = 5000
)

// Upkeep ends the dailies of days that have closed, the runs that have lain for a day, and
// the oldest beyond the budget. It also stores the runs that have moved on, and sweeps the limiters.
func (m *Manager) Upkeep() {
	m.deals.Sweep(m.clock.Now())
	m.invites.Sweep(m.clock.Now())
	m.detachSaves.Sweep(m.clock.Now())
	m.EndOverdue()
	m.noteUptime()
	total, byAddress := 0, map[netip.Prefix]int{}
	for _, a := range newestFirst(m.allAttempts()) {
		s := a.Snapshot()
		if s.Client != nil {
			a.storeProgress(s)
			continue
		}
		size, from := s.Moves+s.Notes+parkedOverhead, limit.Network(a.address)
		noRoom := total+size > parkedBudget || m.o.RationAddresses && from.IsValid() && byAddress[from]+size > parkedPerAddress
		if _, left := a.idAndLeftAt(); noRoom || !a.endsWithDay() && m.expired(deadline{left: left}) {
			a.GiveUp()
			continue
		}
		a.storeProgress(s)
		total, byAddress[from] = total+size, byAddress[from]+size
	}
}

// EndOverdue ends the dailies of days that have closed, and the dormant runs that are due.
func (m *Manager) EndOverdue() {
	m.endDormant(expireBatch)
	for _, a := range m.allAttempts() {
		a.EndIfOverdue()
	}
}

// Stopping comes before the server ends its sessions.
func (m *Manager) Stopping() { m.o.Engine.Stopping() }

// Close ends the races, and suspends the unfinished runs for the next start.
func (m *Manager) Close() {
	m.races.Close()
	for _, a := range m.allAttempts() {
		a.checkpoint(persist.Suspended, routine)
	}
	m.noteUptime()
}

// Suspend queues a visitor's unfinished runs for the next start, and reports whether there are any.
func (m *Manager) Suspend(v *accounts.Visitor) (some bool) {
	for _, a := range m.Resumable(v) {
		a.checkpoint(persist.Suspended, routine)
		some = some || !a.unsaved && !v.Guest()
	}
	return some
}
