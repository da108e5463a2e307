package e2e

import (
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

func inZone(name string) option { return func(c *sshapp.Config) { c.TimeZone = name } }

func (a *arcade) restartWith(o option) {
	a.stop()
	o(&a.config)
	a.open()
}

func TestANewArcadeStartsInItsZoneAndRemembersIt(t *testing.T) {
	t.Parallel()
	a := start(t, inZone("America/Los_Angeles"))
	ada := a.player("ada")
	a.toTime(1, 30) // half past five in the afternoon of the 25th
	run := ada.dailyRun(time.Minute)
	a.restartWith(inZone(""))
	contains(t, ada.ok("today --json"), `"day":"2026-12-25","timezone":"America/Los_Angeles","ends":"2026-12-26T08:00:00Z"`,
		`"at":"2026-12-26T01:30:00Z"`)
	equal(t, "the day's table", ada.ranking("daily-hanoi --day 2026-12-25"), "ada:60000")
	contains(t, ada.ok("stats"), "2026-12-25 17:30")
	a.guest().fails("replay --cast "+run, 1, "01:00 PST on 2026-12-26")

	restored, backup := a.config, filepath.Join(t.TempDir(), "backup")
	restored.Data = t.TempDir()
	a.admin("backup", backup)
	check(t, sshapp.Admin(restored, []string{"restore", backup}, io.Discard))
	contains(t, (&arcade{t: t, config: restored}).admin("runs", "ada"), "2026-12-25T17:30:00-08:00")

	a.clock.jump(79 * day) // the evening on which summer time has begun
	contains(t, ada.ok("today --json"), `"day":"2027-03-14"`, `"ends":"2027-03-15T07:00:00Z"`)
}

func TestAChangeOfZoneWaitsForTheDayToEnd(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	a.toTime(2, 0) // in California it is still the 25th
	ada.dailyRun(time.Minute)
	a.restartWith(inZone("America/Los_Angeles"))
	contains(t, a.admin("status"), "a day begins at   midnight in America/Los_Angeles, once")
	contains(t, a.server.Days(), "America/Los_Angeles, once the present day has ended at 2026-12-26 16:00 PST")
	contains(t, ada.ok("today --json"), `"day":"2026-12-26"`, `"ends":"2026-12-27T00:00:00Z"`, `"status":"ranked"`)
	a.toTime(0, 30)
	contains(t, ada.ok("today --json"), `"day":"2026-12-27"`, `"ends":"2026-12-28T08:00:00Z"`)
	ada.dailyRun(2 * time.Minute)
	a.toTime(7, 0)
	a.toTime(7, 0)
	ada.open("play daily-hanoi").see("try is spent").quit()
	contains(t, a.admin("repair"), "no changes")
	equal(t, "under UTC", ada.ranking("daily-hanoi --day 2026-12-26"), "ada:60000")
	equal(t, "the long day", ada.ranking("daily-hanoi --day 2026-12-27"), "ada:120000")
}

func TestAZoneThatIsNoneStopsTheStart(t *testing.T) {
	t.Parallel()
	for _, name := range []string{
		"PST", "EST", "Local", "America/San_Francisco", "../etc/passwd", "America//Los_Angeles", "posix/Europe/Berlin",
	} {
		c := sshapp.DefaultConfig()
		c.Data, c.TimeZone = t.TempDir(), name
		listener := loopback()
		_, err := sshapp.NewServer(c, listener)
		check(t, listener.Close())
		equal(t, name, sshapp.ExitStatus(err), 2)
		contains(t, err.Error(), name, "America/Los_Angeles")
	}
}
