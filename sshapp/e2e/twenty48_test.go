package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp"
)

// slideAround plays 2048 by pressing left, down, right and down each second, for some rounds.
func (term *terminal) slideAround(rounds int) *terminal {
	for range rounds {
		term.clock.advance(time.Second)
		term.press(left + down + right + down)
	}
	term.clock.advance(time.Second)
	return term.press("")
}

func Test2048KeepsItsScoreHoweverItEnds(t *testing.T) {
	t.Parallel()
	a := start(t)
	for name, end := range map[string]func(*terminal){
		"stuck": func(term *terminal) {
			term.repeat(func() { term.slideAround(1).press(up) }, term.matches("No move is left"))
		},
		"givenup": func(term *terminal) {
			term.slideAround(60).press("r").see("keep its score").press(enter).see("Run ended", "Saved as")
		},
		"expired": func(term *terminal) {
			term.quit()
			a.stop()
			a.open()
			a.clock.jump(25 * time.Hour)
		},
	} {
		u := a.player(name)
		term := u.open("play 2048").press(enter).slideAround(5)
		least := term.figure("Score")
		end(term)
		eventually(t, name+" on the table", func() bool { return len(u.me().Bests) == 1 })
		equal(t, name+" kept its score", least > 0 && u.me().Bests[0].Score >= least && u.me().Bests[0].Moves > 0, true)
	}
	contains(t, a.guest().ok("top 2048"), "best tile")
	a.player("stuck").open("play 2048").press(enter).see("To beat", "you", "givenup") // as in every game, though this panel is slim
}

func TestADaily2048GivesEveryoneTheSameTilesAndALostSprintNoRank(t *testing.T) {
	t.Parallel()
	a := start(t)
	board := func(name string) string {
		return a.player(name).open("play daily-2048").send(enter).see("Score").slideAround(5).fieldText()
	}
	equal(t, "the board after the same keys", board("ada"), board("bob"))
	a.guest().open("watch ada").see("no spoilers")

	term := a.key("ada").open("play 2048-sprint").press(enter)
	term.repeat(func() {
		a.clock.advance(time.Second)
		term.press(left + up + right + down)
	}, term.matches("No move is left")).saved()
	equal(t, "table", a.guest().ranking("2048-sprint"), "")
}

func TestAMoveOf2048IsAnimatedAndNoKeyWaits(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.key("ada").open("play 2048-sprint").press(enter).slideAround(3).press(up)
	frames := map[string]bool{}
	for range 10 {
		frames[term.press("").fieldText()] = true
		a.clock.advance(30 * time.Millisecond)
	}
	equal(t, "at least three frames", len(frames) >= 3, true)
	lacks(t, term.press("").screen(), "•", "+")
	moves := term.figure("Moves")
	equal(t, "moves with no time between them", term.press(down+up).figure("Moves"), moves+2)
}

func TestMaking2048IsAMomentAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		gameOf(c, "2048").Modes[0].Deal = func(*games.Rand) []byte { return append([]byte{10, 10}, make([]byte, 14)...) }
	})
	ada := a.player("ada")
	term := ada.open("play 2048").press(enter)
	a.clock.advance(time.Second)
	term.press(left).see("You made 2048").press(right + down).see("You made 2048")
	a.clock.advance(time.Minute)
	term.press("r" + enter)
	eventually(t, "the result", func() bool {
		return strings.Contains(ada.ok("stats 2048 --json"), `"reached":{"1024":1,"2048":1,"4096":0,"512":1}`)
	})
}

func TestEveryTileOf2048IsWholeAndNoneIsLargerThanTheBest(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		gameOf(c, "2048").Modes[0].Deal = func(*games.Rand) []byte { return append([]byte{11, 1}, make([]byte, 14)...) }
	})
	a.guest().open("").pressUntil(down, "▸ 2048").see("┃ 2048 ┃", "1024")
	term := a.guest().open("play 2048").press(enter).see("╺━┓┏━┓╻ ╻┏━┓", "┗━╸┗━┛  ╹┗━┛")
	equal(t, "digits of blocks beside digits of lines", len(term.largeNumbers(1, true)), 0)
	a.guest().openIn(narrow, "play 2048").press(enter).see("┃  2048  ┃")
	a.guest().open("play 2048").see("┏━╸╺┓ ╺━┓") // The ready screen has no room for four large digits, so it stops at 512.

	term = a.guest().openIn(window{width: 160, height: 50}, "play 2048").press(enter)
	_, best := term.largeNumbers(1, false)[2048]
	_, two := term.largeNumbers(1, false)[2]
	equal(t, "a 2048 and a 2 on tiles, in digits of one size", best && two, true)
}

func gameOf(c *sshapp.Config, id string) *games.Game {
	return c.Games[slices.IndexFunc(c.Games, func(g *games.Game) bool { return g.ID == id })]
}
