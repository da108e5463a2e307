package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/arcade/arcade/sshapp"
)

func TestColourGoesByTheClientAlone(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	t.Setenv("RUNEWIDTH_EASTASIAN", "1")
	a := start(t)
	const none, basic, indexed, true24 = "none", `\[([017];)*3[1-6]m`, `38;5;`, `38;2;`
	for _, c := range []struct {
		want, term string
		environ    []string
	}{
		{indexed, "xterm-256color", nil}, {indexed, "screen-256color", nil}, {basic, "xterm", nil}, {basic, "linux", nil},
		{indexed, "nsterm", nil}, {true24, "st-256color", nil},
		{true24, "xterm-256color", []string{"COLORTERM=truecolor"}}, {true24, "xterm-kitty", nil},
		{none, "xterm-256color", []string{"NO_COLOR=yes"}}, {none, "vt100", nil},
	} {
		output := a.guest().openIn(window{80, 24, c.term, c.environ}, "").see("Together").output()
		for _, kind := range []string{basic, indexed, true24} {
			equal(t, c.term+" uses "+kind, regexp.MustCompile(kind).MatchString(output), kind == c.want)
		}
		equal(t, "queries and bright black", regexp.MustCompile(`\x1b[\]P]|\x1b\[[^A-Za-z]*[cnupt]|[\[;]90m`).FindString(output), "")
	}
}

// visitAll opens every screen that one player can reach alone.
func visitAll(term *terminal, look func()) {
	for _, label := range []string{"Fifteen", "Hanoi", "Snake", "Mines", "2048", "Arena", "Today",
		"Season", "News", "Scores", "Together", "Clubs", "Learn", "Profile", "Settings"} {
		look()
		term.visit(label)
		look()
		term.press("?").see("help")
		look()
		term.press("qq").see("online")
	}
}

func TestASCIIIsOneKeyAwayAndFollowsThePlayer(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.key("ada").open("").press("u").quit()
	ada := a.key("ada")
	ada.runs() // waits for the setting to be written
	for _, term := range []*terminal{ada.open(""), a.guest().openIn(narrow, "").press("u")} {
		visitAll(term, func() {
			screen := term.screen()
			equal(t, "a character beyond ASCII on\n"+screen, strings.IndexFunc(screen, func(r rune) bool { return r > unicode.MaxASCII }), -1)
			lacks(t, strings.NewReplacer("? help", "", "  ?  ", "").Replace(screen), "??")
		})
	}
}

func TestEveryScreenFitsBothSizes(t *testing.T) {
	t.Parallel()
	for _, w := range []window{wide, narrow, {width: 61, height: 22}, {width: 160, height: 50}} {
		term := start(t).key("ada").openIn(w, "")
		visitAll(term, func() { lacks(t, term.screen(), "…") })
	}
}

func TestOddWindows(t *testing.T) {
	t.Parallel()
	ada := start(t).key("ada")
	want := ada.open("").see("Together").screen()
	equal(t, "0×0", ada.openIn(window{}, "").see("Together").screen(), want)
	rows := ada.openIn(window{width: 10000, height: 10000}, "").see("Together").cells()
	equal(t, "the last line of 250×100", strings.TrimSpace(string(rows[99])), strings.TrimSpace(strings.Split(want, "\n")[23]))
	ada.openIn(window{width: 1, height: 1}, "").quit()
}

func TestASmallWindowPausesAndAResizeChangesNothing(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.key("ada").open("play snake").step(right)
	head, rabbit := term.snake()
	term.resize(39, 20)
	term.see("The window is 39x20", "40x20").press(up + "p")
	a.clock.advance(time.Minute)
	term.resize(40, 20)
	term.see("Paused").send("p").see("Ready")
	nowHead, nowRabbit := term.snake()
	equal(t, "the field", [2]spot{nowHead, nowRabbit}, [2]spot{head, rabbit})
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	a := start(t)
	playing := func(name string) *terminal { return a.player(name).open("play hanoi").press(enter + "13") }
	playing("ada").send("qq").ends(0)
	playing("bob").send("?" + ctrlC).ends(0)
	term := playing("cyd")
	check(t, term.keys.Close())
	term.ends(0)
	term = playing("dan")
	a.admin("kick", "DAN")
	term.ends(1, "The operator has disconnected you")

	term = playing("eve")
	a.clock.advance(14 * time.Minute)
	term.see("Still there?").press("x")
	a.clock.advance(15*time.Minute - time.Second)
	term.see("Still there?")
	a.clock.advance(time.Second)
	term.ends(0, "no key was pressed")
	a.key("eve").open("play hanoi").see("1/31", "29:00")
}

func TestEscGoesBackAndASplitArrowIsAnArrow(t *testing.T) {
	t.Parallel()
	term := start(t).player("ada").open("play hanoi").press(enter + "13")
	term.send("\x1b").see("online").send("[B").see("▸ Fifteen")
	term.choose("Resume").see("1/31")
}

func TestAnIdleLobbySendsNothingAndNewsComesEveryFiveSeconds(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.clock.advance(time.Minute) // past the hour, when the time to the next deal changes
	term := a.key("ada").open("").see("1 online")
	sent := len(term.press("").output())
	a.clock.advance(10 * time.Minute)
	equal(t, "bytes before the redraw", strings.Index(term.press("").output()[sent:], "\x1b[m\x1b[H"+wipe), 0)

	scanner := a.guest().open("")
	a.key("bob").open("")
	term.see("2 online")
	scanner.press("x")
	a.clock.advance(4 * time.Second)
	contains(t, term.press("").screen(), "2 online")
	a.clock.advance(time.Second)
	term.see("3 online")
}

func TestInputThatEndsAtOnceEndsTheSession(t *testing.T) {
	t.Parallel()
	client := start(t, func(c *sshapp.Config) { c.Limits.PerAddress, c.Limits.Channels = 0, 1000 }).guest().connect()
	for range 300 {
		session := must(client.NewSession())
		check(t, session.RequestPty("xterm", 24, 80, nil))
		check(t, must(session.StdinPipe()).Close())
		check(t, session.Shell())
		closes(t, session.Wait)
	}
}

func TestALocaleThatIsNotUTF8GetsASCII(t *testing.T) {
	t.Parallel()
	guest := start(t).guest()
	for environ, ascii := range map[string]bool{"LC_ALL=de_DE.ISO-8859-1 LANG=de_DE.UTF-8": true,
		"LANG=ja_JP.eucJP": true, "LANG=de_DE.utf8": false, "LANG=C": false} {
		output := guest.openIn(window{80, 24, "", strings.Fields(environ)}, "").see("Together").output()
		equal(t, environ, !strings.ContainsFunc(output, func(r rune) bool { return r > unicode.MaxASCII }), ascii)
	}
}

func TestTheServersLocaleChangesNoFrame(t *testing.T) {
	t.Parallel()
	frames := func(environ ...string) (all []string) {
		term := spawn(t, dataFolder(t), environ...).player("ada").open("").see("Together")
		visitAll(term, func() { all = append(all, regexp.MustCompile(`\d`).ReplaceAllString(term.press("").screen(), "0")) })
		return all
	}
	plain := frames()
	for i, frame := range frames("RUNEWIDTH_EASTASIAN=1", "LC_ALL=ja_JP.UTF-8") {
		if i%3 != 1 { // those are the games, whose deals differ
			equal(t, "frame", frame, plain[i])
		}
	}
}

func TestAltChordsAndZeroSizesDoNothing(t *testing.T) {
	t.Parallel()
	term := start(t).guest().openIn(narrow, "play hanoi-3").press(enter + "13")
	before := term.screen()
	check(t, term.session.WindowChange(0, 0))
	equal(t, "the screen", term.press("\x1bb\x1bq\x1br").screen(), before)
}

func TestNamesOfEveryScriptLineUp(t *testing.T) {
	t.Parallel()
	a := start(t)
	for _, name := range []string{"ada", "तारा", "ผึ้งน้อย", "שרה"} {
		a.player(name).tower(2 * time.Second)
	}
	term := a.guest().open("").visit("Scores").pick("Hanoi", "3 rings")
	contains(t, term.output(), "ता", "ผึ้", "ה\u200e")
	columns := map[int]int{}
	for _, row := range term.cells() {
		if before, _, found := strings.Cut(string(row), "2.000"); found && strings.Contains(string(row), "2026-") {
			columns[len([]rune(before))]++
		}
	}
	equal(t, fmt.Sprint("times in one column: ", columns, term.screen()), fmt.Sprint(slices.Collect(maps.Values(columns))), "[4]")
	contains(t, a.guest().ok("top hanoi-3"), "שרה\u200e ", "तारा  ")
}

func TestSmallThingsThatANewcomerMeets(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.key("ada").tower(time.Second)
	a.key("ada").open("").see("Choose a name").press(",").see("help")
	screen := a.guest().openIn(window{80, 24, "linux", nil}, "play mines").press(enter + "nf").screen()
	equal(t, "beyond ASCII on the console", strings.IndexFunc(screen, func(r rune) bool { return r > unicode.MaxASCII }), -1)
	lacks(t, a.guest().open("play fifteen").press(enter).screen(), "–", "Session", "Your best")
}
