// Package moderation provides the operator's tools: lists of players and suspect runs, bans, kicks, announcements and the voiding of
// runs. Every change is logged, with who made it and why.
package moderation

import (
	"slices"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/names"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/base/writequeue"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Options are what a moderator depends on.
type Options struct {
	Store     *persist.Store
	Queue     *writequeue.Queue
	Trail     audit.Trail
	Catalogue *catalogue.Catalogue
	Calendar  *calendar.Calendar
	Accounts  *accounts.Registry
	News      *news.Board
	Coaches   *live.Coaches
	// Rewriting is called before each change that may alter past tables. The function that it returns is called afterwards.
	Rewriting func() (done func())
	// Restored is called when the store has been restored from a backup.
	Restored func()
}

// Moderator carries out the operator's commands. It is safe for concurrent use.
type Moderator struct{ o Options }

// New returns a moderator.
func New(o Options) *Moderator { return &Moderator{o} }

// change runs do and adds the entry that do returns to the audit log, in one transaction.
func (m *Moderator) change(actor audit.Actor, do func(*persist.Tx) (audit.Entry, error)) (entry audit.Entry, err error) {
	defer m.o.News.Changed()
	done := m.o.Rewriting()
	defer done()
	err = m.o.Queue.Commit(func(tx *persist.Tx) (err error) {
		entry, err = do(tx)
		if err == nil {
			entry = m.o.Trail.Store(tx, actor, entry)
		}
		return err
	}, func() { m.o.Trail.Publish(actor, entry) })
	return entry, err
}

// note logs an action that has already happened. It does not wait for the entry to be stored, so it works even while the disk is full.
// player is the name of the player whom the action is about, or "".
func (m *Moderator) note(actor audit.Actor, player string, entry audit.Entry) {
	entry.By, entry.Reason = actor.By, actor.Reason
	m.o.Trail.Publish(actor, entry)
	m.o.Queue.Add(writequeue.Job{Urgent: true, Done: func(error) {}, Apply: func(tx *persist.Tx) error {
		if player != "" {
			p, _ := names.Find(tx, player)
			entry.Player = p.ID
		}
		m.o.Trail.Store(tx, actor, entry)
		return nil
	}})
}

// Restored tells the back end that the store has been restored from the given backup file, and logs that.
func (m *Moderator) Restored(actor audit.Actor, file string) {
	m.o.Restored()
	m.note(actor, "", audit.Entry{Action: "restore", Target: words.Printable(file)})
}

// Repaired logs what a repair of the store has changed.
func (m *Moderator) Repaired(actor audit.Actor, changed string) error {
	_, err := m.change(actor, func(*persist.Tx) (audit.Entry, error) {
		return audit.Entry{Action: "repair", Target: "arcade.db", Detail: changed}, nil
	})
	return err
}

// Announce shows a text to everyone, and returns how many are online.
func (m *Moderator) Announce(actor audit.Actor, text string) int {
	m.o.News.Announce(text)
	m.o.Accounts.NotifyAll()
	m.note(actor, "", audit.Entry{Action: "announce", Target: "everyone", Detail: text})
	return m.o.Accounts.Online()
}

// Kick ends the sessions of a name, a fingerprint or an address range. It returns the visitor's name for each session that it ended.
func (m *Moderator) Kick(actor audit.Actor, target, message string) (kicked []string) {
	prefix, isRange := accounts.ParseRange(target)
	named := slices.ContainsFunc(m.o.Accounts.Sessions(), func(s accounts.Session) bool { return strings.EqualFold(s.Name, target) })
	m.o.Accounts.Dismiss(strings.TrimSpace("The operator has disconnected you. "+message), func(v *accounts.Visitor) bool {
		hit := strings.EqualFold(v.Name(), target) || !named && (isRange && prefix.Contains(v.Address) || v.Fingerprint == target && target != "")
		if hit {
			kicked = append(kicked, v.Name())
		}
		return hit
	})
	slices.Sort(kicked)
	for _, name := range slices.Compact(slices.Clone(kicked)) {
		m.note(actor, name, audit.Entry{Action: "kick", Target: name})
	}
	return kicked
}
