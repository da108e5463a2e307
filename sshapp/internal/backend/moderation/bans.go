package moderation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/base/keyfile"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Ban bans a name, a fingerprint or an address range for the given time, or permanently if lasts is 0. Banning a player bans each of
// their keys. Ban never shortens an existing ban. It ends the sessions that are affected, and returns the bans that it stored.
func (m *Moderator) Ban(actor audit.Actor, target string, lasts time.Duration, message string) ([]persist.Ban, error) {
	return m.changeBans(actor, "ban", target, func(tx *persist.Tx, ban *persist.Ban) bool {
		*ban = persist.Ban{Target: ban.Target, Name: ban.Name, At: m.o.Trail.Clock.Now().UTC().Truncate(time.Second), Message: message}
		if lasts > 0 { // Round up to a whole minute, which is how the end is shown.
			ban.Until = ban.At.Add(lasts + time.Minute - time.Second).Truncate(time.Minute)
		}
		if old, found := tx.BanOn(ban.Target); found && lasts > 0 && (old.Until.IsZero() || old.Until.After(ban.Until)) {
			return false
		}
		tx.Ban(*ban)
		return true
	})
}

// Unban lifts the bans on a name, a fingerprint or an address range, and returns them.
func (m *Moderator) Unban(actor audit.Actor, target string) ([]persist.Ban, error) {
	return m.changeBans(actor, "unban", target, func(tx *persist.Tx, ban *persist.Ban) bool {
		ban.Until = time.Time{}
		return unban(tx, ban.Target)
	})
}

// LiftEnded lifts the bans whose time is up.
func (m *Moderator) LiftEnded() error {
	ended := func(ban persist.Ban) bool { return !ban.Until.IsZero() && !m.o.Trail.Clock.Now().Before(ban.Until) }
	bans, err := m.storedBans()
	for _, ban := range slices.DeleteFunc(bans, func(ban persist.Ban) bool { return !ended(ban) }) {
		_, failure := m.changeBans(audit.Actor{By: audit.Host, Reason: "its time was up"},
			"unban", ban.Target, func(tx *persist.Tx, of *persist.Ban) bool {
				stored, _ := tx.BanOn(of.Target)
				return ended(stored) && unban(tx, of.Target)
			})
		if !errors.Is(failure, errNotBanned) { // The ban may already have been lifted with another key of the same player.
			err = errors.Join(err, failure)
		}
	}
	return err
}

// unban lifts a ban, and reports whether there was one. If the ban was on a deleted player's key, it also removes the key from the audit
// log.
func unban(tx *persist.Tx, target string) (lifted bool) {
	lifted = tx.Unban(target)
	if lifted {
		audit.ForgetKey(tx, target)
	}
	return lifted
}

var errNotBanned = errors.New("is not banned; bans lists who is")

// changeBans calls change for each ban that the target stands for, logs the bans for which change returns true, and enforces the result.
// It fails if nothing was changed.
func (m *Moderator) changeBans(
	actor audit.Actor, action, target string, change func(*persist.Tx, *persist.Ban) bool,
) (changed []persist.Ban, err error) {
	sessions := m.o.Accounts.Sessions()
	_, err = m.change(actor, func(tx *persist.Tx) (entry audit.Entry, err error) {
		bans, err := bansFor(tx, target, sessions)
		if err != nil {
			return entry, err
		}
		forget := action == "unban" && audit.OfDeletedPlayer(tx, target)
		changed = nil
		for _, ban := range bans {
			if change(tx, &ban) {
				changed = append(changed, ban)
			}
		}
		if len(changed) == 0 && action == "ban" {
			return entry, fmt.Errorf("%s is banned for longer than that; to shorten it, unban first", words.Quote(target))
		}
		if len(changed) == 0 {
			return entry, fmt.Errorf("%s %w", words.Quote(target), errNotBanned)
		}
		p, _ := tx.PlayerByKey(changed[0].Target)
		entry = audit.Entry{Action: action, Player: p.ID, Target: p.Name}
		if until := changed[0].Until; action == "ban" && !until.IsZero() {
			entry.Detail = "until " + m.o.Calendar.Moment(until)
		}
		for _, ban := range changed {
			entry.Keys = append(entry.Keys, ban.Target)
		}
		if forget {
			entry.Keys = nil
		}
		return entry, nil
	})
	if err != nil {
		return nil, err
	}
	return changed, m.o.Accounts.EnforceBans()
}

// bansFor returns the bans that a target stands for: one for each key of a player, or one for a single key or an address range. If the
// target is both a player's name and an address, the name wins; write ADDRESS/32 to mean the address.
func bansFor(tx *persist.Tx, target string, sessions []accounts.Session) (bans []persist.Ban, err error) {
	p, err := accounts.Find(tx, target)
	for _, key := range p.Keys {
		bans = append(bans, persist.Ban{Target: key, Name: p.Name})
	}
	if err == nil {
		return bans, nil
	}
	// A newcomer is not stored as a player. Look for the name among the sessions, and then among the names on existing bans.
	for _, s := range sessions {
		if s.Fingerprint != "" && strings.EqualFold(s.Name, target) {
			return []persist.Ban{{Target: s.Fingerprint, Name: s.Name}}, nil
		}
	}
	prefix, isRange := accounts.ParseRange(target)
	bans = slices.DeleteFunc(tx.Bans(), func(b persist.Ban) bool {
		return b.Name == "" || !strings.EqualFold(b.Name, target) && b.Target != target
	})
	switch {
	case len(bans) > 0:
		return bans, nil
	case isRange:
		return []persist.Ban{{Target: prefix.String()}}, nil
	case keyfile.IsFingerprint(target):
		return []persist.Ban{{Target: target}}, nil
	case strings.HasPrefix(target, keyfile.FingerprintPrefix):
		return nil, errors.New("a fingerprint is SHA256: and 43 characters, as ssh-keygen -l prints it")
	default:
		return nil, fmt.Errorf("%w, and that is no fingerprint or address range", err)
	}
}
