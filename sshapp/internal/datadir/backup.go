package datadir

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/panics"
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

func (d Dir) backUpDay(write BackupFunc, now time.Time, log *slog.Logger) error {
	path := filepath.Join(d.backups(), "arcade-"+now.UTC().Format(time.DateOnly)+".db")
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(d.backups(), 0o700); err != nil {
		return err
	}
	if err := d.writeBackup(write, path); err != nil {
		return err
	}
	log.Info("backup", "file", path)
	entries, err := os.ReadDir(d.backups())
	kept := 0
	for _, entry := range slices.Backward(entries) {
		daily := dailyBackup.MatchString(entry.Name())
		if daily {
			kept++
		}
		if daily && kept > backupsKept || partialBackup.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(d.backups(), entry.Name())))
		}
	}
	return err
}

// BackupFunc writes a verified copy of a store, with the given files in it.
type BackupFunc func(path string, files map[string][]byte) error

// Backup writes the database and the host keys to a file: through the server if
// one is running, and else from the store itself.
func (d Dir) Backup(path string, verify persist.Verifier) error {
	if server, err := d.DialAdmin(); err == nil {
		defer server.Close()
		return server.backup(path, verify)
	}
	store, err := d.OpenStore()
	if err != nil {
		return err
	}
	err = d.writeBackup(func(path string, files map[string][]byte) error { return store.Backup(path, files, verify) }, path)
	return errors.Join(err, store.Close())
}

func (d Dir) writeBackup(write BackupFunc, path string) error {
	keys, err := d.readHostKeys()
	if err != nil {
		return err
	}
	return write(path, keys)
}

// KeepBackups writes one a day, and keeps the last seven.
func (d Dir) KeepBackups(write BackupFunc, c clock.Clock, log *slog.Logger) *clock.Repeater {
	return clock.Repeat(c, firstBackupDelay, backupInterval, func() {
		defer panics.Contain(log)
		if err := d.backUpDay(write, c.Now(), log); err != nil {
			log.Error("the daily backup failed; will retry in an hour", "error", err)
		}
	})
}
