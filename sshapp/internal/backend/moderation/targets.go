package moderation

import (
	"fmt"

	"github.com/arcade/arcade/persist"
)

// FindTarget returns an error if target is not a name, a fingerprint or an address range that Ban and Unban can resolve.
func (m *Moderator) FindTarget(target string) error {
	sessions := m.o.Accounts.Sessions()
	return m.o.Store.View(func(tx *persist.Tx) error {
		_, err := bansFor(tx, target, sessions)
		return err
	})
}

// FindRun fails if there is no such run.
func (m *Moderator) FindRun(id persist.RunID) error {
	return m.o.Store.View(func(tx *persist.Tx) error {
		if _, found := tx.Run(id); !found {
			return fmt.Errorf("there is no run %s; admin runs PLAYER lists a player's", id)
		}
		return nil
	})
}
