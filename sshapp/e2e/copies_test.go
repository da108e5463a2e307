package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// passHours lets time go by in steps too small to be taken for a jump of the clock.
func (a *arcade) passHours(n int) {
	for range n {
		a.clock.jump(time.Hour)
	}
}

func TestTheCopiesOfAnUpgradeAndOfARestoreGoAfterThirtyDays(t *testing.T) {
	t.Parallel()
	longAgo := time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	a := start(t, func(c *sshapp.Config) {
		c.Data = folderWith(t, "schema-1.db")
		for _, name := range []string{"replaced-2025-01-01-7", "replaced-by-me"} { // an earlier release's, and the operator's own
			path := filepath.Join(c.Data, name)
			check(t, errors.Join(os.Mkdir(path, 0o700), os.Chtimes(path, longAgo, longAgo)))
		}
	})
	contains(t, a.log.String(), "arcade.db.schema-1; the server deletes it after 30 days")
	a.passHours(2 * 24)
	a.stop()
	contains(t, a.admin("restore", a.path("backups/arcade-2026-12-27.db")), "the server deletes it after 30 days")
	replaced := must(filepath.Glob(a.path("replaced-2026-*")))[0]
	a.open()
	a.passHours(28*24 - 1)
	equal(t, "the upgrade's copy is there on its last day", exists(a.path("arcade.db.schema-1")), true)
	equal(t, "an earlier release's copy is there on its last day", exists(a.path("replaced-2025-01-01-7")), true)
	a.passHours(2)
	equal(t, "either is there after that", exists(a.path("arcade.db.schema-1")) || exists(a.path("replaced-2025-01-01-7")), false)
	equal(t, "the restore's copy is there after 28 days", exists(replaced), true)
	a.passHours(2*24 + 2)
	equal(t, "the restore's copy is there after 30 days", exists(replaced), false)
	equal(t, "the operator's own folder is there", exists(a.path("replaced-by-me")), true)
}

func TestNoCopyGoesEarly(t *testing.T) {
	t.Parallel()
	for name, mislead := range map[string]func(*arcade){
		"a clock that is briefly months ahead": func(a *arcade) {
			a.clock.jump(60 * day)
			a.clock.advance(time.Minute)
			a.clock.jump(-60 * day)
		},
		"a clock that stays years ahead": func(a *arcade) {
			a.clock.jump(1000 * day)
			a.passHours(5)
		},
		"a new copy under the old name": func(a *arcade) {
			a.clock.jump(29 * day)
			check(t, os.Chtimes(a.path("arcade.db.schema-1"), time.Time{}, time.Unix(1, 0)))
			a.passHours(2 * 24)
		},
		"a damaged list of copies": func(a *arcade) {
			check(t, os.WriteFile(a.path("copies.json"), []byte(`{"arcade.db.schema-1":{"since":`), 0o600))
			a.passHours(2)
		},
	} {
		a := start(t, func(c *sshapp.Config) { c.Data = folderWith(t, "schema-1.db") })
		a.passHours(2)
		mislead(a)
		equal(t, "the copy is there after "+name, exists(a.path("arcade.db.schema-1")), true)
	}
}

// stalledCheck starts a "check -" whose input never ends, and returns once its copy lies in temp.
func stalledCheck(t *testing.T, temp string) (cmd *exec.Cmd, copied string) {
	copies := func() []string { return must(filepath.Glob(filepath.Join(temp, "arcade-scratch-*", "backup.db"))) }
	before := copies()
	cmd = exec.Command(binary(), "admin", "check", "-")
	cmd.Env = []string{"TMPDIR=" + temp}
	input := must(cmd.StdinPipe())
	check(t, cmd.Start())
	t.Cleanup(func() { killAndWait(cmd) })
	must(input.Write([]byte("the start of a backup")))
	eventually(t, "the copy", func() bool {
		for _, copied = range copies() {
			if !slices.Contains(before, copied) {
				return true
			}
		}
		return false
	})
	return cmd, copied
}

func TestWhatAKilledCommandHasCopiedGoesAtTheNextStart(t *testing.T) {
	t.Parallel()
	data := dataFolder(t) // which is also TMPDIR, as under Docker
	first, firstCopy := stalledCheck(t, data)
	killAndWait(first)
	second, secondCopy := stalledCheck(t, data)
	equal(t, "a killed check's copy is there after the next check has begun", exists(firstCopy), false)
	_, liveCopy := stalledCheck(t, data)
	killAndWait(second)
	stays := map[string]bool{secondCopy: false, liveCopy: true}
	for name, stay := range map[string]bool{
		".snapshot-123/db": false, ".restoring.db": false, "..restoring.db.partial-1": false, "keys/.partial-1": false,
		"backups/..arcade-2026-12-25.db.partial-1.partial-2": false, "arcade-123456/backup.db": false,
		"arcade-2026/arcade.db": true, "arcade-2026/notes": true,
	} {
		path := filepath.Join(data, name)
		check(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o600)))
		stays[path] = stay
	}
	spawn(t, data, "TMPDIR="+data)
	for path, stay := range stays {
		equal(t, path+" is there", exists(path), stay)
	}
}

func TestAnyAdminCommandRemovesTheCopyOfAKilledOne(t *testing.T) {
	t.Parallel()
	temp := t.TempDir()
	killed, copied := stalledCheck(t, temp)
	killAndWait(killed)
	status := exec.Command(binary(), "admin", "--data", start(t).config.Data, "status")
	status.Env = []string{"TMPDIR=" + temp}
	check(t, status.Run())
	equal(t, "the copy is there", exists(copied), false)
}
