// Package version names this build of the arcade. The release's number comes from the file VERSION, which the build of the release
// packages also reads.
package version

import (
	"cmp"
	_ "embed"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"time"
)

//go:embed VERSION
var file string

// packaged is set by the linker when a release is built, so that the binary has exactly the version of its package or image.
var packaged string

// Number returns the version, such as "1.2.3+1798761600.3c9a9d2". The release's number is followed by the commit's time in Unix seconds,
// which puts builds in order, and by the commit's hash. A build that is not exactly a commit of the arcade ends in a checksum of its
// binary instead, and has the time 0 if the commit is unknown.
func Number() string { return number() }

var number = sync.OnceValue(func() string {
	if packaged != "" {
		return packaged
	}
	settings := map[string]string{}
	if info, found := debug.ReadBuildInfo(); found && info.Main.Path == "github.com/arcade/arcade" {
		for _, setting := range info.Settings {
			settings[setting.Key] = setting.Value
		}
	}
	committed, _ := time.Parse(time.RFC3339, settings["vcs.time"]) // An unknown time becomes 0 below.
	release := fmt.Sprintf("%s+%d", strings.TrimSpace(file), max(0, committed.Unix()))
	if settings["vcs.modified"] == "false" {
		return fmt.Sprintf("%s.%.7s", release, settings["vcs.revision"])
	}
	return release + ".dev" + cmp.Or(checksum(), "0")
})

// checksum returns a checksum of the running binary, or "" if that cannot be read.
func checksum() string {
	path, _ := os.Executable() // An empty path fails to open.
	binary, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer binary.Close()
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, binary); err != nil {
		return ""
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}
