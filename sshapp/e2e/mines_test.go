package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
)

func rightClick(at spot) string { return fmt.Sprintf("\x1b[<2;%d;%dM", at.x+1, at.y+1) }

// marks returns where the given characters stand on the field of a wide screen.
func (term *terminal) marks(of string) (spots []spot) {
	for y, row := range term.field() {
		for x, r := range row {
			if strings.ContainsRune(of, r) {
				spots = append(spots, spot{x, y + 2})
			}
		}
	}
	return spots
}

// easyCells are the middles of a 9×9 field's cells.
func easyCells() (cells []spot) {
	for i := range 81 {
		cells = append(cells, spot{8 + 4*(i%9), 4 + 2*(i/9)})
	}
	return cells
}

// clickUntil clicks every cell except those in spare, until the screen shows a text.
func (term *terminal) clickUntil(text string, spare []spot) *terminal {
	term.t.Helper()
	for _, at := range easyCells() {
		if !term.matches(text)() && !slices.Contains(spare, at) {
			term.clock.advance(100 * time.Millisecond)
			term.press(click(at.x, at.y))
		}
	}
	term.until(text, term.matches(text))
	return term
}

// firstMines returns where the mines are in an arcade's first deal. It finds them by losing that deal on another arcade, since every arcade
// under test deals alike.
func firstMines(t *testing.T) []spot {
	mines := start(t).player("ada").open("play mines").press(enter).clickUntil("Hit a mine", nil).marks("●@")
	equal(t, "mines on a lost field", len(mines), 10)
	return mines
}

func TestMinesFromTheStartCellToTheTable(t *testing.T) {
	t.Parallel()
	mines, a := firstMines(t), start(t)
	ada := a.player("ada")
	term := ada.open("play mines").press(enter)
	equal(t, "the deal has opened the field", len(term.marks("+")) == 0 && len(term.marks("1")) > 0, true)
	term.press(rightClick(mines[0])).send(click(mines[0].x, mines[0].y)).see("flagged cell does not open")
	equal(t, "mines left", term.figure("Mines"), 9)
	equal(t, "mines left after f", term.press("f").figure("Mines"), 10)
	lacks(t, ada.ok("export"), "position", "seed")
	before := term.marks("12345678")
	term.quit()
	a.stop()
	a.open()

	term = ada.open("play mines")
	equal(t, "the resumed field", fmt.Sprint(term.marks("12345678")), fmt.Sprint(before))
	run := term.clickUntil("Solved", mines).see("3BV/s", "efficiency", "75-100% open").saved()
	equal(t, "table", ada.top("mines")[0].Run, run)
	contains(t, ada.ok("top mines"), "3BV/s", "clicks")
	contains(t, ada.ok("top mines --json"), `"figures":{"3BV":"`)
	contains(t, ada.ok("export"), `"targets":[`)
	a.guest().open("replay "+run).press("\x1b[F").see("The end", "⚑")

	ghost := a.player("bob").open("play mines").press("bg" + enter).see("ada")
	a.clock.advance(time.Minute)
	lacks(t, ghost.press("").screen(), "⚑")
}

func TestALossAndATipShowASafeCellWithWhy(t *testing.T) {
	t.Parallel()
	mines, a := firstMines(t), start(t)
	ada := a.player("ada")
	term := ada.open("play mines").press(enter + enter)
	wrong := term.press("n").marks("[")[0]
	for slices.Contains(mines, spot{wrong.x + 1, wrong.y}) {
		wrong = term.press("n").marks("[")[0]
	}
	term.press("f"+click(mines[0].x, mines[0].y)).see("Hit a mine", " is safe").saved()
	equal(t, "the wrong flag or the safe cell there", slices.Contains(term.marks("×+"), spot{wrong.x + 1, wrong.y}), true)
	equal(t, "the safe cell has a mine", slices.ContainsFunc(term.marks("+×"), func(at spot) bool {
		return slices.Contains(mines, at)
	}), false)
	equal(t, "the stored run", ada.runs()[0].Reason, "lost")

	a.clock.advance(guardTime)
	term.press(enter + "t" + enter)
	term.repeat(func() {
		safe := term.press("t").see("+ is safe").marks("+")[0]
		a.clock.advance(time.Second)
		term.press(click(safe.x, safe.y))
	}, term.matches("Solved"))
	term.see("coach helped").saved()
	equal(t, "table", ada.ranking("mines"), "")
}

func TestTheHardFieldFitsOrScrolls(t *testing.T) {
	t.Parallel()
	ada := start(t).key("ada")
	lacks(t, ada.open("play mines-hard").press(enter).see("Mines", "99").screen(), "◂", "▸", "…", "–")
	term := ada.openIn(narrow, "play mines-hard").press(strings.Repeat(left, 30)).see("10 ▸")
	equal(t, "a flag set and cleared at the edge", term.press(strings.Repeat(rightClick(spot{38, 3}), 2)).figure("Mines"), 99)
	lacks(t, term.press(strings.Repeat(right, 30)).see("◂ 10", "]").screen(), "▸")
}

func TestARaceKeepsItsSecretsUntilAllAreDone(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	host := ada.open("race mines")
	bob := a.player("bob").open("join " + host.raceCode())
	host.see("bob").send(enter).see("Starting")
	a.clock.advance(3 * time.Second)
	watcher := a.guest().open("watch ada").see("would give the deal away")
	host.see("Clicks").clickUntil("lost", nil)
	run := ada.runs()[0].Run
	lacks(t, host.screen()+watcher.screen()+bob.see("lost").screen()+ada.ok("export"), "@", "position")
	ada.fails("replay --cast "+run, 1, "still playing")

	bob.clickUntil("Nobody wins round 1", nil)
	contains(t, ada.ok("export"), "position")
	ada.ok("replay --cast " + run)
}

func TestADoubleClickOnTheStartScreenHitsNoMine(t *testing.T) {
	t.Parallel()
	mine, a := firstMines(t)[0], start(t)
	term := a.player("ada").open("play mines").press(strings.Repeat(click(mine.x, mine.y), 3))
	equal(t, "clicks", term.figure("Clicks"), 1)
	a.clock.advance(2 * time.Second)
	term.press(fmt.Sprintf("\x1b[<1;%d;%dM", mine.x+1, mine.y+1))
	equal(t, "clicks after the middle button on a closed cell", term.figure("Clicks"), 1)
	term.send(click(mine.x, mine.y)).see("Hit a mine", "After 2.000s", "3BV 1 of", "[@]")
}

func TestMinesCountsWinsAndStreaks(t *testing.T) {
	t.Parallel()
	mines, a := firstMines(t), start(t)
	ada := a.player("ada")
	term := ada.open("play mines").press(enter).clickUntil("Solved", mines)
	term.see("100% of 1", "1, best 1", "1st of 1")
	a.clock.advance(guardTime)
	term.press(enter).clickUntil("Hit a mine", nil).saved()
	lacks(t, term.see("50% of 2", "0, best 1").screen(), "1st of 1")
	contains(t, ada.ok("stats --json"), `"wins":{"played":2,"won":1,"streak":0,"best_streak":1}`)
	term.press("q").visit("Profile").see("Mines", "50% of 2")
}

func TestRestartAsksOnceAThirdIsDone(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("play hanoi-3").press(enter + "13" + "r").see("0/7")
	term.press("131232" + "r").see("Give up this run?")
}

func TestAMinefieldHasAFrameAndBoldNumbers(t *testing.T) {
	t.Parallel()
	a := start(t)
	equal(t, "corners in a narrow window", a.guest().openIn(narrow, "play mines-medium").press(enter).matches("(?s)╭─{32}╮.*╰─{32}╯")(), true)
	term := a.guest().open("play mines").press(enter)
	equal(t, "corners", len(term.marks("╭╮╰╯")), 4)
	for _, at := range term.marks("12345678") {
		equal(t, "a bold number", term.styleAt(at).Attrs&uv.AttrBold != 0, true)
	}
}

func (term *terminal) styleAt(at spot) uv.Style {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.emulator.CellAt(at.x, at.y).Style
}
