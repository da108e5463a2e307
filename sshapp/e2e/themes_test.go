package e2e

import (
	"fmt"
	"testing"
)

func TestSettingsShowsEachThemeAsItIsChosen(t *testing.T) {
	t.Parallel()
	a := start(t)
	for _, w := range []window{wide, narrow} {
		term := a.guest().openIn(w, "").visit("Settings").pressUntil(down, "▸ Theme")
		looks := map[string]bool{}
		for _, name := range []string{"neon", "paper", "dracula", "gruvbox", "nord", "solarized", "terminal", "classic"} {
			term.press(right).see("‹ " + name + " ›")
			looks[fmt.Sprint(term.styleAt(term.find("chosen")).Fg, term.styleAt(term.find("★ best")).Fg)] = true
			equal(t, "a board in the preview", term.matches(" 1 +2 +3 ")(), true)
		}
		equal(t, "different previews", len(looks), 8)
	}
}

func TestTheTerminalThemeSendsOnlyTheTerminalsOwnColours(t *testing.T) {
	t.Parallel()
	term := start(t).guest().open("").visit("Settings").pressUntil(down, "▸ Theme").press(left).see("‹ terminal ›", "sixteen colours")
	seen := len(term.output())
	lacks(t, term.press("").output()[seen:], "38;5;", "38;2;")
}
