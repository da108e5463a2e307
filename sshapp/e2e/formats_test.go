package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// The file was written by the first release, and is never made again. A later
// format adds a file and a test of its own.
func TestADatabaseOfSchema1OpensWhole(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay, func(c *sshapp.Config) {
		check(t, os.WriteFile(filepath.Join(c.Data, "arcade.db"), must(os.ReadFile("testdata/schema-1.db")), 0o600))
	})
	equal(t, "check", a.admin("check"), "ok: 3 players, 12 runs, 12 records and 26 rows agree\n")
	ada := a.key("spare")
	for table, want := range map[string]string{
		"hanoi-3": "Борис:3000 ada:5000", "fifteen-3x3 --period week": "ada:2000", "fifteen-3x3 --by ao5": "ada:11000", "daily-hanoi": "ada:50000",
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
	equal(t, "its daily in the season", ada.season("2026-12-25"), "[{ada 100}]")
}

// The file was written on the first day of 2027, by the release that brought schema 2 and record format 2.
func TestADatabaseOfSchema2OpensWhole(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		c.Clock.(*fakeClock).jump(7*24*time.Hour + 10*time.Minute)
		check(t, os.WriteFile(filepath.Join(c.Data, "arcade.db"), must(os.ReadFile("testdata/schema-2.db")), 0o600))
	})
	equal(t, "check", a.admin("check"), "ok: 3 players, 18 runs, 18 records and 19 rows agree\n")
	ada := a.key("ada")
	equal(t, "the season, with a deleted player's place", ada.season("2026-12"), "[{ 100} {ada 67} {bob 33}]")
	contains(t, ada.news(), "ada won silver for December 2026", "You beat bob's challenge")
	equal(t, "ao12", ada.ranking("fifteen-3x3 --by ao12"), "bob:7500")
	contains(t, ada.ok("top mines --json"), `"time_ms":2800`, `"3BV":"12"`)
	contains(t, ada.ok("export"), `"steering":"zqsd"`, `"targets":[`)
	contains(t, a.admin("log"), "void", "a test")
	equal(t, "a suspended game's score", a.key("bob").open("play 2048").see("Score").figure("Score"), 76)
}
