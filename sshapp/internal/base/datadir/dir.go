// Package datadir manages the arcade's data folder: the database file, the host keys, the backups and the admin socket. Its errors tell the
// operator what to do next.
package datadir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/sandbox"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// Dir is the path of a data folder.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), name) }
func (d Dir) database() string        { return d.path("arcade.db") }
func (d Dir) hostKeys() string        { return d.path("keys") }
func (d Dir) backups() string         { return d.path("backups") }

// StorePath returns the database's path, made absolute if possible.
func (d Dir) StorePath() string {
	if path, err := filepath.Abs(d.database()); err == nil {
		return path
	}
	return d.database()
}

// Cache returns the folder for files that can be made again if they are lost.
func (d Dir) Cache() string { return d.path("cache") }

func (d Dir) unwritable(err error) error {
	wayOut := d.unlessSandboxed(err, "change its owner, or choose another with --data")
	return fmt.Errorf("cannot write to the data folder %s: %w; %s", d, words.Cause(err), wayOut)
}

// unlessSandboxed returns the usual advice for an error, unless systemd's sandbox has caused it.
func (d Dir) unlessSandboxed(err error, usual string) string {
	if cause := sandbox.Explain(string(d), err); cause != "" {
		return cause + "; " + sandbox.Advice
	}
	return usual
}

// CreateStore is like OpenStore, but first creates the folder and the database if they are missing. It is for local play, where there is no
// server.
func (d Dir) CreateStore(tell func(string)) (*persist.Store, error) {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return nil, d.unwritable(err)
	}
	if err := persist.Create(d.database()); err != nil {
		return nil, d.unwritable(err)
	}
	return d.openStore(tell, "you may delete it once you are sure to stay")
}

// OpenStore opens the database, and upgrades it if an earlier release wrote it. It calls tell with a message for the operator before an
// upgrade, and another afterwards.
func (d Dir) OpenStore(tell func(string)) (*persist.Store, error) { return d.openStore(tell, copyFate) }

// openStore implements OpenStore. Fate is the end of the message, which says what will become of the copy that an upgrade leaves.
func (d Dir) openStore(tell func(string), fate string) (*persist.Store, error) {
	pass := onUpgrade(persist.Pass{}, func() { tell("upgrading " + d.database() + ", which an earlier release wrote") })
	store, err := pass.Open(d.database())
	ownerErr := d.giveToOwner() // An upgrade that fails may have made its copy too.
	if err != nil {
		return nil, d.cannotOpen(err)
	}
	if ownerErr != nil {
		return nil, errors.Join(ownerErr, store.Close())
	}
	if u, upgraded := store.Upgraded(); upgraded {
		tell(fmt.Sprintf("upgraded %s from schema %d to %d; the earlier release can restore %s; %s", d.database(), u.From, u.To, u.Copy, fate))
	}
	return store, nil
}

// onUpgrade returns a copy of pass that also calls begun, once, if it starts to upgrade a store.
func onUpgrade(pass persist.Pass, begun func()) persist.Pass {
	progress, once := pass.Progress, sync.OnceFunc(begun)
	pass.Progress = func(step string, done, total int) error {
		if step == persist.Upgrading {
			once()
		}
		if progress == nil {
			return nil
		}
		return progress(step, done, total)
	}
	return pass
}

// cannotOpen turns a failure to open the database into an error that tells the operator what to do.
func (d Dir) cannotOpen(err error) error {
	wayOut := "that is the system's answer, and nothing is known to be wrong with the file"
	switch {
	case errors.Is(err, persist.ErrNoCopy) && !errors.Is(err, persist.ErrDamaged):
		return fmt.Errorf("cannot open %s: %w (%w); nothing was changed, so see that its folder has room for a second copy, and try again",
			d.database(), persist.ErrNoCopy, words.Cause(err))
	case errors.Is(err, syscall.ENOSPC):
		wayOut = "make room on the disk, and the upgrade will go on"
	case errors.Is(err, persist.ErrDamaged), errors.Is(err, persist.ErrForeign):
		wayOut = "to bring the arcade back, " + d.howToRestore() + "; " + d.howToBeginAfresh()
	case errors.Is(err, syscall.ENOMEM):
		wayOut = "the file must be mapped into memory, so raise the limit on address space (ulimit -v, LimitAS)"
	case errors.Is(err, persist.ErrLocked):
		wayOut = "stop that one, or choose another folder with --data"
	case errors.Is(err, persist.ErrNewer):
		wayOut = "upgrade arcade, or restore the arcade.db.schema-N that the upgrade left beside it"
	case errors.Is(err, fs.ErrNotExist) && d.hasBeenUsed():
		return d.lostDatabase()
	case errors.Is(err, fs.ErrNotExist):
		wayOut = "is --data the folder that the server uses?"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		wayOut = d.unlessSandboxed(err, "run arcade with sudo or as the folder's owner, or choose another with --data")
	}
	return fmt.Errorf("cannot open %s: %w; %s", d.database(), words.Cause(err), wayOut)
}

// writeFile replaces a file atomically: after a crash, either the old file or the whole new one is there.
func writeFile(path string, content []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return rename(file.Name(), path)
}

// rename renames a file, and syncs its folder so that the new name survives a power cut.
func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	for _, path := range []string{filepath.Dir(to), filepath.Dir(filepath.Dir(to))} { // the folder may be new too
		if folder, err := os.Open(path); err == nil {
			_ = folder.Sync() // some file systems cannot sync a folder
			_ = folder.Close()
		}
	}
	return nil
}

// Unreadable turns a failure to read an open database into an error that tells the operator how to restore a backup.
func (d Dir) Unreadable(err error) error {
	return fmt.Errorf("cannot read %s: %w; to bring the arcade back, %s", d.database(), err, d.howToRestore())
}
