package datadir

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sys/unix"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/sandbox"
)

// keyPermit is the name of an empty file that lets one start make the host keys that are missing. A first start
// writes it before anything else, so that the next start can finish the work if this one is killed.
const keyPermit = "make-new-keys"

// OpenForServer opens the database and the host keys. It creates them in a folder that no arcade has used, and refuses a used folder that
// has lost either.
func (d Dir) OpenForServer(log *slog.Logger) (*persist.Store, []gossh.Signer, error) {
	if err := d.checkNothingIsLost(); err != nil {
		return nil, nil, err
	}
	first := isMissing(d.database())
	if first {
		if err := d.create(); err != nil {
			return nil, nil, d.unwritable(err)
		}
	}
	store, err := d.OpenStore(func(text string) { log.Warn(text) })
	if err != nil {
		return nil, nil, err
	}
	d.removeLeftovers()
	signers, made, err := d.loadHostKeys()
	if err == nil && !isMissing(d.path(keyPermit)) {
		err = os.Remove(d.path(keyPermit))
	}
	if err := errors.Join(err, d.prepareCache(), d.giveToOwner()); err != nil {
		return nil, nil, errors.Join(err, store.Close())
	}
	if made && !first {
		log.Warn("a host key was missing, so a new one was made; players who knew the old one will get a warning", "folder", d.hostKeys())
	}
	return store, signers, nil
}

// create makes a new data folder and its database. The host keys are made only afterwards, so keys without a database always mean that the
// database was lost.
func (d Dir) create() error {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return err
	}
	if err := writeFile(d.path(keyPermit), nil); err != nil {
		return err
	}
	return persist.Create(d.database())
}

// Check returns the error that would stop a server from opening the folder, if there is one. It changes nothing.
func (d Dir) Check() error {
	nearest := string(d)
	for isMissing(nearest) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
	}
	if err := unix.Access(nearest+"/.", unix.W_OK); err != nil {
		return d.unwritable(err)
	}
	if err := d.checkNothingIsLost(); err != nil {
		return err
	}
	err := unix.Access(d.database(), unix.R_OK|unix.W_OK)
	if err == nil && !d.Served() { // a running server has locked the database, and has checked it already
		err = persist.Peek(d.database())
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return d.cannotOpen(err)
	}
	files, err := d.readHostKeys()
	for name, content := range files {
		_, failure := d.parseHostKey(name, content)
		err = errors.Join(err, failure)
	}
	return err
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.ENOTDIR)
}

// checkNothingIsLost refuses a folder in which a start would make an empty arcade, or new host keys, in place of lost ones.
func (d Dir) checkNothingIsLost() error {
	lostKeys := d.missingHostKeys()
	switch {
	case sandbox.Discards(string(d)):
		return fmt.Errorf("systemd's sandbox would delete the data folder %s at every stop; %s", d, sandbox.Advice)
	case isMissing(d.database()) && d.hasBeenUsed():
		return d.lostDatabase()
	case isMissing(d.database()) || lostKeys == nil || !isMissing(d.path(keyPermit)):
		return nil
	}
	if err := persist.Peek(d.database()); err != nil { // a database that does not open is the more urgent problem
		return d.cannotOpen(err)
	}
	var setAside string
	if folders := d.glob("replaced-*/keys"); folders != nil {
		setAside = " (a restore has left earlier ones in " + d.path(folders[len(folders)-1]) + ")"
	}
	return fmt.Errorf("host keys are missing from %s (%s), and with new ones the ssh of returning players would refuse to connect.\n"+
		"Put the files back if you have them%s. Otherwise %s, which also takes the database back to that backup.\n"+
		"To begin afresh with new host keys, and keep the players, run: touch %s",
		d.hostKeys(), strings.Join(lostKeys, ", "), setAside, d.howToRestoreFrom(d.newestDailyBackup()), d.path(keyPermit))
}

// hasBeenUsed reports whether the folder holds something that is only ever made beside a database.
func (d Dir) hasBeenUsed() bool {
	_, err := os.Lstat(d.database()) // this finds a symbolic link even if its target is gone
	return err == nil || len(d.missingHostKeys()) < len(hostKeyKinds) || d.newestBackup() != ""
}

func (d Dir) lostDatabase() error {
	return fmt.Errorf("%s is missing from a folder that an arcade has used, and an empty one would have no players and no bans.\n"+
		"Put the file back if you have it. Otherwise %s.\nOr, %s", d.database(), d.howToRestore(), d.howToBeginAfresh())
}

func (d Dir) howToRestore() string { return d.howToRestoreFrom(d.newestBackup()) }

func (d Dir) howToRestoreFrom(backup string) string {
	if backup != "" {
		return fmt.Sprintf("run arcade admin --data %s restore %s", d, backup)
	}
	return fmt.Sprintf("run arcade admin --data %s restore FILE with a backup from elsewhere (there is none in %s)", d, d.backups())
}

func (d Dir) howToBeginAfresh() string {
	return fmt.Sprintf("to begin afresh, move everything out of %s, or choose another folder with --data", d)
}

// newestDailyBackup returns the path of the latest daily backup, or "". Only the daily backups are sure to hold the host keys.
func (d Dir) newestDailyBackup() string {
	if daily := (&Backups{Dir: d, Clock: clock.System{}}).oldestFirst(); daily != nil {
		return filepath.Join(d.backups(), daily[len(daily)-1].Name())
	}
	return ""
}

// newestBackup returns the path of the latest daily backup, or else of the latest other copy of the database, or else "".
func (d Dir) newestBackup() string {
	if daily := d.newestDailyBackup(); daily != "" {
		return daily
	}
	var newest fs.FileInfo
	var path string
	for _, name := range d.glob("backups/[^.]*.db", "replaced-*/arcade.db", "arcade.db.schema-*") {
		if info, err := os.Stat(d.path(name)); err == nil && (newest == nil || info.ModTime().After(newest.ModTime())) {
			newest, path = info, d.path(name)
		}
	}
	return path
}

// glob returns the names within the folder that match any of the patterns.
func (d Dir) glob(patterns ...string) (names []string) {
	for _, pattern := range patterns {
		found, _ := fs.Glob(os.DirFS(string(d)), pattern) // the patterns are well formed
		names = append(names, found...)
	}
	return names
}
