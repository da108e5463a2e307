package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

func watchesTiming(c *sshapp.Config) { c.Limits.Together = sshapp.DefaultConfig().Limits.Together }

func TestASolutionSentAtOnceIsShownAndNotRanked(t *testing.T) {
	t.Parallel()
	ada := start(t, watchesTiming).player("ada")
	term := ada.open("play hanoi-10").press(enter)
	ada.clock.advance(time.Minute)
	term.send(towerKeys(10, "1", "3", "2")).see("Solved!", "Not ranked", "arrived all at").saved()
	equal(t, "table", ada.ranking("hanoi-10"), "")
}

func TestAPauseCountsOnlyIfThePlayerGoesOn(t *testing.T) {
	t.Parallel()
	for _, leave := range []bool{false, true} {
		ada := start(t).player("ada")
		term := ada.open("play daily-snake").send(enter).see("Press an arrow")
		term.step(right).press(strings.Repeat("pp", 5))
		if leave {
			term.quit()
			ada.clock.jump(24 * time.Hour)
		} else {
			term.press("r").see("It will keep its score", "if you go on").press(enter)
		}
		equal(t, "status", ada.runs()[0].Status, "ranked")
	}
}

func TestAnAverageFollowsAVoidAndPointsAtARankedRun(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.player("ada").open("play fifteen-3x3")
	var runs []string
	for _, seconds := range []time.Duration{10, 11, 12, 13} {
		runs = append(runs, term.eight(seconds*time.Second))
	}
	a.clock.advance(guardTime)
	term.press(enter + "r")
	abandoned := a.key("ada").runs()[4].Run
	equal(t, "the row's run", a.guest().top("fifteen-3x3 --by ao5")[0].Run, runs[3])
	a.admin("void", abandoned)
	equal(t, "after the void", a.guest().ranking("fifteen-3x3 --by ao5"), "")
}

func TestIHearWhoPassedMeHoweverItHappened(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	ada.tower(9 * time.Second)
	bob := a.player("bob").open("play hanoi-3").press(enter)
	ada.open("").quit() // after bob's run began
	a.clock.advance(8 * time.Second)
	bob.send(threeRings).saved()
	ada.open("play snake").quit() // this session shows no lobby
	term := ada.open("").see("bob passed you")

	a.player("cyd").tower(7 * time.Second)
	a.clock.advance(5 * time.Second)
	term.see("cyd passed you")
	a.admin("delete", "cyd")
	a.clock.advance(5 * time.Second)
	term.until("the notice gone", func() bool { return !strings.Contains(term.screen(), "cyd") })
	term.quit()

	a.player("dan").tower(2 * time.Second)
	ada.tower(5 * time.Second) // too slow to win her place back
	ada.open("").see("dan passed you").quit()

	quick, _ := a.key("bob").daily(10 * time.Second)
	quick.saved()
	a.toTime(9, 0)
	mine, _ := ada.daily(time.Minute)
	mine.saved()
	theirs, _ := a.key("bob").daily(30 * time.Second)
	theirs.saved()
	a.toTime(8, 0)
	ada.open("").see("bob passed you in Daily Hanoi of Dec")
}

func TestTheNewsOfARecordFollowsTheTable(t *testing.T) {
	t.Parallel()
	a := start(t)
	lobby := a.guest().open("")
	run := a.player("work").tower(time.Second)
	a.key("work").link(a.player("home").code())
	a.clock.advance(5 * time.Second)
	lobby.see("record in Hanoi 3 rings: home")
	a.admin("void", run)
	a.clock.advance(5 * time.Second)
	lobby.until("the news gone", func() bool { return !strings.Contains(lobby.screen(), "record in") })
}

func TestAGhostRunOutlivesARestart(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada").tower(5 * time.Second)
	a.player("bob").open("play hanoi-3").press("bg" + enter + threeRings[:2])
	a.stop()
	a.open()
	term := a.key("bob").open("").choose("Resume").see("1/7", "ada")
	a.clock.advance(time.Second)
	term.send(threeRings[2:]).see("You beat the ghost")
}

func TestAPausedSnakesScoreIsStoredInCaseOfACrash(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	term := ada.open("play snake")
	term.hunt(1)
	term.press("p").see("Paused")
	ada.clock.advance(time.Minute)
	eventually(t, "the stored score", func() bool { return ada.runs()[0].Score == 1 })
}
