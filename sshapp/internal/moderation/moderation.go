// Package moderation is what the operator can do to players and their runs.
package moderation

import (
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/news"
	"github.com/arcade/arcade/sshapp/internal/writequeue"
)

// Options are what a moderator depends on.
type Options struct {
	Store    *persist.Store
	Queue    *writequeue.Queue
	Clock    clock.Clock
	Accounts *accounts.Registry
	News     *news.Board
}

// Moderator is safe for concurrent use.
type Moderator struct{ o Options }

// New returns a moderator.
func New(o Options) *Moderator { return &Moderator{o} }

// Announce shows a text to everyone, and returns how many are online.
func (m *Moderator) Announce(text string) int {
	m.o.News.Announce(text)
	m.o.Accounts.NotifyAll()
	return m.o.Accounts.Online()
}

// Kick ends the sessions of a name, a fingerprint or an address range, and returns how many.
func (m *Moderator) Kick(target string) int {
	prefix, isRange := accounts.ParseRange(target)
	return m.o.Accounts.Dismiss("The operator has disconnected you.", func(v *accounts.Visitor) bool {
		return isRange && prefix.Contains(v.Address) || v.Fingerprint == target && target != "" || strings.EqualFold(v.Name(), target)
	})
}

// RunsOf returns a player, found by name or fingerprint, and their runs, oldest first.
func (m *Moderator) RunsOf(target string) (p persist.Player, runs []persist.Run, err error) {
	m.o.Queue.Flush()
	err = m.o.Store.View(func(tx *persist.Tx) (err error) {
		p, err = accounts.Named(target)(tx)
		runs = tx.Runs(p.ID)
		return err
	})
	return p, runs, err
}

// Void strikes a run from the tables.
func (m *Moderator) Void(id persist.RunID) error {
	var run persist.Run
	return m.o.Queue.Commit(func(tx *persist.Tx) error {
		run, _ = tx.Run(id)
		return tx.Void(id)
	}, func() { m.o.News.Retract(run.Player) })
}

// Rename gives a player another name, and returns it as it is kept.
func (m *Moderator) Rename(target, typed string) (string, error) {
	p, err := m.o.Accounts.Rename(accounts.Named(target), typed)
	if err == nil {
		m.o.News.Retract(p.ID)
	}
	return p.Name, err
}

// Link gives a player another key, with whatever that key has played.
func (m *Moderator) Link(target, fingerprint string) error {
	_, err := m.o.Accounts.Link(accounts.Named(target), fingerprint, nil)
	return err
}

// Delete removes a player and all their data.
func (m *Moderator) Delete(target string) error {
	p, err := m.o.Accounts.Delete(accounts.Named(target), nil)
	if err == nil {
		m.o.News.Retract(p.ID)
	}
	return err
}
