//go:build unix

package solver

import (
	"os"
	"syscall"
)

// giveToOwnerOf keeps a file that root writes in another user's folder usable for that user.
func giveToOwnerOf(folder string, file *os.File) {
	if info, err := os.Stat(folder); err == nil && os.Geteuid() == 0 {
		owner := info.Sys().(*syscall.Stat_t)
		_ = file.Chown(int(owner.Uid), int(owner.Gid)) // a cache that cannot be read only costs a rebuild
	}
}
