package e2e

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp"
)

func (a *arcade) path(name string) string { return filepath.Join(a.config.Data, name) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// listing returns the path of everything within a folder.
func listing(t *testing.T, folder string) (paths []string) {
	check(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	return paths
}

// refusesToStart checks that Config.Check and NewServer both fail with the given words, and that neither creates a file.
func (a *arcade) refusesToStart(says ...string) {
	a.t.Helper()
	before, listener := fmt.Sprint(listing(a.t, a.config.Data)), loopback()
	defer listener.Close()
	_, err := a.config.Check(&net.TCPAddr{Port: 22})
	contains(a.t, fmt.Sprint(err), says...)
	_, err = sshapp.NewServer(a.config, listener)
	contains(a.t, fmt.Sprint(err), says...)
	equal(a.t, "the folder after a refusal", fmt.Sprint(listing(a.t, a.config.Data)), before)
}

func (a *arcade) hostKeys() (all string) {
	for _, key := range a.server.HostKeys() {
		all += string(key.Marshal())
	}
	return all
}

func TestAFolderThatHasLostSomethingIsRefusedUntilTheNamedBackupIsRestored(t *testing.T) {
	t.Parallel()
	for _, lost := range [][]string{{"arcade.db"}, {"arcade.db", "keys"}, {"keys"}, {"keys/ssh_host_rsa_key"}} {
		a := start(t)
		a.player("ada").tower(time.Second)
		a.clock.advance(time.Minute)
		if last := lost[len(lost)-1]; last != "arcade.db" { // Keys that are lost under a running server must still be in its next backup.
			check(t, os.RemoveAll(a.path(last)))
		}
		a.clock.jump(day)
		a.stop()
		check(t, os.RemoveAll(a.path(lost[0])))
		keys, newest := a.hostKeys(), a.path("backups/arcade-2026-12-26.db")
		a.refusesToStart(filepath.Base(lost[0]), "missing", "arcade admin --data "+a.config.Data+" restore "+newest, "begin afresh")
		a.admin("restore", newest)
		a.open()
		equal(t, "the table", a.guest().ranking("hanoi-3"), "ada:1000")
		equal(t, "the host keys are the same", a.hostKeys() == keys, true)
	}
}

func TestAnyTraceOfAnArcadeStopsAStartWithoutADatabase(t *testing.T) {
	t.Parallel()
	for trace, says := range map[string]string{
		"keys/ssh_host_ed25519_key": "a backup from elsewhere", "backups/kept-2026-12-26-100100.db": "kept-2026-12-26-100100.db",
		"arcade.db.schema-2": "arcade.db.schema-2", "replaced-2026-12-25-1/arcade.db": "replaced-2026-12-25-1/arcade.db",
	} {
		a := &arcade{t: t, config: sshapp.DefaultConfig()}
		a.config.Data = t.TempDir()
		check(t, errors.Join(os.MkdirAll(filepath.Dir(a.path(trace)), 0o700), os.WriteFile(a.path(trace), nil, 0o600)))
		a.refusesToStart("arcade.db is missing", says, "move everything out of "+a.config.Data)
	}
}

func TestNewHostKeysAreMadeOnceWhenTheOperatorAsks(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada")
	a.stop()
	for range 2 {
		check(t, os.Remove(a.path("keys/ssh_host_ed25519_key")))
		a.refusesToStart("touch " + a.path("make-new-keys"))
		check(t, os.WriteFile(a.path("make-new-keys"), nil, 0o600))
		a.open()
		equal(t, "the player", a.key("ada").me().Name, "ada")
		a.stop()
	}
	contains(t, a.log.String(), "a new one was made")
}

func TestAFirstStartThatWasCutShortIsFinishedByTheNext(t *testing.T) {
	t.Parallel()
	a := &arcade{t: t, config: sshapp.DefaultConfig()}
	a.config.Data = t.TempDir()
	// A link to nowhere stops the first start at the point where it has made the database and would write the keys.
	check(t, os.Symlink("nowhere", a.path("keys")))
	listener := loopback()
	defer listener.Close()
	_, err := sshapp.NewServer(a.config, listener)
	contains(t, fmt.Sprint(err), "cannot write")
	check(t, errors.Join(persist.Peek(a.path("arcade.db")), os.Remove(a.path("keys"))))
	a.open()
	defer a.stop()
	a.player("ada")
}

func TestRootLeavesEveryFileToTheFoldersOwner(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	const service = 4242
	ownerOf := func(path string) uint32 { return must(os.Lstat(path)).Sys().(*syscall.Stat_t).Uid }
	for _, data := range []string{t.TempDir(), folderWith(t, "schema-2.db")} {
		notes, outside := filepath.Join(data, "notes"), filepath.Join(t.TempDir(), "outside")
		check(t, errors.Join(os.Chown(data, service, service), os.WriteFile(notes, nil, 0o600), os.WriteFile(outside, nil, 0o600),
			os.Symlink(filepath.Dir(outside), filepath.Join(data, "replaced-link"))))
		check(t, os.WriteFile(filepath.Join(data, "make-new-keys"), nil, 0o600))
		a := start(t, func(c *sshapp.Config) {
			c.Data = data
			c.Clock.(*fakeClock).jump(8 * day)
		})
		allAreTheOwners := func(made ...string) {
			t.Helper()
			contains(t, fmt.Sprint(listing(t, data)), made...)
			for _, path := range listing(t, data) {
				equal(t, path+" is the service's", ownerOf(path) == service, path != notes)
			}
			equal(t, "the owner of a file outside the folder", ownerOf(outside), 0)
		}
		allAreTheOwners("arcade.db", "ssh_host_rsa_key", "admin.sock", "cache")
		a.clock.advance(hold + time.Minute) // The first backup waits until the new date has held.
		allAreTheOwners("backups/arcade-2027-01-02.db")
		a.admin("backup", a.path("backups/mine.db"))
		allAreTheOwners("mine.db")
		a.stop()
		a.admin("restore", a.path("backups/mine.db"))
		allAreTheOwners("replaced-2027")
	}
}

func TestLostHostKeysSpoilNoBackupAndAreNotSoughtInABareDatabase(t *testing.T) {
	t.Parallel()
	a := start(t)
	file := filepath.Join(t.TempDir(), "backup")
	a.admin("backup", file)
	a.stop()
	a.admin("restore", file)
	check(t, os.RemoveAll(a.path("keys")))

	for _, to := range []string{file, "-"} {
		_, err := a.tryAdmin("backup", to)
		contains(t, fmt.Sprint(err), "host keys are missing")
	}
	contains(t, a.admin("check", file), "3 host keys")
	a.refusesToStart("a restore has left earlier ones in "+a.path("replaced-"), "a backup from elsewhere")
}
