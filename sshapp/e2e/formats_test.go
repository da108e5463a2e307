package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// The test's file was written by the first release, and must never be regenerated. Each later format adds a file and a test of its own.
func TestADatabaseOfSchema1OpensWhole(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay, func(c *sshapp.Config) {
		check(t, os.WriteFile(filepath.Join(c.Data, "arcade.db"), must(os.ReadFile("testdata/schema-1.db")), 0o600))
	})
	equal(t, "check", a.admin("check"), "ok: 3 players, 12 runs, 12 records and 26 rows agree in "+a.path("arcade.db")+"\n")
	ada := a.key("spare")
	for table, want := range map[string]string{
		"hanoi-3": "Борис:3000 ada:5000", "fifteen-3x3 --period week": "ada:2000",
		"fifteen-3x3 --by ao5": "ada:11000", "daily-hanoi": "ada:50000",
	} {
		equal(t, table, ada.ranking(table), want)
	}
	equal(t, "score", ada.top("snake")[0].Score, 2)
	equal(t, "streak", ada.me().Streak, 1)
	contains(t, ada.ok("keys"), fingerprintOf("ada"))
	contains(t, ada.ok("replay --cast "+ada.top("snake")[0].Run), "Борис")
	contains(t, a.key("Борис").ok("export"), `"ascii":true`)
	a.key("cheat").fails("me", 1, "banned")
	a.guest().from("192.0.2.9").fails("me", 1, "banned")
	a.key("newcomer").fails("name бОрИс", 1, "taken")
	ada.open("play hanoi").see("1/31")
	equal(t, "its daily in the season", ada.season("2026-12-25"), "[{ada 71}]")
	contains(t, ada.news(), "December 2026 is scored anew")
}

// The file was written on the first day of 2027, by the release that brought schema 2 and record format 2.
func TestADatabaseOfSchema2OpensWhole(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		c.Clock.(*fakeClock).jump(7*24*time.Hour + 10*time.Minute)
		check(t, os.WriteFile(filepath.Join(c.Data, "arcade.db"), must(os.ReadFile("testdata/schema-2.db")), 0o600))
	})
	contains(t, a.log.String(), "from schema 2 to 4", "arcade.db.schema-2")
	equal(t, "check", a.admin("check"), "ok: 3 players, 18 runs, 18 records and 19 rows agree in "+a.path("arcade.db")+"\n")
	ada := a.key("ada")
	equal(t, "the season, with a deleted player's place", ada.season("2026-12"), "[{ 100} {ada 67} {bob 33}]")
	contains(t, ada.ok("season 2026-12"), "(deleted)", "keeps the earlier rule")
	a.site().page("/season/2026-12", 200, "keeps the earlier rule")
	day := ada.ok("season 2026-12-25")
	contains(t, day, "(deleted)", "ada (silver)")
	lacks(t, day, "(gold)")
	contains(t, ada.news(), "January 2027 is scored anew", "ada won silver for December 2026", "You beat bob's challenge")
	equal(t, "ao12", ada.ranking("fifteen-3x3 --by ao12"), "bob:7500")
	contains(t, ada.ok("top mines --json"), `"time_ms":2800`, `"3BV":"12"`)
	contains(t, ada.ok("export"), `"steering":"zqsd"`, `"targets":[`)
	contains(t, a.admin("log"), "void", "a test")
	equal(t, "a suspended game's score", a.key("bob").open("play 2048").see("Score").figure("Score"), 76)
}

// The file was written on the first day of 2027, with schema 3.
func TestADatabaseOfSchema3OpensWhole(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		c.Clock.(*fakeClock).jump(7*24*time.Hour + 10*time.Minute)
		check(t, os.WriteFile(filepath.Join(c.Data, "arcade.db"), must(os.ReadFile("testdata/schema-3.db")), 0o600))
	})
	equal(t, "check", a.admin("check"), "ok: 3 players, 5 runs, 5 records and 6 rows agree in "+a.path("arcade.db")+"\n")
	ada := a.key("cyd")
	equal(t, "the season, with a linked player's place", ada.season("2026-12"), "[{ada 67} {bob 50} { 40}]")
	contains(t, ada.news(), "ada won gold", "You came 1st of 2 in a match")
	contains(t, a.key("dan").ok("club join FGQHFXSMENLY"), "floor3")
	a.site().page("/club/e6g52xsl5g5aa3wjguzvtt4c", 200, "bob")
	a.key("bob").open("").see("Main menu.")
	a.key("eve").fails("me", 1, "until 2027-01-31", "Rest.")
	contains(t, a.admin("bans"), "a test")
}

// The file has a day under UTC, and then a change to California's time. It was written there on the evening of December 26, with schema 4.
func TestADatabaseOfSchema4OpensWhole(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		c.Clock.(*fakeClock).jump(41*time.Hour + 10*time.Minute)
		check(t, os.WriteFile(filepath.Join(c.Data, "arcade.db"), must(os.ReadFile("testdata/schema-4.db")), 0o600))
	})
	contains(t, a.admin("check"), "ok: 2 players, 6 runs, 6 records")
	ada := a.key("ada")
	contains(t, ada.ok("today --json"), `"day":"2026-12-26","timezone":"America/Los_Angeles"`, `"streak":2`)
	equal(t, "the day under UTC", ada.ranking("daily-hanoi --day 2026-12-25"), "ada:60000")
	equal(t, "runs that began on the 27th in UTC", ada.ranking("daily-hanoi --day 2026-12-26"), "bob:60000 ada:120000")
	contains(t, a.guest().news(), "2 played a match")
	a.key("bob").open("").see("Hanoi Dec 20")
}

func folderWith(t *testing.T, frozen string) (data string) {
	data = dataFolder(t)
	check(t, os.WriteFile(filepath.Join(data, "arcade.db"), must(os.ReadFile("testdata/"+frozen)), 0o600))
	return data
}

func isUnchanged(path, frozen string) bool {
	return bytes.Equal(must(os.ReadFile(path)), must(os.ReadFile("testdata/"+frozen)))
}

func TestACommandThatUpgradesSaysSoOnceAndKeepsACopy(t *testing.T) {
	t.Parallel()
	data := folderWith(t, "schema-1.db")
	status := func() (said string) {
		var complaints strings.Builder
		cmd := exec.Command(binary(), "admin", "--data", data, "status", "--json")
		cmd.Stderr = &complaints
		equal(t, "the output is JSON", json.Valid(must(cmd.Output())), true)
		return complaints.String()
	}
	kept := filepath.Join(data, "arcade.db.schema-1")
	equal(t, "what is said without a terminal", status(), "")
	other := folderWith(t, "schema-1.db")
	onTerminal := func() string {
		term := inTerminal(t, exec.Command(binary(), "admin", "--data", other, "status"))
		term.see("last good backup")
		equal(t, "the status", receive(t, term.exited), 0)
		return term.output()
	}
	contains(t, onTerminal(), "upgrading", "from schema 1 to 4", filepath.Join(other, "arcade.db.schema-1"))
	lacks(t, onTerminal(), "upgrad")

	c := sshapp.DefaultConfig()
	c.Data = t.TempDir()
	var out strings.Builder
	check(t, errors.Join(sshapp.Admin(c, []string{"restore", kept}, &out), sshapp.Admin(c, []string{"check"}, &out)))
	contains(t, out.String(), "Upgrading a copy", "ok: 3 players, 12 runs")
}

func TestWithNoRoomForACopyAnUpgradeChangesNothing(t *testing.T) {
	t.Parallel()
	data := folderWith(t, "schema-2.db")
	out, err := exec.Command("sh", "-c", `ulimit -f 20; exec "$@"`, "sh", binary(), "admin", "status", "--data", data).CombinedOutput()
	equal(t, "exit status", exitCode(err), 1)
	contains(t, string(out), "no copy of it could be kept", "too large", "nothing was changed")
	equal(t, "unchanged", isUnchanged(filepath.Join(data, "arcade.db"), "schema-2.db"), true)
	equal(t, "entries of the folder", len(must(os.ReadDir(data))), 2)
}

func TestABackupAndARestoreLeaveAnEarlierReleasesStoreAsItIs(t *testing.T) {
	t.Parallel()
	c := sshapp.DefaultConfig()
	c.Data = folderWith(t, "schema-1.db")
	backup := filepath.Join(t.TempDir(), "backup")
	check(t, errors.Join(sshapp.Admin(c, []string{"backup", backup}, io.Discard), sshapp.Admin(c, []string{"restore", backup}, io.Discard)))
	var out strings.Builder
	check(t, sshapp.Admin(sshapp.Config{Data: t.TempDir(), Games: c.Games, Clock: c.Clock, Log: c.Log}, []string{"restore", backup}, &out))
	contains(t, out.String(), "which an earlier release wrote")
	aside := must(filepath.Glob(filepath.Join(c.Data, "replaced-*", "arcade.db")))
	equal(t, "unchanged", isUnchanged(aside[0], "schema-1.db"), true)
}
