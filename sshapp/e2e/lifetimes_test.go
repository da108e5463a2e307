package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestADeletedPlayersRaceStoresNothing(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*arcade){
		"it expires":       func(a *arcade) { a.clock.advance(5 * time.Minute) },
		"the server stops": func(a *arcade) { a.stop(); a.open() },
	} {
		for _, before := range []time.Duration{time.Second, 3 * time.Second} { // in the countdown, and after it
			a := start(t)
			host := a.player("ada").open("race hanoi-3")
			guest := a.guest().open("join " + host.raceCode())
			host.see("guest").send(enter).see("Starting")
			a.clock.advance(before)
			host.quit()
			guest.quit()
			a.key("ada").ok("delete --yes")
			end(a)
			equal(t, "runs after "+name, len(a.key("ada").runs()), 0)
			contains(t, a.admin("check"), "0 players, 0 runs")
		}
	}
}

func TestADailyLeftAtOnceIsResumedOrUnspent(t *testing.T) {
	t.Parallel()
	a := start(t)
	for i := range 20 {
		u := a.key(fmt.Sprint(i))
		u.open("play daily-hanoi").send(enter).send(ctrlC).ends(0)
		term := u.open("play daily-hanoi").press("")
		if term.matches("Your first try")() {
			term.press(enter)
		}
		term.see("Moves")
		lacks(t, term.screen(), "Not ranked")
		term.quit()
	}
}

func TestScreensThatOpenEachOtherAreBounded(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada").tower(time.Second)
	term := a.guest().open("play hanoi-3").press("b" + strings.Repeat("gb", 500))
	term.see("Scores").press(strings.Repeat("q", 7)).see("online")
}

func TestClosingAnOldScreenLeavesTheCurrentRunOnShow(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	term := ada.open("play hanoi-3")
	term.tower(time.Second)
	ada.clock.advance(guardTime)
	term.press("bgbgbg" + enter + "?q").see("0/7")
	contains(t, ada.ok("who"), "hanoi-3")
}

func TestANameIsSavedThoughTheSessionEndsWithIt(t *testing.T) {
	t.Parallel()
	u := start(t).key("ada")
	u.open("").press("n").send("countess" + enter + ctrlC).ends(0)
	equal(t, "name", u.me().Name, "countess")
}
