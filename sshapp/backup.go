package sshapp

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const (
	firstBackupDelay = time.Minute // so that a start makes no pass over the store
	backupInterval   = time.Hour   // at which to see whether today has its backup
	backupsKept      = 7
)

var (
	dailyBackup   = regexp.MustCompile(`^arcade-\d{4}-\d\d-\d\d\.db$`)
	partialBackup = regexp.MustCompile(`^\.arcade-\d{4}-\d\d-\d\d\.db\.partial-`)
)

func (f folder) backup(l *backend.Backend, path string) error {
	keys, err := f.readHostKeys()
	if err != nil {
		return err
	}
	return l.Backup(path, keys)
}

func (s *Server) planBackup(after time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.backups = s.config.Clock.AfterFunc(after, func() {
		if !s.enlist(&s.chores) {
			return
		}
		defer s.chores.Done()
		defer s.planBackup(backupInterval)
		defer s.contain()
		if err := s.backUpToday(); err != nil {
			s.config.Log.Error("the daily backup failed; will retry in an hour", "error", err)
		}
	})
}

func (s *Server) backUpToday() error {
	data := folder(s.config.Data)
	path := filepath.Join(data.backups(), "arcade-"+clock.Day(s.config.Clock.Now()).Format(time.DateOnly)+".db")
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(data.backups(), 0o700); err != nil {
		return err
	}
	if err := data.backup(s.lobby, path); err != nil {
		return err
	}
	s.config.Log.Info("backup", "file", path)
	entries, err := os.ReadDir(data.backups())
	kept := 0
	for _, entry := range slices.Backward(entries) {
		daily := dailyBackup.MatchString(entry.Name())
		if daily {
			kept++
		}
		if daily && kept > backupsKept || partialBackup.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(data.backups(), entry.Name())))
		}
	}
	return err
}

// restore checks the backup first, and only then moves what it replaces into a folder of its own.
func (c Config) restore(backup string, out io.Writer) error {
	data := folder(c.Data)
	// Holding the old store, if it opens, keeps a server from starting meanwhile.
	if old, err := persist.Open(data.database()); errors.Is(err, persist.ErrLocked) {
		return fmt.Errorf("a server is running on %s; stop it first", data)
	} else if err == nil {
		defer old.Close()
	}
	if err := os.MkdirAll(string(data), 0o700); err != nil {
		return data.unwritable(err)
	}
	incoming := data.path(".restoring.db")
	defer os.Remove(incoming)
	keys, err := persist.Restore(backup, incoming, c.modes().Verify)
	if err != nil {
		return fmt.Errorf("cannot restore %s: %w; nothing was changed, so try another backup", backup, words.Cause(err))
	}
	replaced := []string{data.database()}
	if len(keys) > 0 {
		replaced = append(replaced, data.hostKeys())
	}
	aside, err := data.setAside(replaced, c.Clock.Now())
	if err != nil {
		return err
	}
	err = errors.Join(data.giveToOwner(incoming), os.Rename(incoming, data.database()))
	for _, kind := range hostKeyKinds {
		if content, found := keys[kind.file]; found {
			err = errors.Join(err, data.writeHostKey(kind.file, content), data.giveToOwner(data.hostKeys()))
		}
	}
	if aside != "" {
		fmt.Fprintln(out, "What was there before is in", aside)
	}
	if err == nil {
		fmt.Fprintln(out, "Restored", backup, "to", data)
	}
	return err
}

// setAside returns the folder that it moved the paths to, or "" if none of them exists.
func (f folder) setAside(paths []string, now time.Time) (aside string, err error) {
	for _, path := range paths {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if aside == "" {
			if aside, err = os.MkdirTemp(string(f), "replaced-"+now.UTC().Format(time.DateOnly)+"-"); err != nil {
				return "", f.unwritable(err)
			}
		}
		if err := errors.Join(f.giveToOwner(aside), os.Rename(path, filepath.Join(aside, filepath.Base(path)))); err != nil {
			return aside, err
		}
	}
	return aside, nil
}
