// Package sandbox recognises the errors that the sandbox in deploy/arcade.service causes. They look like faults of a file's owner or mode,
// and changing those does not help.
package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// Advice says how to get a folder or a file into the sandbox.
const Advice = "sudo arcade setup opens the sandbox for ARCADE_DATA, and other files belong in /etc/arcade"

// Explain returns how the sandbox has caused an error on a path, or "" if it does not seem to have.
func Explain(path string, err error) string {
	if os.Getenv("NOTIFY_SOCKET") == "" && os.Getenv("SYSTEMD_EXEC_PID") != strconv.Itoa(os.Getpid()) {
		return "" // Systemd has not started this process.
	}
	path, _ = filepath.Abs(path) // On failure the path is empty, and lies in no folder.
	within := func(folders ...string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
	}
	missing, readOnly := errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.EROFS)
	switch {
	case within("/home", "/root", "/run/user") && (missing || readOnly || errors.Is(err, fs.ErrPermission)):
		return "systemd's sandbox hides home folders from the service"
	case within("/tmp", "/var/tmp") && missing:
		return "systemd's sandbox hides the machine's temporary folders from the service"
	case readOnly:
		return "systemd's sandbox makes it read-only for the service"
	}
	return ""
}
