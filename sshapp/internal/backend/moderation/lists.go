package moderation

import (
	"cmp"
	"math"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
)

// pageSize is how many entries or players one transaction reads, so that a long list does not keep a transaction open.
const pageSize = 500

// Ban is a stored ban together with the operator's reason for it, which comes from the audit log.
type Ban struct {
	persist.Ban
	Reason string `json:"reason,omitzero"`
}

// Bans lifts the bans that have ended, and lists the rest.
func (m *Moderator) Bans() ([]Ban, error) {
	failure := m.LiftEnded()
	stored, err := m.storedBans()
	bans, unexplained := make([]Ban, len(stored)), map[string]*Ban{}
	for i, ban := range stored {
		bans[i].Ban, unexplained[ban.Target] = ban, &bans[i]
	}
	for before := uint64(math.MaxUint64); before > 0 && len(unexplained) > 0 && err == nil; {
		err = m.o.Store.View(func(tx *persist.Tx) error {
			page := audit.Before(tx, before, pageSize)
			before = 0
			for _, e := range page {
				before = e.Number
				for _, key := range e.Keys {
					if ban := unexplained[key]; ban != nil && e.Action == "ban" {
						ban.Reason = e.Reason
						delete(unexplained, key)
					}
				}
			}
			return nil
		})
	}
	return bans, cmp.Or(err, failure)
}

func (m *Moderator) storedBans() (bans []persist.Ban, err error) {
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

// Players lists the players who joined at or after since and whose names contain part, newest first. If from is a valid range, it lists
// only the players who are known to have joined from that range. The profiles have no Keys or Claims.
func (m *Moderator) Players(from netip.Prefix, since time.Time, part string) (list []accounts.Profile, err error) {
	m.o.Queue.Flush()
	now := m.o.Trail.Clock.Now()
	var ids []persist.PlayerID
	err = m.o.Store.View(func(tx *persist.Tx) error {
		ids = tx.PlayersClaiming(names.Fold(part)) // a player claims their folded name
		return nil
	})
	for page := range slices.Chunk(ids, pageSize) {
		err = cmp.Or(err, m.o.Store.View(func(tx *persist.Tx) error {
			for _, id := range page {
				p, found := tx.Player(id)
				if !found || p.Joined.Before(since) || !strings.Contains(names.Fold(p.Name), names.Fold(part)) {
					continue
				}
				if profile := accounts.ProfileOf(tx, p, now); !from.IsValid() || from.Contains(profile.Address) {
					profile.Claims, profile.Keys = nil, nil // This saves memory in a long list.
					list = append(list, profile)
				}
			}
			return nil
		}))
	}
	slices.SortFunc(list, func(a, b accounts.Profile) int {
		return cmp.Or(b.Joined.Compare(a.Joined), cmp.Compare(a.Name, b.Name))
	})
	return list, err
}

// Log returns up to limit of the latest entries of the audit log, newest first.
func (m *Moderator) Log(limit int) (entries []audit.Entry, err error) {
	m.o.Queue.Flush()
	err = m.o.Store.View(func(tx *persist.Tx) error {
		entries = audit.Before(tx, math.MaxUint64, limit)
		return nil
	})
	return entries, err
}
