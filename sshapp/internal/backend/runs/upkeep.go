package runs

import (
	"net/netip"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
)

const (
	// unfinishedLife is how long a run is kept after it was put aside, unless it ends with its day.
	unfinishedLife = 24 * time.Hour
	// parkedBudget bounds the memory of runs that are on no screen, counted in moves.
	parkedBudget = 8_000_000
	// parkedOverhead is the fixed cost of each such run, also counted in moves.
	parkedOverhead = 100
	// parkedPerAddress keeps one address from pushing out the runs of others.
	parkedPerAddress = parkedBudget / 8
	// expireBatch is the greatest number of dormant runs that one round of upkeep ends. It is limited because a server that is
	// stopping waits for the round.
	expireBatch = 5000
)

// Upkeep does the periodic work on unfinished runs. It ends the dailies of days that have closed, the runs that were put aside a day
// ago, and the oldest runs that do not fit the memory budget. It also stores the runs that have made progress, and removes idle
// entries from rate limiters.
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

// Stopping must be called before the server ends its sessions, so that the pauses which follow do not count against the players.
func (m *Manager) Stopping() { m.o.Engine.Stopping() }

// Close ends the races, and suspends the unfinished runs for the next start.
func (m *Manager) Close() {
	m.races.Close()
	for _, a := range m.allAttempts() {
		a.checkpoint(persist.Suspended, routine)
	}
	m.noteUptime()
}

// Suspend queues a visitor's unfinished runs to be stored, so that they can be resumed after a restart. It reports whether any run
// will be stored.
func (m *Manager) Suspend(v *accounts.Visitor) (some bool) {
	for _, a := range m.Resumable(v) {
		a.checkpoint(persist.Suspended, routine)
		some = some || !a.unsaved && !v.Guest()
	}
	return some
}
