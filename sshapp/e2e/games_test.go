package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/arcade/arcade/sshapp"
)

func TestTwoKeysAndAGuestCompeteAndTheTableOutlivesTheServer(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada").open("").press(down+left+enter).see("Fifteen 3×3", "Press Enter")
	equal(t, "tiles on the start screen", len(ada.tiles()), 0)
	ada.eight(9120 * time.Millisecond)
	ada.see("9.120s", "perfect!", "Personal best!", "1st of 1", "moves a second")

	bob := a.player("bob").openIn(narrow, "play FIFTEEN-3x3")
	bob.eight(12 * time.Second)
	bob.see("2nd of 2", "Beat 9.120s to pass", "ada")
	bob.eight(8 * time.Second)
	bob.see("New record!", "by 4.000s", "1st of 2")
	bob.eight(30 * time.Second)
	lacks(t, bob.see("Your best: 8.000s").screen(), "Personal best")

	guest := a.guest().open("play fifteen-3x3").see("To keep your results", "ssh-keygen")
	keys := solution(guest.press(enter).board())
	a.clock.advance(2 * time.Second)
	guest.send(strings.Join(keys, "")).see("Solved!", "are not")

	a.stop()
	ada.ends(0, "The arcade is closing")
	a.open()
	for _, period := range []string{"all", "week", "day"} {
		equal(t, period, a.guest().ranking("fifteen-3x3 --period "+period), "bob:8000 ada:9120")
	}
	a.key("ada").open("").press(down).see("bob", "8.000s", "Your best", "2 of 2")
	a.clock.jump(24 * time.Hour)
	equal(t, "the next day", a.guest().ranking("fifteen-3x3 --period day"), "")
	equal(t, "that day", a.guest().ranking("fifteen-3x3 --day 2026-12-25"), "bob:8000 ada:9120")
	equal(t, "the same week", a.guest().ranking("fifteen-3x3 --period week"), "bob:8000 ada:9120")
}

func click(x, y int) string { return fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%d;%dm", x+1, y+1, x+1, y+1) }

func TestAClickSlidesEveryTileUpToTheGap(t *testing.T) {
	t.Parallel()
	term := start(t).key("ada").open("play fifteen").press(enter + up + up + up + left + left + left)
	equal(t, "mouse", term.mode(ansi.ModeMouseNormal), true)
	before, moves := term.board(), term.figure("Moves")
	at := term.tiles()[int(before[5])]
	term.send(click(at.x, at.y)).see("not in line with the gap")
	at = term.tiles()[int(before[12])]
	term.press(click(at.x, at.y))
	equal(t, "the last row", [4]byte(term.board()[12:]), [4]byte{0, before[12], before[13], before[14]})
	equal(t, "moves", term.figure("Moves"), moves+3)
}

func TestEveryWayToTypeADirection(t *testing.T) {
	t.Parallel()
	term := start(t).key("ada").open("play fifteen").press(enter + up + up + up + left + left + left)
	// Each set of keys goes once round the corner, so the gap ends where it began.
	for _, keys := range []string{"dsaw", "DSAW", "ljhk", "выфц", "ДОРЛ", "ｄｓａｗ", "\x1bOC\x1bOB\x1bOD\x1bOA"} {
		moves := term.figure("Moves")
		equal(t, keys, term.press(keys).figure("Moves"), moves+4)
		equal(t, "gap after "+keys, slices.Index(term.board(), 0), 15)
	}
	before := term.fieldText()
	equal(t, "after a paste and Ctrl+Z", term.press("\x1b[200~dsaw\rq\x1b[201~\x1a").fieldText(), before)

	term.press("q").visit("Settings").choose("Arrows move").press("q").choose("Resume")
	equal(t, "gap with inverted arrows", slices.Index(term.press(left).board(), 0), 14)
}

func TestHanoiRefusesAndSaysWhy(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.key("ada").open("play hanoi-3").press(enter)
	term.send("2").see("Peg 2 is empty")
	term.press("11").see("0/7")
	before := term.press("13").see("1/7").tiles()
	term.send("13").see("Ring 2 cannot lie on the smaller 1", "1/7")
	equal(t, "the refused ring", term.tiles()[2], before[2])
	a.clock.advance(time.Second)
	term.see("0:01").press(`&é` + right + enter + left + enter).see("3/7")
	term.press(click(9, 12)+click(40, 12)).see("4/7").send("212313").see("Solved!", "7 moves: perfect!")
}

func TestTenRingsDifferAtFortyColumns(t *testing.T) {
	t.Parallel()
	term := start(t).key("ada").openIn(narrow, "play hanoi-10").press(enter).see("0/1023")
	equal(t, "numbered rings", len(term.tiles()), 10)
}

func TestARunThatIsTooQuickOrTooLongIsNotRanked(t *testing.T) {
	t.Parallel()
	ada := start(t, func(c *sshapp.Config) { c.Limits.Moves = 10 }).player("ada")
	term := ada.open("play hanoi-3")
	term.tower(233 * time.Millisecond)
	term.see("Not ranked", "faster than 30 strokes")
	ada.clock.advance(guardTime)
	term.send(enter+strings.Repeat("1221", 5)).see("Not ranked", "the limit of", "Saved")
	equal(t, "table", ada.ranking("hanoi-3"), "")
	term.tower(234 * time.Millisecond)
	equal(t, "table", ada.ranking("hanoi-3"), "ada:234")
}

func TestSnakeFromFirstKeyToTable(t *testing.T) {
	t.Parallel()
	for _, w := range []window{wide, narrow} {
		ada := start(t).player("ada")
		term := ada.openIn(w, "play snake").see("Press an arrow")
		first := term.head()
		equal(t, "head before the first turn", term.step(enter+" "+left).head(), first)
		term.hunt(2)
		term.crash().clock.advance(guardTime)
		term.see("2 rabbits", "Personal best!").saved()
		equal(t, "score", ada.top("snake")[0].Score, 2)
	}
}

func TestQuickTurnsAllHappenInOrder(t *testing.T) {
	t.Parallel()
	term := start(t).key("ada").open("play snake")
	equal(t, "first", term.step(up+up+up+down+left+up).head(), spot{4, 7})
	equal(t, "second", term.step("").head(), spot{3, 7})
	equal(t, "third", term.step("").head(), spot{3, 6})
	equal(t, "straight on", term.step(down).head(), spot{3, 5})
}

func TestStepsAloneGiveTheSameScreenAsARedraw(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.player("ada").open("play snake").press(right)
	for _, viewer := range []*terminal{term, a.guest().openIn(narrow, "watch ada")} {
		for range 6 {
			next := spot{viewer.press("").head().x + 1, 8}
			a.clock.advance(snakeStep)
			viewer.until("the step", func() bool { return viewer.head() == next })
			equal(t, "screen", viewer.screen(), viewer.press("").screen())
		}
	}
}

func TestPauseHidesTheFieldAndKeepsTheSpeed(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	term := ada.open("play snake").step(right)
	for pause := 1; pause <= 6; pause++ {
		at := term.head()
		lacks(t, term.press("p").see("Paused").screen(), "██", "🐰")
		if pause == 5 {
			term.see("One more pause")
		}
		ada.clock.advance(3 * time.Second)
		term.send("p").see("Ready… 3")
		ada.clock.advance(1500*time.Millisecond + snakeStep - time.Millisecond)
		equal(t, "head just before the step", term.press("").head(), at)
		ada.clock.advance(time.Millisecond)
		equal(t, "head after it", term.press("").head(), spot{at.x + 1, at.y})
	}
	term.crash().see("Not ranked", "more than 5 pauses").saved()
	equal(t, "table", ada.ranking("snake"), "")
}

func TestHeldKeysDoNotDismissAResult(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.key("ada").open("play hanoi-3")
	term.tower(time.Second)
	for range 30 {
		contains(t, term.press(enter+"r1"+up).screen(), "Solved!")
		a.clock.advance(400 * time.Millisecond)
	}
	a.clock.advance(100 * time.Millisecond)
	term.see("Enter again").press(down).see("▸ Again", "Solved!", "1st of 1").press(enter).see("0/7")
}

func TestRestartAsksAfterAMinuteAndKeepsSnakesScore(t *testing.T) {
	t.Parallel()
	ada := start(t).player("ada")
	term := ada.open("play hanoi-3").press(enter + "13r").see("0/7")
	term.press("13")
	ada.clock.advance(time.Minute)
	term.press("r").see("Give up this run?").press("n").see("1/7").press("r" + enter).see("0/7").quit()
	snake := ada.open("play snake")
	snake.hunt(1)
	snake.press("r").see("Press an arrow")
	var statuses []string
	for _, run := range ada.runs() {
		statuses = append(statuses, run.Status)
	}
	equal(t, "statuses", fmt.Sprint(statuses), "[abandoned abandoned unfinished ranked]")
	equal(t, "score", ada.top("snake")[0].Score, 1)
}

func TestMyRowStaysInViewOfALongTable(t *testing.T) {
	t.Parallel()
	a := start(t)
	for i := range 20 {
		a.player(fmt.Sprint("p", 10+i)).tower(time.Duration(i+1) * time.Second)
	}
	term := a.key("p28").openIn(narrow, "play hanoi-3").press("b").see("20 players", "p10", "19 p28")
	lacks(t, term.see("18 p27", "20 p29").screen(), "p15")
	lacks(t, term.pressUntil(up, "▸  ?1 p10").screen(), "p28")
	term.press("\t").see("moves").press("p").see("this week", "p10").press("m"+enter).see("p28", "Moves 0/7")
}

func TestSnakesClockKeepsUpBetweenWholeFramesAndNewsDoesNotWait(t *testing.T) {
	t.Parallel()
	for _, w := range []window{wide, narrow, {width: 160, height: 50}} {
		a := start(t)
		term := a.key("ada").openIn(w, "play snake").see("Press an arrow").press(right)
		for range 8 {
			a.clock.advance(snakeStep)
		}
		patched := term.see("0:01").screen()
		equal(t, "the screen when drawn whole", term.press("").see("0:01").screen(), patched)
		a.admin("announce", "Back at five")
		term.see("Back at five")
	}
}
