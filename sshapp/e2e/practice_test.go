package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/arcade/arcade/sshapp"
)

func hover(at spot) string { return fmt.Sprintf("\x1b[<35;%d;%dM", at.x+1, at.y+1) }
func drag(at spot) string  { return fmt.Sprintf("\x1b[<32;%d;%dM", at.x+1, at.y+1) }

// set changes a setting to a value. It starts in the lobby, and returns there.
func (term *terminal) set(label, value string) *terminal {
	term.t.Helper()
	return term.visit("Settings").pressUntil(down, "▸ "+label).pressUntil(right, "‹ "+value+" ›").press("\x1b[F" + enter + left)
}

func TestHoverIsASettingAndDraggingAlwaysSlides(t *testing.T) {
	t.Parallel()
	const toCorner = up + up + up + left + left + left
	term := start(t).key("ada").open("").press("1" + enter + toCorner)
	equal(t, "drags and all motion", [2]bool{term.mode(ansi.ModeMouseButtonEvent), term.mode(ansi.ModeMouseAnyEvent)}, [2]bool{true, false})
	board, tiles, moves := term.board(), term.tiles(), term.figure("Moves")
	at := func(cell int) spot { return tiles[int(board[cell])] }
	equal(t, "moves by hover, while it is off", term.press(hover(at(14))).figure("Moves"), moves)
	equal(t, "moves by a drag", term.press(drag(at(14))).figure("Moves"), moves+1)

	term.press("q").set("Pointer slides", "on hover")
	equal(t, "motion in the lobby", term.mode(ansi.ModeMouseAnyEvent), false)
	equal(t, "motion on the board", term.press("1").mode(ansi.ModeMouseAnyEvent), true)
	lacks(t, term.press(hover(at(5))).screen(), "not in line")
	equal(t, "moves by one report", term.press(hover(at(2))).figure("Moves"), moves+4)
	// Far more bytes than the limit on other input.
	equal(t, "moves by a fast hand", term.press(strings.Repeat(hover(at(3))+hover(at(2)), 500)).figure("Moves"), moves+1004)
	equal(t, "motion under the help", term.press("?").mode(ansi.ModeMouseAnyEvent), false)
}

func TestSteeringKeysNeverCollide(t *testing.T) {
	t.Parallel()
	term := start(t).key("ada").open("").set("Steering keys", "ZQSD").see("a quit")
	term.press("1" + enter + up + up + up + left + left + left + right)
	moves := term.figure("Moves")
	equal(t, "moves after q", term.press("q").figure("Moves"), moves+1)
	term.see("a back").press("a").visit("Settings").choose("Steering keys").send("ww").see("taken").send("1").see("no digit")
	term.press("ars").see("WARS").press("q1").press(enter).see("x   restart")
	equal(t, "moves after r, which now steers down", term.press("r").figure("Moves"), moves+2)
	equal(t, "moves after the restart", term.press("x").figure("Moves"), 0)
}

func TestASittingAndItsAverages(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	term := ada.open("play fifteen-3x3")
	for _, seconds := range []time.Duration{30, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13} {
		term.eight(seconds * time.Second)
	}
	term.see("Best ao12: 8.500s")
	equal(t, "the side panel", term.press(enter).matches(`(?s)12 runs.*ao5 +11.000s.*ao12 +8.500s.*mean +9.750s.*#12 +13.000s`)(), true)
	equal(t, "ao12", ada.ranking("fifteen-3x3 --by ao12"), "ada:8500")
	equal(t, "its runs", len(ada.top("fifteen-3x3 --by ao12")[0].Runs), 12)
	contains(t, ada.ok("stats --json"),
		`{"mode":"fifteen-3x3","runs":12,"best_ms":2000,"mean_ms":9750,"ao5_ms":11000,"ao12_ms":8500,`+
			`"recent":[{"status":"ranked","time_ms":13000`)
	contains(t, ada.ok("stats fifteen-3x3"), "8.500s", "13.000s")
	equal(t, "a mode without runs", ada.ok("stats snake --json"), `{"mode":"snake-normal","runs":0,"recent":[]}`+"\n")
	ada.fails("stats snak", 2, "snake")
	term.press("r").see("13 runs", "abandoned")

	a.admin("void", ada.top("fifteen-3x3")[0].Run)
	equal(t, "ao12 after a void", ada.ranking("fifteen-3x3 --by ao12"), "")
}

func TestWhereTheTimeWent(t *testing.T) {
	t.Parallel()
	a := start(t)
	for _, u := range []user{a.player("ada"), a.guest()} {
		term := u.open("play hanoi-3")
		play := func(wait, pause time.Duration) {
			a.clock.advance(guardTime)
			term.press(enter)
			a.clock.advance(wait)
			term.press(threeRings[:6])
			a.clock.advance(pause)
			term.press(threeRings[6:8])
			a.clock.advance(time.Second)
			term.press(threeRings[8:]).see("Solved")
		}
		play(2*time.Second, 4*time.Second)
		play(time.Second, 2*time.Second)
		want := `(?s)First move +1.00 +2.00.*Ring 3 home +2.00 +4 +2.0 +4.00.*The rest +1.00 +3 +3.0 +1.00.*Longest pause +2.00 +4.00`
		term.until(want, term.matches(want))
		term.see("Personal best!", "by 3.000s")
		a.clock.advance(guardTime)
		term.press("v").see("Ring 3 home", "┃").press("qq").pressUntil(down, "▸ Hanoi").see("Your best", "4.000s")
	}
}

func TestTheSameDealAgainIsPracticeAndEnterDealsAtOnce(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	term := ada.open("play fifteen-3x3").press(enter)
	board := term.board()
	solve := func(took time.Duration) {
		keys := solution(term.board())
		a.clock.advance(took)
		term.send(strings.Join(keys, "")).saved()
	}
	solve(9 * time.Second)
	for range 2 {
		a.clock.advance(guardTime)
		equal(t, "the deal", string(term.press("p").see("your ghost").board()), string(board))
		solve(2 * time.Second)
		term.see("Not ranked", "same deal")
	}
	a.clock.advance(guardTime)
	term.press("pq").choose("Resume")
	solve(2 * time.Second)
	equal(t, "a new deal, with no wait", string(term.press(" ").see("Moves").board()) != string(board), true)
	solve(5 * time.Second)
	equal(t, "table", ada.ranking("fifteen-3x3"), "ada:5000")
}

func TestTheMethodGivesGoalsAndLightsItsTile(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) { c.Limits.Tip = 0 })
	term := a.key("ada").open("play fifteen").press(enter+"m"+enter).see("Bring 1 to its place", "Get the gap in front")
	lit := func() int {
		for n, at := range term.tiles() {
			if term.cells()[at.y][at.x-5] == '▸' {
				return n
			}
		}
		return 0
	}
	equal(t, "the lit tile", lit(), 1)
	term.send("t").see("Next: slide ")
	equal(t, "the lit tile, with a tip", lit(), 1)

	term.press("f")
	term.repeat(func() { a.clock.advance(time.Second); term.press("") }, term.matches("Solved"))
	a.clock.advance(guardTime)
	term.send("t").see("by the coach")
}
