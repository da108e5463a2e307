package e2e

import (
	"testing"
	"time"
)

func TestAClosedDaysDealIsPracticeAgainstItsBestGhost(t *testing.T) {
	t.Parallel()
	a := start(t, neverIdle)
	ada, bob := a.player("ada"), a.player("bob")
	term, deal := ada.daily(time.Minute)
	term.saved()
	bob.dailyRun(2 * time.Minute)
	const past = "play daily-hanoi --day 2026-12-25"
	a.player("cyd").open(past).ends(1, "no spoilers", "01:00 UTC")
	a.toTime(0, 30)
	a.guest().open(past).ends(1, "no spoilers")
	ada.open("play hanoi-3 --day 2026-12-01").ends(1, "no daily")
	ada.open("play daily-hanoi --day friday").ends(2, "2026-12-24")

	a.toTime(9, 0)
	ada.open(past).see("Ghost: bob").quit()
	term = bob.open("play hanoi --day 2026-12-25").see("Daily Hanoi Dec 25", "Ghost: ada").send(enter).see("Moves")
	equal(t, "the deal", term.fieldText(), deal)
	a.clock.advance(30 * time.Second)
	term.send(term.scatteredKeys()).see("You beat the ghost", "Not ranked").saved()
	equal(t, "that day's table", bob.ranking("daily-hanoi --day 2026-12-25"), "ada:60000 bob:120000")
	lacks(t, bob.ok("today --json"), `"status":"un`, `"status":"ranked"`)
}

func TestPracticeOfAnEarlierDayNeverSpendsTodaysTry(t *testing.T) {
	t.Parallel()
	a := start(t, neverIdle)
	ada := a.player("ada")
	own := ada.dailyRun(time.Minute)
	a.clock.jump(day)
	for _, command := range []string{"play daily-hanoi --day 2026-12-20", "challenge " + own} {
		term := ada.open(command).see("Press Enter").send(enter).see("Moves")
		a.clock.advance(time.Minute)
		term.send(term.scatteredKeys()).see("Not ranked").saved()
		a.clock.advance(guardTime)
		term.send(enter).see("an earlier", "Moves").press("r").quit()
	}
	a.stop()
	a.open()
	ada.open("").see("▸ Resume", "Hanoi Dec 25").press(enter).see("Daily Hanoi Dec 25", "Not ranked").quit()
	contains(t, ada.ok("today --json"), `{"mode":"daily-hanoi","status":"open"}`, `"streak":1`)
}

func TestPracticeOfADealFromYearsAgoKeepsItsDay(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	ada.open("play hanoi --day 0001-01-02").ends(1, "more than ten years ago")
	ada.open("play hanoi --day 2023-12-25").see("Press Enter").send(enter).see("Moves").press("122331").quit()
	a.stop()
	a.open()
	ada.open("").choose("Resume").see("Daily Hanoi Dec 25, 2023", "Not ranked")
}
