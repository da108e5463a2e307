package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/arcade/arcade/games/hanoi"
	"github.com/arcade/arcade/sshapp"
)

const wheelDown = "\x1b[<65;1;1M"

func (term *terminal) find(text string) spot {
	term.t.Helper()
	for y, row := range term.see(text).cells() {
		if before, _, found := strings.Cut(string(row), text); found {
			return spot{len([]rune(before)), y}
		}
	}
	panic("the text has gone")
}

func (term *terminal) clickOn(text string) *terminal {
	term.t.Helper()
	at := term.find(text)
	return term.press(click(at.x, at.y))
}

func TestALargeWindowIsFilled(t *testing.T) {
	t.Parallel()
	a, large := start(t), window{width: 160, height: 50}
	for i := range 30 {
		a.player(fmt.Sprint("p", 10+i)).tower(time.Duration(i+1) * time.Second)
	}
	term := a.key("ada").openIn(large, "play hanoi-3").press("b").see("p10", "p35").press("qq1" + enter)
	tiles := term.largeNumbers(2, false)
	equal(t, "tiles with digits twice the size", len(tiles), 15)
	term.press(up + up + up + left + left + left)
	moves := term.figure("Moves")
	equal(t, "a click on a large tile", term.press(click(30, 42)).figure("Moves"), moves+3)
	contains(t, string(term.press("q3").cells()[41]), "╰") // the foot of a field of twice the size
}

func TestABestIsCelebratedUnlessAKeyOrASettingSaysNo(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.player("ada").open("play hanoi-3")
	confetti := func() bool {
		a.clock.advance(400 * time.Millisecond)
		return strings.Contains(term.press("").screen(), "•")
	}
	term.tower(12 * time.Second)
	_, large := term.largeNumbers(2, true)[12]
	equal(t, "the time in large digits", large, true)
	equal(t, "confetti for a best", confetti(), true)
	term.press("x")
	equal(t, "confetti after a key", confetti(), false)
	term.tower(20 * time.Second)
	equal(t, "confetti for a slower run", confetti(), false)
	term.press("q").set("Celebrations", "off").press("2").tower(time.Second)
	equal(t, "confetti when it is off", confetti(), false)
}

func TestTheLobbyKeepsStillAndRemembersMyModes(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.key("ada")
	term := ada.open("").see("Choose a name", "▸ Today")
	more := term.find("More")
	term.press(down + enter + "ada" + enter).see("online")
	lacks(t, term.screen(), "Choose a name")
	term.pressUntil(down, "▸ Hanoi").press(left + left + enter).tower(9 * time.Second)
	a.player("bob").tower(time.Second)
	term.press("q3").step(up).press("q").see("Resume", "1 new")
	equal(t, "where More is", term.find("More"), more)
	term.quit()
	equal(t, "the mode of Hanoi", ada.open("").matches("Hanoi +3 rings")(), true)
	a.guest().open("").see("2 online") // before any key
}

func TestTheMouseWorksInEveryMenuAndTable(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("bob").tower(time.Second)
	term := a.player("ada").open("").press(wheelDown + wheelDown).see("▸ Hanoi").clickOn("‹").clickOn("‹").see("3 rings")
	term.clickOn("Rankings").clickOn("Scores").clickOn("all time").see("this week").clickOn("1 bob").see("by bob")
	term.clickOn("q back").clickOn("Back")
	term.clickOn("q back").clickOn("More").clickOn("Profile").clickOn("Snake").see("[Snake]").clickOn("Back")
	term.clickOn("Settings").clickOn("Emoji").see("‹ on ›").clickOn("Link another key").see("link CODE")
	equal(t, "the mouse, where there is text to copy", term.mode(ansi.ModeMouseNormal), false)
	term.press(enter).clickOn("Back").clickOn("q back")
	term.clickOn("Together").clickOn("▸ Open a race").see("Friends join").press("q").clickOn("Back")
	at := term.clickOn("More").find("Quit")
	term.send(click(at.x, at.y)).ends(0)
}

func TestArrowsAndEnterLeadOutOfEveryScreen(t *testing.T) {
	t.Parallel()
	a := start(t)
	const menu, back = enter + enter + enter, up + enter
	term := a.player("ada").openIn(narrow, "")
	for _, way := range [][3]string{
		{"Fifteen", "", down + back}, {"Fifteen", enter, menu + back}, {"Hanoi", enter, menu + back}, {"Snake", "", menu + back},
		{"Snake", up + "p", down + back}, {"Arena", enter, menu + back}, {"Learn", "", menu + back},
	} {
		term.choose(way[0]).press(way[1])
		a.clock.advance(guardTime)
		term.press(way[2]).see("online")
	}
	for _, label := range []string{"Today", "Season", "News", "Scores", "Profile", "Settings", "Together", "Clubs"} {
		term.visit(label).press("?" + enter).choose("Back").see("online")
	}
	term.choose("Together").choose("Open a race").choose("Leave").choose("Back").choose("More").press(left).see("Learn")
	term.pressUntil(down, "▸ Hanoi").press(left + left + enter).tower(time.Second)
	a.clock.advance(guardTime)
	term.press(down).choose("Replay").press(enter + down + back).see("online")
}

func TestTheLobbyCopesWithTwelveGames(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		for len(c.Games) < 12 {
			game := hanoi.Game()
			game.ID, game.Title, game.Modes, game.Lesson = fmt.Sprint("game", len(c.Games)), fmt.Sprint("Game ", len(c.Games)+1), game.Modes[:1], nil
			game.Modes[0].ID, game.Default = game.ID, game.ID
			c.Games = append(c.Games, game)
		}
	})
	term := a.key("ada").openIn(narrow, "").see("▼")
	lacks(t, term.screen(), "More")
	term.visit("Settings").press("qq").see("▲", "Rankings").choose("Game 12").see("Game 12 3 rings")
}

func TestAFooterHasFiveKeysAtMostAndNoNoteCoversIt(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	for _, w := range []window{wide, narrow, {width: 160, height: 50}} {
		term := ada.openIn(w, "")
		footer := func() string { return strings.TrimSpace(string(term.cells()[w.height-1])) }
		visitAll(term, func() {
			contains(t, footer(), "? help")
			equal(t, "more than five keys in "+footer(), strings.Count(footer(), "  ") > 4, false)
		})
	}
	ada.openIn(narrow, "play fifteen").press(enter).send("p").see("clock does not stop", "q back")
	term := ada.openIn(narrow, "play hanoi-3")
	term.tower(time.Second)
	a.clock.advance(guardTime)
	lacks(t, term.see("Enter again", "Saved").screen(), "Down", "mean")
}

func TestTheSidePanelListsTheLeadersAndThoseJustAboveMe(t *testing.T) {
	t.Parallel()
	a := start(t)
	for i := range 9 {
		a.player(fmt.Sprint("p", 1+i)).tower(time.Duration(i+1) * time.Second)
	}
	a.key("p8").open("play hanoi-3").press(enter).see("To beat", "1 p1", "2 p2", "6 p6", "7 p7", "8 you")
	term := a.key("p9").open("play hanoi-3")
	term.tower(20 * time.Second)
	lacks(t, term.screen(), "Session")
	a.clock.advance(guardTime)
	term.tower(20 * time.Second)
	term.see("Session", "2 runs")
}

func TestTheRuleForNamesShowsOnceItIsBroken(t *testing.T) {
	t.Parallel()
	term := start(t).key("ada").openIn(narrow, "").choose("Choose a name").see("Your new name")
	lacks(t, term.screen(), "columns")
	term.send("a"+enter).see("2 to 16", "Esc cancel")
}

func TestASecondClickBeforeTheNextFrameHitsNothing(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	ada.found("floor3")
	term := ada.open("")
	more := term.find("More")
	term.press(click(more.x, more.y) + click(more.x, more.y)).see("▸ Profile").press("q").visit("Season")
	hall, everyone := term.find("hall of fame"), term.find("everyone")
	term.press(click(hall.x, hall.y) + click(everyone.x, everyone.y)).see("No medals yet")
}
