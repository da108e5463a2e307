package sandbox

import (
	"os"
	"path/filepath"
	"strings"
)

// Discards reports whether a path lies in a temporary folder of the service's own, which systemd deletes when the service stops.
func Discards(path string) bool {
	mounts, _ := os.ReadFile("/proc/self/mountinfo") // a system without this file has no such folders
	path, _ = filepath.Abs(path)                     // on failure the path is empty, and lies on the root's mount
	return isPrivate(path, string(mounts))
}

// isPrivate finds the mount on which a path lies, in the text of /proc/self/mountinfo, and reports whether PrivateTmp has made it.
func isPrivate(path, mounts string) (private bool) {
	longest := 0
	for line := range strings.Lines(mounts) {
		fields := strings.Fields(line)
		if len(fields) > 4 && len(fields[4]) >= longest && strings.HasPrefix(path+"/", fields[4]+"/") {
			longest, private = len(fields[4]), strings.Contains(fields[3], "/systemd-private-")
		}
	}
	return private
}
