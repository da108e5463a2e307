package datadir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/arcade/arcade/persist"
)

// restoringFile holds a backup's database while a restore checks it.
const restoringFile = ".restoring.db"

// Restore replaces the database, and the host keys if the backup has them, with those of a backup. It checks the backup first, and only
// then moves the old files into a new folder, where they are kept for a while. It reports to out.
func (d Dir) Restore(backup BackupFile, pass persist.Pass, now time.Time, out io.Writer) error {
	// Take the lock that bbolt takes. That keeps a server from starting during the restore, and works even if the database is too damaged
	// to open.
	if old, err := os.Open(d.database()); err == nil {
		defer old.Close()
		if errors.Is(syscall.Flock(int(old.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
			return fmt.Errorf("a server is running on %s; stop it first", d)
		}
	}
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return d.unwritable(err)
	}
	incoming := d.path(restoringFile)
	defer os.Remove(incoming)
	pass = onUpgrade(pass, func() {
		fmt.Fprintln(out, "Upgrading a copy of", backup.Name+", which an earlier release wrote. The file itself stays as it is.")
	})
	keys, err := backup.unpack(pass, incoming)
	if err != nil {
		return fmt.Errorf("cannot restore %s: %w; nothing was changed, so mend that or try another backup", backup.Name, err)
	}
	replaced := []string{d.database()}
	if len(keys) > 0 {
		replaced = append(replaced, d.hostKeys())
	}
	aside, err := d.setAside(replaced, now)
	if err != nil {
		return err
	}
	err = errors.Join(rename(incoming, d.database()), d.giveToOwner())
	for _, kind := range hostKeyKinds {
		if content, found := keys[kind.file]; found {
			err = errors.Join(err, d.writeHostKey(kind.file, content))
		}
	}
	if aside != "" {
		fmt.Fprintf(out, "What was there before is in %s; %s\n", aside, copyFate)
	}
	if err == nil {
		fmt.Fprintln(out, "Restored", backup.Name, "to", d)
	}
	return err
}

// setAside moves the paths into a new folder, and returns that folder, or "" if none of the paths exists.
func (d Dir) setAside(paths []string, now time.Time) (aside string, err error) {
	for _, path := range paths {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if aside == "" {
			aside, err = os.MkdirTemp(string(d), "replaced-"+now.UTC().Format(time.DateOnly)+"-")
			if err != nil {
				return "", d.unwritable(err)
			}
		}
		if err := errors.Join(rename(path, filepath.Join(aside, filepath.Base(path))), d.giveToOwner()); err != nil {
			return aside, err
		}
	}
	return aside, nil
}
