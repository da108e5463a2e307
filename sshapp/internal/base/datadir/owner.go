package datadir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// ownNames are patterns for everything that the arcade creates in its data folder.
var ownNames = []string{
	"arcade.db", "arcade.db.schema-*", "replaced-*", "keys", "backups", "cache", socketName, keyPermit, copiesFile, sentFile,
}

// ownerToKeep returns the folder's owner and group if root is working in another user's folder, such as the service's.
func (d Dir) ownerToKeep() (uid, gid int, found bool) {
	info, err := os.Stat(string(d))
	if err != nil || os.Geteuid() != 0 {
		return 0, 0, false
	}
	owner := info.Sys().(*syscall.Stat_t)
	return int(owner.Uid), int(owner.Gid), owner.Uid != 0
}

// giveToOwner changes the owner of whatever root has created for the arcade to the folder's owner, who could not open it otherwise. It
// leaves other files in the folder alone, and follows no link out of the folder.
func (d Dir) giveToOwner() error {
	uid, gid, found := d.ownerToKeep()
	if !found {
		return nil
	}
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return d.unwritable(err)
	}
	defer root.Close()
	give := func(name string, _ fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = root.Lstat(name)
		}
		if err == nil && info.Sys().(*syscall.Stat_t).Uid == 0 {
			err = root.Lchown(name, uid, gid)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot give %s to the owner of the data folder: %w; run arcade as that user", d.path(name), words.Cause(err))
		}
		return nil
	}
	for _, name := range d.glob(ownNames...) {
		if info, failure := root.Lstat(name); failure == nil && info.IsDir() {
			err = errors.Join(err, fs.WalkDir(root.FS(), name, give))
		} else {
			err = errors.Join(err, give(name, nil, failure))
		}
	}
	return err
}

// prepareCache creates the cache folder if root is working in another user's data folder, so that giveToOwner can hand it over. A coach
// that writes files there gives them the same owner.
func (d Dir) prepareCache() error {
	if _, _, found := d.ownerToKeep(); !found {
		return nil
	}
	return os.MkdirAll(d.Cache(), 0o700)
}
