//go:build unix

package solver

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestRootLeavesTheCacheToItsFoldersOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	const owner = 4242
	dir := t.TempDir()
	if err := errors.Join(os.Chown(dir, owner, owner), new(patterns).write(dir)); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(filepath.Join(dir, cacheName))
	if err != nil || info.Sys().(*syscall.Stat_t).Uid != owner {
		t.Fatalf("%+v, %v", info, err)
	}
}
