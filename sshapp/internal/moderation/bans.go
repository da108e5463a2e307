package moderation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/keyfile"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// Ban shuts out a name, a fingerprint or an address range, and returns what it banned.
func (m *Moderator) Ban(target string) ([]persist.Ban, error) {
	var id persist.PlayerID
	bans, err := m.changeBans(target, func(tx *persist.Tx, ban persist.Ban) bool {
		ban.At = m.o.Clock.Now().UTC().Truncate(time.Second)
		tx.Ban(ban)
		p, _ := tx.PlayerByKey(ban.Target)
		id = p.ID
		return true
	})
	m.o.News.Retract(id)
	return bans, err
}

// Unban lifts the bans on a name, a fingerprint or an address range, and returns them.
func (m *Moderator) Unban(target string) ([]persist.Ban, error) {
	defer m.o.News.Changed()
	bans, err := m.changeBans(target, func(tx *persist.Tx, ban persist.Ban) bool { return tx.Unban(ban.Target) })
	if err == nil && len(bans) == 0 {
		return nil, fmt.Errorf("%s is not banned; bans lists who is", words.Quote(target))
	}
	return bans, err
}

func (m *Moderator) changeBans(target string, change func(*persist.Tx, persist.Ban) bool) (changed []persist.Ban, err error) {
	sessions := m.o.Accounts.Sessions()
	err = m.o.Queue.Commit(func(tx *persist.Tx) error {
		bans, err := bansFor(tx, target, sessions)
		changed = slices.DeleteFunc(bans, func(ban persist.Ban) bool { return !change(tx, ban) })
		return err
	}, nil)
	if err != nil {
		return nil, err
	}
	return changed, m.o.Accounts.EnforceBans()
}

// bansFor returns the bans that a target stands for: a range, or every key of a player.
func bansFor(tx *persist.Tx, target string, sessions []accounts.Session) (bans []persist.Ban, err error) {
	if prefix, isRange := accounts.ParseRange(target); isRange {
		return []persist.Ban{{Target: prefix.String()}}, nil
	}
	p, err := accounts.Named(target)(tx)
	if err != nil && keyfile.IsFingerprint(target) {
		return []persist.Ban{{Target: target}}, nil
	} else if err != nil && strings.HasPrefix(target, keyfile.FingerprintPrefix) {
		return nil, errors.New("a fingerprint is SHA256: and 43 characters, as ssh-keygen -l prints it")
	}
	for _, key := range p.Keys {
		bans = append(bans, persist.Ban{Target: key, Name: p.Name})
	}
	if err == nil {
		return bans, nil
	}
	// Someone who is online may not be stored, and a deleted player's ban stays.
	for _, s := range sessions {
		if s.Fingerprint != "" && strings.EqualFold(s.Name, target) {
			return []persist.Ban{{Target: s.Fingerprint, Name: s.Name}}, nil
		}
	}
	bans = slices.DeleteFunc(tx.Bans(), func(b persist.Ban) bool { return !strings.EqualFold(b.Name, target) })
	if len(bans) == 0 {
		return nil, fmt.Errorf("%w, and that is no fingerprint or address range", err)
	}
	return bans, nil
}

// Bans lists every ban.
func (m *Moderator) Bans() (bans []persist.Ban, err error) {
	err = m.o.Store.View(func(tx *persist.Tx) error {
		bans = tx.Bans()
		return nil
	})
	return bans, err
}
