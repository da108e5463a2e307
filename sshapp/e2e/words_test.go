package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestAHintCanBeTypedWhereItIsGiven(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	ada.fails("race hanoi-3 --rounds 2", 2, "ssh -t", "localhost race hanoi-3 --rounds 2\n")
	contains(t, ada.talk("text").say("club"), "To make one: club create CLUB")
	code := decode[struct{ Code string }](ada, "club create office --json").Code
	a.player("bob").open("join "+strings.ToLower(code)).ends(1, "if it is a club's", code)
	contains(t, ada.ok("club page office"), "/club/", "The operator has named none")
	ada.fails("profile", 2, `mean "me"`)
}

func TestHelpNamesNoGoType(t *testing.T) {
	t.Parallel()
	a := start(t)
	helps := []string{a.admin("log", "--help"), a.admin("ban", "--help"), a.guest().ok("top --help"), a.guest().ok("season --help")}
	for _, help := range helps {
		equal(t, help, regexp.MustCompile(`--\w+ (string|int|duration)|0s`).FindString(help), "")
	}
}

func TestTheCoachSaysThatItSpendsTheDaily(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.player("ada").open("play daily-hanoi").send(enter).see("Moves").press("t").see("Ask the coach?", "ranked try")
	term.quit()
	lacks(t, a.admin("runs", "ada"), "0 moves") // it has no result yet
}

func TestAStandingLooksTheSameEverywhere(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	ada.dailyRun(80 * time.Second)
	term := ada.open("").choose("Rankings").see("─ December ─", "1 ada", "Enter choose")
	lacks(t, term.press(enter).see("1 day").clickOn("day  week").see("[day]").screen(), "1 day")
	lacks(t, ada.ok("season 2026-12-25"), "days")
	lacks(t, a.site().page("/season/2026-12-25", 200, "ada"), ">days<")
	l := ada.talk("text")
	contains(t, l.say("season"), "December 2026, provisional")
	contains(t, l.say("today"), "1 minute 20.000 seconds", "1st of 1", "time left, 13 hours")
	ada.openIn(narrow, "").send("c").see("Copied", "q back")
}

func TestTheNewsIsShortByEar(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	ada := a.player("ada")
	for range 12 {
		ada.dailyRun(time.Minute)
		a.key("runner-up").dailyRun(2 * time.Minute)
		a.clock.jump(24 * time.Hour)
	}
	eventually(t, "twelve winners", func() bool { return strings.Count(ada.ok("news"), "ada won Daily") == 12 })
	heard := ada.talk("text").say("news")
	equal(t, "items", strings.Count(heard, " won "), 10)
}
