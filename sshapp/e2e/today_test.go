package e2e

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp"
)

const quietTime = 500 * time.Millisecond

func onlyGames(ids ...string) option {
	return func(c *sshapp.Config) {
		c.Games = slices.DeleteFunc(c.Games, func(g *games.Game) bool { return !slices.Contains(ids, g.ID) })
	}
}

func TestOnePathThroughTheDay(t *testing.T) {
	t.Parallel()
	a := start(t, onlyGames("hanoi", "snake"), func(c *sshapp.Config) { c.PublicURL = "https://arcade.example.com" })
	ada := a.player("ada")
	term := ada.open("").choose("Today").see("▸Hanoi", "play", "14h 00m left").press(enter)
	for range 5 { // someone who keeps tapping
		a.clock.advance(quietTime - time.Millisecond)
		term.press(enter)
	}
	contains(t, ada.ok("today --json"), `"dailies":[{"mode":"daily-hanoi","status":"open"},{"mode":"daily-snake","status":"open"}]`)
	a.clock.advance(quietTime)
	term.see("Press Enter").send(enter).see("Moves")
	a.clock.advance(time.Minute)
	run := term.send(term.scatteredKeys()).see("Earns 67 season").saved()
	a.clock.advance(guardTime)
	term.see("next: Snake").press(enter+enter).see("Daily Snake", "Hands off")
	a.clock.advance(quietTime)
	term.send(enter).see("Press an arrow").press(up).crash().see("Earns 0 season")
	a.clock.advance(guardTime)
	term.press(enter).see("Hanoi 1:00.000, 1st of 1", "67 points, streak 1", "/season/2026-12-25")
	term.press("q").see("▸ Share", "1st, with 67", "1 day")
	term.button("My month").see("Today counts.", "25.").quit()
	contains(t, ada.ok("today --json"), `{"day":"2026-12-25","timezone":"UTC","ends":"2026-12-26T00:00:00Z","points":67,"streak":1,`,
		`"status":"ranked","time_ms":60000`, run, `"points":67,"rank":1}`, `"points":0,`)
	contains(t, ada.ok("today"), "daily-hanoi  1:00.000  67", "December")
	a.guest().openIn(narrow, "").choose("Today").see("earlier deal", "ssh-keygen -t ed25519")
}

func TestTheSharedSquaresTellLostFromNotPlayed(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	ada.dailyRun(20 * time.Second)
	ada.open("play daily-mines").send(enter).see("Mines", "Time").press("r").send(enter).see("Earns 0 season").quit()
	contains(t, ada.ok("share"), "⬜⬜⬜⬜⬜ Fifteen not played", "🟩🟩🟩🟩🟩 Hanoi", "⬛⬛⬛⬛⬛ Mines abandoned")
}

func TestMyMonthSaysWhatTodayMustReach(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	ada := a.player("ada")
	a.clock.jump(7 * day)
	for n := range 21 {
		ada.dailyRun(time.Duration(60+10*n) * time.Second)
		a.clock.jump(day)
	}
	const outlook = "Today counts from 33 points."
	contains(t, ada.ok("me"), outlook, "2027-01-20  32      yes", "2027-01-21  32      no")
	contains(t, ada.ok("me --json"), `"today_needs":33`)
	ada.openIn(narrow, "").visit("Profile").choose("My month").see(outlook, "(32)")
	a.site().page("/player/ada", 200, outlook, "(32)")
	a.clock.jump(10 * day)
	contains(t, ada.ok("me"), "1st of 1")
	for _, text := range []string{ada.ok("me"), a.site().page("/player/ada", 200, "Earlier months")} {
		contains(t, text, "gold", "January")
		lacks(t, text, "No results yet")
	}
}

func TestALinkChangesNothingInAMonthThatIsOver(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob, cyd := a.player("ada"), a.player("bob"), a.player("cyd")
	ada.dailyRun(3 * time.Minute)
	cyd.dailyRun(2 * time.Minute)
	bob.dailyRun(time.Minute)
	a.clock.jump(day)
	ada.dailyRun(10 * time.Minute)
	a.clock.jump(6 * day)
	before := cyd.news()
	equal(t, "before", cyd.season("2026-12"), "[{bob 67} {ada 57} {cyd 50}]")
	bob.link(ada.code())
	a.stop()
	contains(t, a.admin("repair"), "no changes")
	a.open()
	equal(t, "the month", cyd.season("2026-12"), "[{ada 67} { 57} {cyd 50}]")
	equal(t, "the day's table", cyd.ranking("daily-hanoi --day 2026-12-25"), "ada:60000 cyd:120000 :180000")
	contains(t, cyd.ok("season 2026-12"), "(no name)")
	contains(t, ada.ok("share 2026-12-25"), "1:00.000, 1st of 3", "67 points")
	contains(t, before, "bob won gold for December 2026: 67 points")
	contains(t, cyd.news(), "ada won gold for December 2026: 67 points", "cyd won bronze")
	lacks(t, cyd.news(), "correction", "silver")
	equal(t, "a guest's medals", strings.Contains(a.guest().ok("me --json"), "medals"), false)
}

func TestTheHallOfFameShowsEachMonthsOwnMedal(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob := a.player("ada"), a.player("bob")
	ada.dailyRun(time.Minute)
	a.clock.jump(7 * day)
	ada.dailyRun(2 * time.Minute)
	bob.dailyRun(time.Minute)
	a.clock.jump(31 * day)
	ada.open("").visit("Season").press(right).see("[hall of fame]", "★1 bob", "★2 ada", "★1 ada").
		choose("Dec 2026").see("[month]", "December 2026")
	contains(t, ada.ok("season 2027-01"), "ada (silver)")
	equal(t, "gold stars", strings.Count(a.site().page("/season", 200), "★1"), 2)
	a.site().page("/", 200, `<a href="/season/2027-01">bob won gold`)
}

func TestJustAfterMidnightYesterdayIsStillThere(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.clock.jump(6 * day)
	a.player("ada").dailyRun(time.Minute)
	a.toTime(0, 30)
	contains(t, a.guest().ok("season"), "2027-01, provisional: 0", "yesterday, provisional: 1 player")
	a.site().page("/season", 200, "Yesterday, provisional", ">ada<")
}

func TestAStopOfTheServerIsNoPauseOfThePlayers(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	term := ada.open("play snake").press(up)
	a.stop()
	term.wait()
	a.open()
	ada.open("play snake").see("Paused", "5 more pauses")
}

func TestAnOpenDailyMinesKeepsIts3BV(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) { // so that the test knows where the mines are
		mines := c.Games[slices.IndexFunc(c.Games, func(g *games.Game) bool { return g.ID == "mines" })]
		position := mines.Modes[0].NewRecord(firstSeed()).Position
		mines.Modes[3].Deal = func(*games.Rand) []byte { return position }
	})
	ada := a.player("ada")
	term := ada.open("play daily-mines").send(enter).see("Time")
	run := term.clickUntil("Solved", firstMines(t)).saved()
	shown := func() string {
		return a.guest().ok("top daily-mines --day 2026-12-25") + a.key("bob").ok("top daily-mines --day 2026-12-25 --json") +
			a.site().page("/top/daily-mines?day=2026-12-25", 200) + a.site().page("/run/"+run, 200)
	}
	lacks(t, shown(), "3BV")
	contains(t, ada.ok("top daily-mines"), "3BV")
	a.site().page("/run/"+run, 200, "play daily-mines", "challenge "+run, "/top/daily-mines?day=2026-12-25")
	a.key("bob").openIn(window{width: 160, height: 24}, "challenge "+run).ends(1, "finish your own", "play daily-mines")
	a.toTime(1, 0)
	equal(t, "once the day has closed", strings.Count(shown(), "3BV/s"), 4)
}

func firstSeed() (seed games.Seed) {
	_, _ = rand.NewChaCha8([32]byte{}).Read(seed[:]) // never fails
	return seed
}

func TestADeletionThatMovesAMedalBetweenEqualsIsNews(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob := a.player("ada"), a.player("bob")
	ada.dailyRun(time.Minute)
	bob.dailyRun(time.Minute)
	a.clock.jump(7 * day)
	ada.ok("delete --yes")
	contains(t, bob.news(), "After a correction, bob wins gold")
}
