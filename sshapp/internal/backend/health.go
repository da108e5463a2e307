package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/backend/events"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Status summarises the state of the arcade for the operator.
type Status struct {
	Players, Bans, Unfinished, Online, Sessions int
	Problems                                    []string
	LastBackup                                  time.Time // zero if there is none
	// LastSent is when a backup last left the machine, and SendFailure is why the latest try failed. Neither bears on the server's health.
	LastSent    time.Time
	SendFailure string
}

// Status returns the current counts and problems. It does not scan the players or the finished runs, so it is cheap.
func (b *Backend) Status() (Status, error) {
	s := Status{Online: b.Accounts.Online(), Sessions: len(b.Accounts.Sessions()), LastBackup: b.LastBackup()}
	err := b.store.View(func(tx *persist.Tx) error {
		s.Players, s.Bans, s.Unfinished = tx.Players(), len(tx.Bans()), len(tx.OpenRuns())
		return nil
	})
	s.Problems = b.Problems()
	if b.sentBackup != nil {
		s.LastSent, s.SendFailure = b.sentBackup()
	}
	return s, err
}

// Problems describes everything that is known to be wrong with the server. The list is empty if the server is healthy.
func (b *Backend) Problems() []string {
	problems := []string{}
	if err := b.store.InPlace(); err != nil {
		problems = append(problems,
			fmt.Sprintf("arcade.db: %v, so results are not saved; if it was only moved, move it back, and otherwise restart the server", err))
	} else if err := b.store.Damage(); err != nil {
		problems = append(problems, fmt.Sprintf("arcade.db: %v; %s", err, words.MendDamage))
	}
	if b.queue.Failing() {
		problem := "writes are failing; see the log"
		if lost := b.Lost(); lost > 0 {
			problem = fmt.Sprintf("writes are failing, and %s lost; see the log", words.Count(lost, "changes"))
		}
		problems = append(problems, problem)
	}
	if b.backups != nil {
		if _, err := b.backups(); err != nil {
			problems = append(problems, fmt.Sprintf("the daily backup failed: %v", words.Cause(err)))
		}
	}
	if err := b.reloadFailure.Load(); err != nil && *err != nil {
		causes := strings.ReplaceAll((*err).Error(), "\n", "; ")
		problems = append(problems, "the last reload failed, so what this file said before still stands: "+causes)
	}
	return problems
}

// Reloaded records the outcome of the latest reload of the operator's files. Problems reports a failure until a later reload succeeds.
func (b *Backend) Reloaded(failure error) { b.reloadFailure.Store(&failure) }

// Lost returns how many changes the write queue has dropped unsaved since the server started.
func (b *Backend) Lost() int { return b.queue.Lost() }

// LastBackup returns when the last good daily backup was made, or the zero time.
func (b *Backend) LastBackup() (last time.Time) {
	if b.backups != nil {
		last, _ = b.backups()
	}
	return last
}

// watchForDamage logs damage once, and again if more is found after a repair.
func (b *Backend) watchForDamage() {
	for b.checkOpen() == nil {
		select {
		case <-b.store.Damaged():
		case <-b.stopping:
		}
		if err := b.store.Damage(); err != nil {
			b.log.Error("the database is damaged; "+words.MendDamage, "error", err)
		}
		select {
		case <-b.repaired:
		case <-b.stopping:
		}
	}
}

// inspect searches the whole store for damage. It ignores the result, because the store itself records any damage that is found.
func (b *Backend) inspect() { _, _ = b.pass(nil).Inspect(b.store) }

var errStopping = errors.New("the server is stopping")

// checkOpen returns errStopping once Close has been called.
func (b *Backend) checkOpen() error {
	select {
	case <-b.stopping:
		return errStopping
	default:
		return nil
	}
}

// NewPass returns a pass over the store that checks and repairs the records of the back end's packages as well as the store's own. The
// progress function may be nil.
func NewPass(modes *catalogue.Catalogue, progress func(step string, done, total int) error) persist.Pass {
	reviews := append(audit.Reviews(), accounts.Review(), events.Review(), season.Review())
	return persist.Pass{Verify: modes.Verify, Reviews: reviews, Progress: progress}
}

// pass returns a pass that reports its progress to show, which may be nil, and that stops early when the back end is closed.
func (b *Backend) pass(show func(string) error) persist.Pass {
	progress := words.Progress(show)
	return NewPass(b.Catalogue, func(step string, done, total int) error {
		runtime.Gosched() // the games' timers come first
		if err := b.checkOpen(); err != nil || progress == nil {
			return err
		}
		return progress(step, done, total)
	})
}

// StorePath returns the absolute path of the database.
func (b *Backend) StorePath() string { return b.store.Path() }

// Check looks for damage: it replays every record, recomputes every table and medal, and checks the clubs. The progress function may be
// nil.
func (b *Backend) Check(progress func(text string) error) (persist.Counts, error) {
	counts, err := b.pass(progress).Check(b.store)
	if err == nil {
		err = cmp.Or(b.Season.Check(), b.Clubs.Check())
	}
	return counts, err
}

// Repair rebuilds the data that is derived from other data, such as tables and medals, and mends the clubs. It records what it changed in
// the audit log. The progress function may be nil.
func (b *Backend) Repair(actor audit.Actor, progress func(text string) error) (persist.Repairs, error) {
	b.queue.Flush()
	damaged := b.store.Damage() != nil
	done, err := b.pass(progress).Repair(b.store)
	for what, repair := range map[string]func() (int, error){"medals": b.Season.Repair, "clubs": b.Clubs.Repair} {
		var n int
		if err == nil {
			n, err = repair()
		}
		if n > 0 {
			done.Mended[what] += n
		}
	}
	if damaged && b.store.Damage() == nil {
		select {
		case b.repaired <- struct{}{}:
		default: // watchForDamage has not yet received the signal of an earlier repair.
		}
	}
	return done, cmp.Or(err, b.Moderation.Repaired(actor, words.Mended(done)))
}

// Backup writes a verified copy of the store to path, and embeds the given files in the copy. It returns context.Canceled if Close has
// cut it short.
func (b *Backend) Backup(path string, files map[string][]byte) error {
	b.queue.Flush()
	err := NewPass(b.Catalogue, func(string, int, int) error { return b.checkOpen() }).Backup(b.store, path, files)
	if err != nil && b.checkOpen() != nil {
		return context.Canceled
	}
	if errors.Is(err, persist.ErrDamaged) {
		b.inspect() // Find out whether the store is damaged too, or only the copy.
	}
	return err
}

// WriteTo flushes the write queue, and then copies the database file to w.
func (b *Backend) WriteTo(w io.Writer) (int64, error) {
	b.queue.Flush()
	return b.store.WriteTo(w)
}
