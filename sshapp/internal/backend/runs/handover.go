package runs

import (
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
)

// HandOver gives the unfinished runs of a retired account to its successor.
// Where both have one of a mode, the better claim goes on. With no successor they end.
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

// Linked looks again at which of a player's dailies are first tries, now that
// they have another's history too.
func (m *Manager) Linked(keeper *accounts.Account) {
	m.markPractice(keeper, m.attemptsOf(keeper))
	m.Wake(keeper)
}

func (m *Manager) markPractice(owner *accounts.Account, attempts []*Attempt) {
	for _, a := range attempts {
		if !a.isTry() {
			continue
		}
		id, _ := a.idAndLeftAt()
		_ = m.o.Store.View(func(tx *persist.Tx) error { // the store has the last word when the run is saved
			a.practice.Store(m.firstTry(tx, owner.ID(), a.Mode, a.Day) != id)
			return nil
		})
	}
}

// outranks says which of two attempts keeps a slot: one that has been dealt,
// then one that can still rank, then the earlier.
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
