package datadir

import (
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
	backupInterval   = time.Hour // at which to see whether today has its backup
	// backupsNeeded are never removed to make room, in case the new one fails too.
	backupsNeeded = 2
	// spareRoom is what a backup should leave free for the database.
	spareRoom = 2 << 20
)

var dailyBackup = regexp.MustCompile(`^arcade-\d{4}-\d\d-\d\d\.db$`)

// Backup writes the database and the host keys to a file: through the server if
// one is running, and else from the store itself. It needs no room in the data folder.
// It returns how many players and runs the backup has.
func (d Dir) Backup(path string, pass persist.Pass) (persist.Counts, error) {
	if err := d.writeBackup(path, pass); err != nil {
		return persist.Counts{}, err
	}
	_ = d.giveToOwner() // The path may lie among the daily backups. The backup is sound whoever owns it.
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

// dailyBackups lists them by their dates.
func (d Dir) dailyBackups() (files []fs.FileInfo) {
	entries, _ := os.ReadDir(d.backups()) // no folder has none
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && dailyBackup.MatchString(entry.Name()) {
			files = append(files, info)
		}
	}
	return files
}

// Backups keeps a folder's daily backups. It is safe for concurrent use.
type Backups struct {
	Dir     Dir
	Clock   clock.Clock
	Kept    int
	failure atomic.Pointer[error]
}

// isAhead reports whether a backup is dated after today, by a clock that was wrong.
func isAhead(file fs.FileInfo, now time.Time) bool { return file.Name() > backupName(now) }

func backupName(day time.Time) string { return "arcade-" + day.UTC().Format(time.DateOnly) + ".db" }

// oldestFirst puts first those that are dated ahead, since their age is unknown.
func (b *Backups) oldestFirst() []fs.FileInfo {
	files, now := b.Dir.dailyBackups(), b.Clock.Now()
	if i := slices.IndexFunc(files, func(file fs.FileInfo) bool { return isAhead(file, now) }); i >= 0 {
		return slices.Concat(files[i:], files[:i])
	}
	return files
}

// State returns when the last good one was made, and why the latest try failed.
func (b *Backups) State() (last time.Time, failure error) {
	if files := b.oldestFirst(); files != nil && !isAhead(files[len(files)-1], b.Clock.Now()) {
		last = files[len(files)-1].ModTime()
	}
	if err := b.failure.Load(); err != nil {
		failure = *err
	}
	return last, failure
}

// Keep calls write to make a backup each day, and keeps the last few. It also deletes the copies that upgrades and
// restores have left. Nothing is deleted for its age unless the clock is steady and today has its backup.
// The first backup waits until the date is known, since one under a wrong date would later pass for that day's.
func (b *Backups) Keep(
	untilDateIsKnown time.Duration, write func(path string, files map[string][]byte) error, steady func() bool, log *slog.Logger,
) *clock.Repeater {
	// The keys are read once, so that the backups still have them if their files are lost while the server runs.
	keys, keysErr := b.Dir.readHostKeys()
	if steady() {
		_, _ = b.Dir.noteCopies(b.Clock.Now()) // each round tries again, and logs a failure
	}
	return clock.Repeat(b.Clock, untilDateIsKnown+firstBackupDelay, backupInterval, func() {
		defer panics.Contain(log)
		err := b.backUpDay(func(path string) error {
			if keysErr != nil {
				return keysErr
			}
			return write(path, keys)
		}, b.Clock.Now(), log)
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

// makeRoom removes the oldest backups if that lets another fit, and none if it would not.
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
