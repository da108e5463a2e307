package datadir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"

	"github.com/arcade/arcade/sshapp/internal/base/words"
)

const scratchPrefix = "arcade-scratch-"

// scratch is a folder in TMPDIR for temporary copies of a backup. The process that made it holds a lock on it, so an unlocked scratch
// folder must have been left by a command that was killed.
type scratch struct{ folder *os.File }

// RemoveAbandonedCopies deletes the temporary copies of backups that this user's commands left in TMPDIR when they were killed.
func RemoveAbandonedCopies() { removeAbandoned(os.TempDir(), scratchName) }

func newScratch() (scratch, error) {
	path, err := os.MkdirTemp("", scratchPrefix)
	var s scratch
	if err == nil {
		s.folder, err = os.Open(path)
	}
	if err != nil {
		return s, fmt.Errorf("%s has no place for a copy (%v); set TMPDIR", os.TempDir(), words.Cause(err).Error())
	}
	// If locks do not work here, removeAbandoned gets none either, and removes nothing.
	_ = syscall.Flock(int(s.folder.Fd()), syscall.LOCK_SH)
	return s, nil
}

func (s scratch) path(name string) string { return filepath.Join(s.folder.Name(), name) }

// remove deletes the folder. It does nothing for the zero value.
func (s scratch) remove() {
	if s.folder != nil {
		_ = os.RemoveAll(s.folder.Name())
		_ = s.folder.Close()
	}
}

var (
	scratchName = regexp.MustCompile(`^` + scratchPrefix + `\d+$`)
	// earlierScratchName matches the scratch folders of releases before 0.4.0. A person might choose such a name too.
	earlierScratchName = regexp.MustCompile(`^arcade-\d+$`)
	scratchFileName    = regexp.MustCompile(`^((backup|arcade)\.db|\..*\.partial-\d+)$`)
)

// removeAbandoned removes the scratch folders within a folder that are private to this user, hold only copies, and have no lock.
func removeAbandoned(within string, name *regexp.Regexp) {
	entries, _ := os.ReadDir(within) // nothing is removed from a folder that cannot be listed
	for _, entry := range entries {
		if !entry.IsDir() || !name.MatchString(entry.Name()) {
			continue
		}
		folder, err := os.OpenFile(filepath.Join(within, entry.Name()), os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
		if err != nil {
			continue
		}
		if isAbandoned(folder) {
			_ = os.RemoveAll(folder.Name())
		}
		_ = folder.Close()
	}
}

func isAbandoned(folder *os.File) bool {
	info, statErr := folder.Stat()
	files, listErr := folder.Readdirnames(0)
	if errors.Join(statErr, listErr) != nil || len(files) == 0 { // An empty folder may be new, and about to be locked.
		return false
	}
	return int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() && info.Mode().Perm() == 0o700 &&
		!slices.ContainsFunc(files, func(file string) bool { return !scratchFileName.MatchString(file) }) &&
		syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

// removeLeftovers deletes the copies that a killed server or command was making. The caller holds the database's lock.
func (d Dir) removeLeftovers() {
	for _, name := range d.glob(".snapshot-*", ".*.db*.partial-*", restoringFile, ".partial-*", "keys/.partial-*", "backups/.*.partial-*") {
		_ = os.RemoveAll(d.path(name))
	}
	RemoveAbandonedCopies()
	if filepath.Clean(os.TempDir()) == filepath.Clean(string(d)) { // as in the Docker image, where nothing else clears TMPDIR
		removeAbandoned(string(d), earlierScratchName)
	}
}
