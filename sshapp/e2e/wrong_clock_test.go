package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

const day, year = 24 * time.Hour, 365 * 24 * time.Hour

// correct sets the clock back. Timers keep what is left of their wait, as the system's do.
func (c *fakeClock) correct(by time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(-by)
	for t, due := range c.timers {
		c.timers[t] = due.Add(-by)
	}
}

func (a *arcade) backups() (names string) {
	for _, entry := range must(os.ReadDir(filepath.Join(a.config.Data, "backups"))) {
		names += strings.TrimSuffix(strings.TrimPrefix(entry.Name(), "arcade-"), ".db") + " "
	}
	return names
}

func TestAClockThatRanAYearAheadLeavesNoLastingHarm(t *testing.T) {
	t.Parallel()
	for name, wrongFor := range map[string]time.Duration{"for minutes": 5 * time.Minute, "for hours": 3 * time.Hour} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := start(t)
			ada := a.player("ada")
			ada.tower(5 * time.Second)
			ada.dailyRun(50 * time.Second)
			a.clock.advance(time.Minute)

			a.clock.jump(year)
			contains(t, a.log.String(), "the clock has jumped")
			a.clock.advance(wrongFor)
			contains(t, ada.ok("season 2026-12"), "ada")
			a.clock.correct(year)
			a.clock.advance(time.Minute)
			if wrongFor > time.Hour { // the wrong time was accepted, so the right time must now last an hour too
				a.clock.advance(time.Hour)
			}

			a.player("bob").tower(4 * time.Second)
			for _, period := range []string{"day", "week"} {
				eventually(t, "the table of the "+period, func() bool { return ada.ranking("hanoi-3 --period "+period) == "bob:4000 ada:5000" })
			}
			lacks(t, ada.ok("me")+ada.ok("season")+ada.news(), "gold")
			contains(t, a.admin("status"), "last good backup", map[bool]string{true: "4h 0", false: "0h 0"}[wrongFor > time.Hour])
			lacks(t, a.get("/metrics"), "arcade_backup_age_seconds -", "arcade_backup_age_seconds 0\n")

			for range 7 {
				a.clock.jump(day)
			}
			contains(t, ada.news(), "ada won gold for December 2026")
			equal(t, "backups", a.backups(), "2026-12-26 2026-12-27 2026-12-28 2026-12-29 2026-12-30 2026-12-31 2027-01-01 ")
		})
	}
}

func TestAfterAJumpNothingIsPrunedForAnHourEvenOverARestart(t *testing.T) {
	t.Parallel()
	a := start(t)
	for range 7 {
		a.clock.jump(day)
	}
	ada := a.player("ada")
	ada.tower(5 * time.Second)
	ada.open("play hanoi-5").press(enter + "13").quit()
	a.stop()
	lacks(t, a.log.String(), "jumped")
	a.clock.jump(year)
	a.open()
	a.clock.advance(50 * time.Minute)
	a.stop()
	a.open()
	a.clock.advance(50 * time.Minute)
	contains(t, a.backups()+a.admin("runs", "ada"), "2026-12-26", "unfinished")
	a.player("bob").tower(4 * time.Second)

	a.clock.advance(hold + 15*time.Minute) // The hourly rounds of backups began only once the new date had held.
	lacks(t, a.backups()+a.admin("runs", "ada"), "2026-12-26", "unfinished")
}

func TestAClockThatIsBehindForMinutesTakesNothingBack(t *testing.T) {
	t.Parallel()
	for _, behind := range []time.Duration{3 * day, year} {
		a := start(t)
		ada := a.player("ada")
		for range 8 {
			ada.dailyRun(time.Minute)
			a.clock.jump(day)
		}
		before := ada.ok("news --json")
		a.clock.correct(behind)
		a.clock.advance(3 * time.Minute)
		a.clock.jump(behind)
		a.clock.advance(2 * time.Hour)
		equal(t, "the news", ada.ok("news --json"), before)
		lacks(t, a.log.String(), "rebuilt")
	}
}

func TestAStartWithAWrongClockRevivesNoKeyAndMisdatesNoBackup(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "keys")
	check(t, os.WriteFile(path, []byte(`expiry-time="20261201Z" `+publicKeyOf("temp")), 0o600))
	a := start(t, settable, func(c *sshapp.Config) { c.AdminKeys = path })
	for _, wrong := range []time.Duration{-365 * day, 2 * day} {
		a.stop()
		a.clock.set(wrong)
		a.open()
		a.key("temp").fails("admin status", 1, "refused")
		a.clock.advance(90 * time.Second)
		a.clock.set(-wrong)
		a.clock.advance(10 * time.Minute)
	}
	equal(t, "the backups", fmt.Sprint(must(filepath.Glob(a.path("backups/*")))), "["+a.path("backups/arcade-2026-12-25.db")+"]")
}
