package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

func TestPastItsDailyBytesAnAddressPlaysUnsaved(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay, func(c *sshapp.Config) { c.Limits.BytesPerDay = 4000 })
	ada := a.key("ada").from("192.0.2.1")
	begun := ada.open("play hanoi-3").press(enter + "13")
	for round := 0; !strings.Contains(a.log.String(), "all that it may today"); round++ {
		equal(t, "the limit is reached", round < 100, true)
		ada.ok("who")
	}
	lines := strings.Count(a.log.String(), "\n")
	ada.ok("name ada")
	ada.open("play snake").see("all that can be saved").press(up).crash().see("Not saved").quit()
	equal(t, "lines since", strings.Count(a.log.String(), "\n")-lines, 0)

	a.clock.advance(5 * time.Second)
	begun.send(threeRings[2:]).saved()
	daily := ada.open("play daily-hanoi").send(enter).see("Moves")
	a.clock.advance(time.Minute)
	daily.send(daily.scatteredKeys()).saved()
	equal(t, "runs", len(ada.runs()), 2)
	contains(t, a.log.String(), "log lines withheld")
	a.key("bob").from("192.0.2.2").tower(time.Second)
	a.clock.jump(24 * time.Hour)
	ada.tower(time.Second)
}

func TestSessionsOverOneConnectionAreMetered(t *testing.T) {
	t.Parallel()
	client := start(t, func(c *sshapp.Config) { c.Limits.PerAddress = 16 }).guest().connect()
	eventually(t, "a refusal", func() bool {
		for range 20 {
			session, err := client.NewSession()
			if err != nil {
				return false
			}
			if out, _ := session.CombinedOutput("who"); strings.Contains(string(out), "opening too many sessions") {
				return true
			}
		}
		return false
	})
}

func TestARunThatSleepsThroughTwoStartsKeepsItsClockAndExpires(t *testing.T) {
	t.Parallel()
	a := start(t)
	for _, name := range []string{"ada", "bob"} {
		a.player(name).open("play hanoi-3").press(enter + "13").quit()
	}
	for range 2 {
		a.stop()
		a.clock.jump(time.Hour) // no server is running, so this hour does not count
		a.open()
		a.clock.jump(2 * time.Minute)
	}
	a.key("ada").open("play hanoi-3").see("1/7", "4:00").quit()
	a.clock.jump(24 * time.Hour)
	contains(t, a.admin("status", "--json"), `"unfinished":0`)
}
