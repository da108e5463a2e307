package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

func TestMovesShareALineUpToTheFirstThatIsRefused(t *testing.T) {
	t.Parallel()
	l := start(t).player("ada").talk("text hanoi-3")
	l.say("start")
	contains(t, l.say("13 12 13 32"), "Ring 1 to peg 3.", "Ring 2 to peg 2.", "Stopped at move 3, 13")
	contains(t, l.say("32 23 32 23 32 23 32 23 32"), "up to 8 moves")
	contains(t, l.say("status"), "2 moves")
	l.clock.advance(time.Second)
	l.won(l.say("3 to 2, 1 3 21 23 13 12"), "hanoi-3")

	l.say("play mines-hard")
	contains(t, l.say("start"), "Rows ", ": all closed.")
	closed := regexp.MustCompile(`[a-z]+\d+`).FindAllString(strings.Split(l.say("next"), "Closed: ")[1], 1)[0]
	contains(t, l.say("Flag "+strings.ToUpper(closed)+" "+closed+"."), "Flag on "+closed, "Flag off "+closed)
	l.say("play 2048")
	l.say("start")
	equal(t, "new tiles", strings.Count(l.say("Left, down, right."), "New "), 3)
	l.say("play fifteen")
	l.say("start")
	equal(t, "a dictated question", l.say("Where seven."), l.say("where 7"))
	contains(t, l.say("99 7"), "Stopped at move 1")
}

func TestAWholeTowerInOneLineRanksIfItCouldHaveBeenTyped(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) { c.Limits.Together = sshapp.DefaultConfig().Limits.Together })
	l := a.player("ada").talk("text hanoi-3")
	l.say("start")
	contains(t, l.say("13 12 32 13 21 23 13"), "all at once")
	l.say("start")
	a.clock.advance(3 * time.Second)
	l.won(l.say("13 12 32 13 21 23 13"), "hanoi-3")
	lacks(t, a.admin("suspects"), "ada")
}

func TestBriefIsRemembered(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	ada.talk("text").say("brief")
	l := ada.talk("text hanoi-3")
	l.say("start")
	equal(t, "a brief answer", l.say("13 12"), "OK.\n")
	contains(t, l.say("peg 2"), "Peg 2: 2.")
	l.say("full")
	contains(t, l.say("32"), "Ring 1 to peg 2")
}

func TestALineIsCorrectedWhereTheCursorIs(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("text").see("Main menu")
	for i, typed := range []string{
		"name bb" + left + "o", "ame bob\x01n", "ame bob\x1b[Hn", "ame bo\x1bOHn\x1b[4~b", "xname bob\x1b[1~\x1b[3~", "name eve\x17box\x7fb",
	} {
		term.send(typed + "\x05" + fmt.Sprint(i) + enter).see(fmt.Sprint("name bob", i))
		term.clock.advance(time.Minute)
		term.send("me" + enter).see(fmt.Sprint("bob", i))
	}
}

func TestChallengesAndPastDailiesArePlayedByEar(t *testing.T) {
	t.Parallel()
	a := start(t, neverIdle)
	ada, bob := a.player("ada"), a.player("bob")
	ada.dailyRun(time.Minute)
	run := ada.tower(10 * time.Second)
	a.clock.jump(2 * day)
	l := bob.talk("text")
	contains(t, l.say("challenge "+run), "same deal as ada", "10.000")
	l.say("start")
	a.clock.advance(3 * time.Second)
	contains(t, l.say("13 12 32 13 21 23 13"), "You beat the ghost", "Not ranked")
	contains(t, l.say("challenge"), "A friend can play", " challenge ")
	contains(t, l.say("play hanoi --day 2026-12-25"), "December 25, 2026, as practice", "same deal as ada")
	contains(t, l.say("start"), "Peg 1:", "Not ranked")
	l.say("back")
	l.say("1")
	contains(t, l.say("An earlier day's deal"), "for Sudoku")
	contains(t, l.say("5\nthree"), "Daily Sudoku", "December 24")
	contains(t, l.say("start"), "Row 9:", "earlier day")
}

func TestSnakeIsNotHeldAgainstAPlayerOfText(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	ada.dailyRun(time.Minute)
	contains(t, ada.ok("share"), "Snake not played")
	l := ada.talk("text")
	for _, answer := range []string{l.say("today"), l.say("share")} {
		contains(t, answer, "udoku")
		lacks(t, answer, "nake")
	}
	ada.open("text").see("Main menu").send("quit"+enter).ends(0, "Still to play today: Fifteen, Mines, 2048, Sudoku.")
}

func TestALineThatIsTooLongIsNotRecalled(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("text").see("Main menu")
	term.send("zzz" + enter + strings.Repeat("x", 201) + enter).see("longer than")
	term.send(up + "q" + enter).see("zzzq")
}

func TestNoOtherSpellingOfTipHelpsARankedRun(t *testing.T) {
	t.Parallel()
	l := start(t).player("ada").talk("text daily-sudoku")
	l.say("start")
	contains(t, l.say("t ip"), "That is no move")
	l.say("play mines")
	l.say("start")
	contains(t, l.say("tip please"), "means nothing here")
}

func TestAnOldDailyWhoseRivalIsGoneSpendsNoTryOfToday(t *testing.T) {
	t.Parallel()
	a := start(t, neverIdle)
	a.player("ada").dailyRun(time.Minute)
	bob := a.player("bob")
	a.clock.jump(2 * day)
	l := bob.talk("text")
	contains(t, l.say("play hanoi --day 2026-12-25"), "same deal as ada")
	l.say("start")
	l.say("back")
	a.admin("ban", "ada")
	contains(t, l.say("resume"), "Peg 1:")
	contains(t, l.say("restart"), "earlier day")
	lacks(t, bob.ok("today --json"), "unfinished")
}

func TestATileIsNotSlidTheOtherWay(t *testing.T) {
	t.Parallel()
	l := start(t).player("ada").talk("text fifteen")
	l.say("start")
	l.say("up up up up")
	tile, _, _ := strings.Cut(l.say("down"), " ")
	contains(t, l.say(tile+" down"), "can only slide up")
	contains(t, l.say(tile+" up"), tile+" up. Gap at row 4")
}
