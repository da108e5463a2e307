package sshapp

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// folder is the data folder.
type folder string

func (f folder) path(name string) string { return filepath.Join(string(f), name) }
func (f folder) database() string        { return f.path("arcade.db") }
func (f folder) hostKeys() string        { return f.path("keys") }
func (f folder) backups() string         { return f.path("backups") }
func (f folder) cache() string           { return f.path("cache") }

func (f folder) unwritable(err error) error {
	return fmt.Errorf("cannot write to the data folder %s: %w; change its owner, or choose another with --data", f, words.Cause(err))
}

// createStore opens the database, and makes it if there is none.
func (f folder) createStore() (*persist.Store, error) {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return nil, f.unwritable(err)
	}
	if err := persist.Create(f.database()); err != nil {
		return nil, f.unwritable(err)
	}
	return f.openStore()
}

// openStore words each failure with its way out.
func (f folder) openStore() (*persist.Store, error) {
	store, err := persist.Open(f.database())
	wayOut := "bring a backup back with arcade admin restore FILE (daily ones are in " + f.backups() + "), or move the file away to start afresh"
	switch {
	case err == nil:
		return store, nil
	case errors.Is(err, persist.ErrLocked):
		wayOut = "stop that one, or choose another folder with --data"
	case errors.Is(err, persist.ErrNewer):
		wayOut = "upgrade arcade, or restore a backup from before the upgrade"
	case errors.Is(err, fs.ErrNotExist):
		wayOut = "is --data the folder that the server uses?"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		wayOut = "run arcade as the folder's owner, or choose another with --data"
	}
	return nil, fmt.Errorf("cannot open %s: %w; %s", f.database(), words.Cause(err), wayOut)
}

// giveToOwner keeps what root has made under a path usable for the service.
func (f folder) giveToOwner(path string) error {
	info, err := os.Stat(string(f))
	if err != nil || os.Geteuid() != 0 {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	return filepath.WalkDir(path, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Lchown(path, int(owner.Uid), int(owner.Gid))
	})
}

// writeFile leaves either the old file or the whole new one.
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
	return os.Rename(file.Name(), path)
}
