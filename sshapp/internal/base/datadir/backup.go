package datadir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
)

const (
	firstBackupDelay = time.Minute
	backupInterval   = time.Hour // how often to check whether today's backup exists
	// backupsNeeded is how many backups are never removed to make room for a new one, in case the new one fails too.
	backupsNeeded = 2
	// spareRoom is how many bytes a backup should leave free on the disk, for the database to grow.
	spareRoom = 2 << 20
)

var dailyBackup = regexp.MustCompile(`^arcade-\d{4}-\d\d-\d\d\.db$`)

// Backup writes the database and the host keys to a file, and returns how many players and runs the backup has. It reads the database
// through the server if one is running, and directly otherwise. It needs no free space in the data folder.
func (d Dir) Backup(path string, pass persist.Pass) (persist.Counts, error) {
	if err := d.writeBackup(path, pass); err != nil {
		return persist.Counts{}, err
	}
	_ = d.giveToOwner() // in case path is in the data folder; the backup is good whoever owns it
	return persist.CountFile(path)
}

func (d Dir) writeBackup(path string, pass persist.Pass) error {
	if info, err := os.Stat(path); err == nil && info.Mode().Type() == fs.ModeNamedPipe {
		return errors.New("that is a pipe; write backup - and send its output there")
	}
	keys, err := d.readHostKeys()
	if err != nil {
		return err
	}
	if lost := d.missingHostKeys(); lost != nil && !isMissing(d.database()) {
		return fmt.Errorf("host keys are missing from %s (%s), so the backup would not be whole; arcade serve --check says what to do",
			d.hostKeys(), strings.Join(lost, ", "))
	}
	if server, err := d.DialAdmin(); err == nil {
		defer server.Close()
		snapshot, err := server.snapshot()
		if err != nil {
			return err
		}
		return pass.BackupFrom(snapshot, path, keys)
	}
	if _, err := os.Stat(d.database()); err != nil {
		return fmt.Errorf("there is no database to be read at %s; is --data the folder that the server uses?", d.database())
	}
	return pass.BackupFile(d.database(), path, keys)
}

// dailyBackups lists the daily backups, in the order of the dates in their names.
func (d Dir) dailyBackups() (files []fs.FileInfo) {
	entries, _ := os.ReadDir(d.backups()) // a missing folder means no backups
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && dailyBackup.MatchString(entry.Name()) {
			files = append(files, info)
		}
	}
	return files
}

// Backups makes a data folder's daily backups, and removes old ones. It is safe for concurrent use.
type Backups struct {
	Dir     Dir
	Clock   clock.Clock
	Kept    int
	failure atomic.Pointer[error]
}

// isAhead reports whether a backup is dated after today, which happens if the clock was wrong when the backup was made.
func isAhead(file fs.FileInfo, now time.Time) bool { return file.Name() > backupName(now) }

func backupName(day time.Time) string { return "arcade-" + day.UTC().Format(time.DateOnly) + ".db" }

// oldestFirst lists the daily backups from oldest to newest. Those dated after today count as the oldest, since their real age is unknown.
func (b *Backups) oldestFirst() []fs.FileInfo {
	files, now := b.Dir.dailyBackups(), b.Clock.Now()
	if i := slices.IndexFunc(files, func(file fs.FileInfo) bool { return isAhead(file, now) }); i >= 0 {
		return slices.Concat(files[i:], files[:i])
	}
	return files
}

// State returns when the last good backup was made, and the error of the latest attempt if it failed.
func (b *Backups) State() (last time.Time, failure error) {
	if files := b.oldestFirst(); files != nil && !isAhead(files[len(files)-1], b.Clock.Now()) {
		last = files[len(files)-1].ModTime()
	}
	if err := b.failure.Load(); err != nil {
		failure = *err
	}
	return last, failure
}

// Schedule calls write to make a backup each day, and removes all but the latest b.Kept. It also deletes the old copies that upgrades and
// restores have left. Nothing is deleted for its age unless steady reports that the clock can be trusted, and today's backup exists.
//
// The first backup waits for untilDateIsKnown, since a backup named with a wrong date would later be taken for that day's.
func (b *Backups) Schedule(
	untilDateIsKnown time.Duration, write func(path string, files map[string][]byte) error, steady func() bool, log *slog.Logger,
) *clock.Repeater {
	// The keys are read once, so that the backups still have them if their files are lost while the server runs.
	keys, keysErr := b.Dir.readHostKeys()
	if steady() {
		_, _ = b.Dir.noteCopies(b.Clock.Now()) // the hourly check tries again, and logs any failure
	}
	return clock.Repeat(b.Clock, untilDateIsKnown+firstBackupDelay, backupInterval, func() {
		defer panics.Contain(log)
		err := b.backUpDay(func(path string) error {
			if keysErr != nil {
				return keysErr
			}
			return write(path, keys)
		}, b.Clock.Now(), log)
		if errors.Is(err, context.Canceled) {
			log.Info("the stop has cut the daily backup short; the next start makes it")
			return
		}
		if err == nil && steady() {
			err = b.removeOld()
			b.Dir.removeOldCopies(b.Clock.Now(), log)
		}
		b.failure.Store(&err)
		if err != nil {
			log.Error("the daily backup failed; will retry in an hour", "error", err)
		}
	})
}

func (b *Backups) backUpDay(write func(path string) error, now time.Time, log *slog.Logger) error {
	d := b.Dir
	path := filepath.Join(d.backups(), backupName(now))
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	if err := errors.Join(os.MkdirAll(d.backups(), 0o700), d.giveToOwner()); err != nil {
		return err
	}
	if err := d.makeRoom(b.oldestFirst(), log); err != nil {
		return err
	}
	if err := write(path); err != nil {
		return err
	}
	log.Info("backup", "file", path)
	return errors.Join(os.Chtimes(path, now, now), d.giveToOwner())
}

func (b *Backups) removeOld() (err error) {
	files := b.oldestFirst()
	for _, old := range files[:max(0, len(files)-b.Kept)] {
		err = errors.Join(err, os.Remove(filepath.Join(b.Dir.backups(), old.Name())))
	}
	return err
}

// makeRoom removes as many of the oldest backups as it takes for a new one to fit on the disk. If that would not be enough, it removes none
// and returns an error.
func (d Dir) makeRoom(files []fs.FileInfo, log *slog.Logger) error {
	var disk syscall.Statfs_t
	if len(files) == 0 || syscall.Statfs(d.backups(), &disk) != nil {
		return nil
	}
	free := int64(disk.Bavail) * int64(disk.Bsize) //nolint:unconvert // the types differ between systems
	lacking := files[len(files)-1].Size()*5/4 + spareRoom - free
	n := 0
	for ; lacking > 0 && n < len(files)-backupsNeeded; n++ {
		lacking -= files[n].Size()
	}
	if lacking > 0 {
		return fmt.Errorf("%w: the disk needs %d MB more, even with only %d backups kept", syscall.ENOSPC, 1+lacking>>20, backupsNeeded)
	}
	for _, old := range files[:n] {
		log.Warn("the disk is nearly full, so an old backup makes room for today's", "file", old.Name())
		if err := os.Remove(filepath.Join(d.backups(), old.Name())); err != nil {
			return err
		}
	}
	return nil
}
