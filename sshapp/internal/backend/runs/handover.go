package runs

import (
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
)

// HandOver moves the unfinished runs of an account that has been linked or deleted to the account that succeeds it. If both accounts
// have a run for the same slot, one run continues and the other is given up. If there is no successor, all the runs are given up.
func (m *Manager) HandOver(retired *accounts.Account) {
	successor := retired.Current()
	if successor != nil {
		m.markPractice(successor, m.attemptsOf(retired))
		m.Wake(successor)
	}
	var surplus []*Attempt
	m.mu.Lock()
	for s, a := range m.unfinished[retired] {
		other := m.unfinished[successor][s]
		if successor == nil || other != nil && other.outranks(a) {
			surplus = append(surplus, a)
			continue
		}
		m.put(successor, a)
		if other != nil {
			surplus = append(surplus, other)
		}
	}
	delete(m.unfinished, retired)
	m.mu.Unlock()
	for _, a := range surplus {
		a.GiveUp()
	}
}

// Linked must be called after another player's history has been merged into the keeper's. It rechecks which of the keeper's unfinished
// dailies are still first tries, and loads the dormant runs that the keeper has gained.
func (m *Manager) Linked(keeper *accounts.Account) {
	m.markPractice(keeper, m.attemptsOf(keeper))
	m.Wake(keeper)
}

// markPractice marks each daily among the attempts as practice, unless it is the owner's first try of its day.
func (m *Manager) markPractice(owner *accounts.Account, attempts []*Attempt) {
	for _, a := range attempts {
		if !a.isTry() {
			continue
		}
		id, _ := a.idAndLeftAt()
		_ = m.o.Store.View(func(tx *persist.Tx) error { // an error is harmless: the store checks again when the run is saved
			a.practice.Store(m.firstTry(tx, owner.ID(), a.Mode, a.Day) != id)
			return nil
		})
	}
}

// outranks reports whether a, rather than other, keeps the slot that both need. It prefers an attempt that has begun, then an attempt
// that can still be ranked, and then the earlier attempt.
func (a *Attempt) outranks(other *Attempt) bool {
	mine, _ := a.idAndLeftAt()
	theirs, _ := other.idAndLeftAt()
	if mine == 0 || theirs == 0 {
		return theirs == 0
	}
	if ranks := a.Verdict(a.Snapshot()) == verdict.Ranked; ranks != (other.Verdict(other.Snapshot()) == verdict.Ranked) {
		return ranks
	}
	return mine < theirs
}
