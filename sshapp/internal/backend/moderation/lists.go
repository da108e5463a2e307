package moderation

import (
	"cmp"
	"math"
	"net/netip"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
)

// pageSize is how much one transaction reads for a list that may be long.
const pageSize = 500

// Bans lists every ban.
func (m *Moderator) Bans() (bans []persist.Ban, err error) {
	err = m.o.Store.View(func(tx *persist.Tx) error {
		bans = tx.Bans()
		return nil
	})
	return bans, err
}

// Player finds a player by name or by fingerprint.
func (m *Moderator) Player(target string) (profile accounts.Profile, err error) {
	m.o.Queue.Flush()
	err = m.o.Store.View(func(tx *persist.Tx) error {
		p, err := accounts.Find(tx, target)
		profile = accounts.ProfileOf(tx, p, m.o.Trail.Clock.Now())
		return err
	})
	return profile, err
}

// Players lists those who joined since a moment, the latest first. If the range
// is valid, it lists only those who are known to have come from there.
func (m *Moderator) Players(from netip.Prefix, since time.Time) (list []accounts.Profile, err error) {
	m.o.Queue.Flush()
	now, last := m.o.Trail.Clock.Now(), persist.PlayerID(0)
	for more := true; more && err == nil; {
		err = m.o.Store.View(func(tx *persist.Tx) error {
			page := tx.PlayersAfter(last, pageSize)
			more = len(page) == pageSize
			for _, p := range page {
				last = p.ID
				if p.Joined.Before(since) {
					continue
				}
				if profile := accounts.ProfileOf(tx, p, now); !from.IsValid() || from.Contains(profile.Address) {
					profile.Claims, profile.Keys = nil, nil // a long list can do without
					list = append(list, profile)
				}
			}
			return nil
		})
	}
	slices.SortFunc(list, func(a, b accounts.Profile) int {
		return cmp.Or(b.Joined.Compare(a.Joined), cmp.Compare(a.Name, b.Name))
	})
	return list, err
}

// Log returns the latest changes, newest first.
func (m *Moderator) Log(limit int) (entries []persist.LogEntry, err error) {
	m.o.Queue.Flush()
	err = m.o.Store.View(func(tx *persist.Tx) error {
		entries = tx.LogBefore(math.MaxUint64, limit)
		return nil
	})
	return entries, err
}
