// Package moderation is what the operator can see, do and take back. Every
// change is logged, with who made it and why.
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
	// Rewriting comes before each change, which may reach the tables of the past. What it returns comes after.
	Rewriting func() (done func())
	// Restored says that the store has come from a backup.
	Restored func()
}

// Moderator is safe for concurrent use.
type Moderator struct{ o Options }

// New returns a moderator.
func New(o Options) *Moderator { return &Moderator{o} }

// change commits what do did and its entry together.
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

// note logs what has already happened, and works even while the disk is full.
func (m *Moderator) note(actor audit.Actor, entry audit.Entry) {
	entry.By, entry.Reason = actor.By, actor.Reason
	m.o.Trail.Publish(actor, entry)
	m.o.Queue.Add(writequeue.Job{Urgent: true, Done: func(error) {}, Apply: func(tx *persist.Tx) error {
		p, _ := names.Find(tx, entry.Target)
		entry.Player = p.ID
		m.o.Trail.Store(tx, actor, entry)
		return nil
	}})
}

// Restored logs that the store has come from a backup.
func (m *Moderator) Restored(actor audit.Actor, file string) {
	m.o.Restored()
	m.note(actor, audit.Entry{Action: "restore", Target: words.Printable(file)})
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
	m.note(actor, audit.Entry{Action: "announce", Target: "everyone", Detail: text})
	return m.o.Accounts.Online()
}

// Kick ends the sessions of a name, a fingerprint or an address range, and returns whose they were.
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
		m.note(actor, audit.Entry{Action: "kick", Target: name})
	}
	return kicked
}
