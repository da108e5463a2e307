package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/keyfile"
	"github.com/arcade/arcade/sshapp/internal/names"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// Status is the arcade in a few numbers.
type Status struct {
	Players, Bans, Unfinished, Online, Sessions int
	Healthy                                     bool
}

// Status counts without a pass over the store.
func (l *Lobby) Status() (s Status, err error) {
	l.mu.Lock()
	s = Status{Online: len(l.online), Sessions: len(l.visitors), Healthy: l.Healthy()}
	l.mu.Unlock()
	err = l.store.View(func(tx *persist.Tx) error {
		s.Players, s.Bans, s.Unfinished = tx.Players(), len(tx.Bans()), len(tx.OpenRuns())
		return nil
	})
	return s, err
}

// Session is a visit as the operator sees it.
type Session struct {
	Name, Fingerprint string
	Address           netip.Addr
	Mode              *games.Mode
	Since             time.Time
}

// Sessions lists every visit, oldest first.
func (l *Lobby) Sessions() (sessions []Session) {
	l.mu.Lock()
	for v := range l.visitors {
		sessions = append(sessions, Session{v.account.name, v.Fingerprint, v.Address, v.account.feed.Current().Mode, v.since})
	}
	l.mu.Unlock()
	slices.SortFunc(sessions, func(a, b Session) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.Name, b.Name)) })
	return sessions
}

// Announce shows a text to everyone, and returns how many are online.
func (l *Lobby) Announce(text string) int {
	l.news.announcement.Store(&Announcement{Text: text, At: l.Clock.Now()})
	l.mu.Lock()
	defer l.mu.Unlock()
	for v := range l.visitors {
		v.Client.Signal.Notify()
	}
	return len(l.online)
}

// parseRange reads an address or a CIDR range.
func parseRange(text string) (netip.Prefix, bool) {
	if address, err := netip.ParseAddr(text); err == nil {
		address = address.Unmap().WithZone("")
		return netip.PrefixFrom(address, address.BitLen()), true
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix.Masked(), err == nil
}

func rangesOf(bans []persist.Ban) (ranges []netip.Prefix) {
	for _, ban := range bans {
		if prefix, ok := parseRange(ban.Target); ok {
			ranges = append(ranges, prefix)
		}
	}
	return ranges
}

// Kick ends the sessions of a name, a fingerprint or an address range, and returns how many.
func (l *Lobby) Kick(target string) int {
	prefix, isRange := parseRange(target)
	return l.dismiss("The operator has disconnected you.", func(v *Visitor) bool {
		return isRange && prefix.Contains(v.Address) || v.Fingerprint == target && target != "" || strings.EqualFold(v.account.name, target)
	})
}

// bansFor returns the bans that a target stands for: a range, or every key of a player.
func (l *Lobby) bansFor(tx *persist.Tx, target string) (bans []persist.Ban, err error) {
	if prefix, isRange := parseRange(target); isRange {
		return []persist.Ban{{Target: prefix.String()}}, nil
	}
	p, err := findPlayer(tx, target)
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
	for _, s := range l.Sessions() {
		if s.Fingerprint != "" && strings.EqualFold(s.Name, target) {
			return []persist.Ban{{Target: s.Fingerprint, Name: s.Name}}, nil
		}
	}
	if bans = slices.DeleteFunc(tx.Bans(), func(b persist.Ban) bool { return !strings.EqualFold(b.Name, target) }); len(bans) > 0 {
		return bans, nil
	}
	return nil, fmt.Errorf("%w, and that is no fingerprint or address range", err)
}

// Ban shuts out a name, a fingerprint or an address range, and returns what it banned.
func (l *Lobby) Ban(target string) ([]persist.Ban, error) {
	var id persist.PlayerID
	bans, err := l.changeBans(target, func(tx *persist.Tx, ban persist.Ban) bool {
		ban.At = l.Clock.Now().UTC().Truncate(time.Second)
		tx.Ban(ban)
		p, _ := tx.PlayerByKey(ban.Target)
		id = p.ID
		return true
	})
	if err != nil {
		return nil, err
	}
	l.dismiss("You are banned from this arcade.", func(v *Visitor) bool {
		return !v.Admin && (l.addressBanned(v.Address) || slices.ContainsFunc(bans, func(b persist.Ban) bool { return b.Target == v.Fingerprint }))
	})
	l.retract(id)
	return bans, nil
}

// Unban lifts the bans on a name, a fingerprint or an address range, and returns them.
func (l *Lobby) Unban(target string) ([]persist.Ban, error) {
	defer l.changed()
	bans, err := l.changeBans(target, func(tx *persist.Tx, ban persist.Ban) bool { return tx.Unban(ban.Target) })
	if err == nil && len(bans) == 0 {
		return nil, fmt.Errorf("%s is not banned; bans lists who is", words.Quote(target))
	}
	return bans, err
}

func (l *Lobby) changeBans(target string, change func(*persist.Tx, persist.Ban) bool) (changed []persist.Ban, err error) {
	var ranges []netip.Prefix
	err = l.write(func(tx *persist.Tx) error {
		bans, err := l.bansFor(tx, target)
		changed = slices.DeleteFunc(bans, func(ban persist.Ban) bool { return !change(tx, ban) })
		ranges = rangesOf(tx.Bans())
		return err
	})
	if err == nil {
		l.mu.Lock()
		l.bannedRanges = ranges
		l.mu.Unlock()
	}
	return changed, err
}

// retract takes a player's record out of the news, and has tables looked at again.
func (l *Lobby) retract(id persist.PlayerID) {
	if record := l.news.record.Load(); record != nil && record.Row.Run.Player == id {
		l.news.record.CompareAndSwap(record, nil)
	}
	l.changed()
}

// Bans lists every ban.
func (l *Lobby) Bans() (bans []persist.Ban, err error) {
	err = l.store.View(func(tx *persist.Tx) error {
		bans = tx.Bans()
		return nil
	})
	return bans, err
}

func findPlayer(tx *persist.Tx, target string) (persist.Player, error) {
	if !strings.HasPrefix(target, keyfile.FingerprintPrefix) {
		return names.Find(tx, target)
	}
	if p, found := tx.PlayerByKey(target); found {
		return p, nil
	}
	return persist.Player{}, fmt.Errorf("no player has the key %s", words.Quote(target))
}

// RunsOf returns a player, found by name or fingerprint, and their runs, oldest first.
func (l *Lobby) RunsOf(target string) (p persist.Player, runs []persist.Run, err error) {
	l.writes.Flush()
	err = l.store.View(func(tx *persist.Tx) (err error) {
		p, err = findPlayer(tx, target)
		runs = tx.Runs(p.ID)
		return err
	})
	return p, runs, err
}

// Void strikes a run from the tables.
func (l *Lobby) Void(id persist.RunID) error {
	var run persist.Run
	err := l.write(func(tx *persist.Tx) error {
		run, _ = tx.Run(id)
		return tx.Void(id)
	})
	if err == nil {
		l.retract(run.Player)
	}
	return err
}

// RenamePlayer gives a player another name, and returns it as it is kept.
func (l *Lobby) RenamePlayer(target, typed string) (string, error) {
	name, err := names.Clean(typed)
	if err != nil {
		return "", err
	}
	p, err := l.changePlayer(target, func(tx *persist.Tx, p persist.Player) error { return rename(tx, p, name) })
	if err == nil {
		l.renamed(p.ID, name)
		l.retract(p.ID)
	}
	return name, err
}

// LinkKey gives a player another key, with whatever that key has played.
func (l *Lobby) LinkKey(target, fingerprint string) error {
	var leaver persist.Player
	keeper, err := l.changePlayer(target, func(tx *persist.Tx, p persist.Player) (err error) {
		leaver, err = l.adopt(tx, p, fingerprint)
		return err
	})
	if err == nil {
		l.handOver(leaver.ID, keeper, nil)
	}
	return err
}

// DeletePlayer removes a player and all their data.
func (l *Lobby) DeletePlayer(target string) error {
	p, _, err := l.RunsOf(target)
	if err != nil {
		return err
	}
	return l.delete(p.ID, nil)
}

func (l *Lobby) changePlayer(target string, change func(*persist.Tx, persist.Player) error) (p persist.Player, err error) {
	err = l.write(func(tx *persist.Tx) (err error) {
		if p, err = findPlayer(tx, target); err != nil {
			return err
		}
		return change(tx, p)
	})
	return p, err
}

// Check replays every record and recomputes every table.
func (l *Lobby) Check() (persist.Counts, error) { return l.store.Check(l.Verify) }

// Backup writes a verified copy of the store, with the given files in it.
func (l *Lobby) Backup(path string, files map[string][]byte) error {
	l.writes.Flush()
	return l.store.Backup(path, files, l.Verify)
}
