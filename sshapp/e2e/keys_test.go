package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestAPlayerHasAtMostSixteenKeys(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob := a.player("ada"), a.player("bob")
	a.admin("link", "bob", fingerprintOf("bob's laptop"))
	for n := 2; n <= 15; n++ {
		a.admin("link", "ada", fingerprintOf(fmt.Sprint("key ", n)))
	}
	_, err := a.tryAdmin("link", "ada", fingerprintOf("bob"))
	contains(t, fmt.Sprint(err), "at most 16 keys")
	equal(t, "bob's name after the refused merge", bob.me().Name, "bob")

	a.key("key 16").link(ada.code())
	a.key("key 17").fails("link "+ada.code(), 1, "at most 16 keys")
	equal(t, "keys", strings.Count(ada.ok("keys --json"), "SHA256:"), 16)
}

func TestANewLinkCodeReplacesTheOldOne(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, laptop := a.player("ada"), a.key("laptop")
	old := ada.code()
	current := ada.code()
	laptop.fails("link "+old, 1, "wrong, used or expired")
	contains(t, laptop.link(current), "now plays as ada")
}

func TestUnlinkingAKeyEndsItsSessionsAndNoOthers(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, lost := a.player("ada"), a.key("lost")
	lost.link(ada.code())
	own, other := ada.open("").see("Together"), lost.open("").see("Together")
	ada.ok("unlink " + fingerprintOf("lost"))
	other.ends(1, "This key has been unlinked")
	own.press("").quit()
}

func TestALinkKeepsTheEarlierOfTwoRunsThatCanStillRank(t *testing.T) {
	t.Parallel()
	for _, keys := range [][2]string{{"home", "work"}, {"work", "home"}} {
		a := start(t)
		a.player("home").open("play hanoi").press(enter + "13").quit()
		a.clock.advance(time.Second)
		a.player("work").open("play hanoi").press(enter + "1312").quit()
		a.admin("link", keys[0], fingerprintOf(keys[1]))
		contains(t, a.key("work").open("play hanoi").see("/31").screen(), " 1/31")
	}
}

func TestANameStaysLockedWhenTheOperatorChangesItAgain(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	a.admin("rename", "ada", "polite", "--lock")
	a.admin("rename", "polite", "politer")
	ada.fails("name ada", 1, "locked")
}

func TestTheLogKeepsAPlayersLatestHundredChanges(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	ada := a.key("ada")
	a.player("bob")
	for n := 1; n <= 101; n++ {
		ada.ok(fmt.Sprint("name ada", n))
	}
	log := a.admin("log", "--json", "--limit", "200")
	equal(t, "ada's entries", strings.Count(log, `"to ada`), 100)
	contains(t, log, `"to ada2"`, `"to ada101"`, `"to bob"`)
}
