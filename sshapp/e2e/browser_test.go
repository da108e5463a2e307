// These tests are left out under the race detector, which cannot see into a browser, and makes the browser's driver slow to compile.
//go:build !race

package e2e

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func browser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not installed")
	}
	check(t, err)
	// Chromium's sandbox cannot start as root, and the browser loads only the test's own pages.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox,
		chromedp.WSURLReadTimeout(time.Minute), chromedp.WindowSize(1100, 900))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func TestABrowserGoesFromTheFrontPageToTheEndOfAReplay(t *testing.T) {
	t.Parallel()
	ctx, a := browser(t), start(t, unrationed)
	term := a.player("ada").open("play mines").press(enter)
	run := term.clickUntil("Solved", firstMines(t)).saved()
	a.clock.advance(guardTime)
	var inTerminal []string
	for _, row := range term.press(tab).field() {
		// The style sheet draws these characters as shapes, so the page has no text for them.
		inTerminal = append(inTerminal, regexp.MustCompile("[▀─-╿]").ReplaceAllString(string(row), " "))
	}

	const (
		text = `[...document.querySelectorAll(".cells > div")]` +
			`.map((row) => [...row.children].map((cell) => cell.textContent || " ").join("")).join("\n")`
		button = `document.getElementById("play").textContent`
	)
	s := a.site()
	read := func(expression string) string { return must(chromedp.Run(ctx, chromedp.Evaluate[string](expression))) }
	visit := func(path string, scripts bool) {
		must(chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !scripts}))
		check(t, chromedp.Do(ctx, chromedp.Navigate(s.URL+path)))
	}
	visit("/run/"+run, false)
	withoutScript := read(text)

	visit("/", true)
	check(t, chromedp.Do(ctx,
		chromedp.Click(chromedp.CSS(`a[href="/top/mines"]`)), chromedp.WaitVisible(chromedp.CSS(`a.result`)),
		chromedp.Click(chromedp.CSS(`a.result`)), chromedp.WaitVisible(chromedp.CSS(`#play`))))
	must(chromedp.Run(ctx, chromedp.Poll[bool](button+` === "Again"`, chromedp.WithPollingTimeout(time.Minute))))
	last := read(text)
	check(t, chromedp.Do(ctx, chromedp.Focus(chromedp.CSS(`#seek`)), chromedp.KeyEvent(kb.Home)))
	first, afterKey := read(text), read(button)
	foreign := read(`performance.getEntriesByType("resource").map((r) => r.name).filter((name) => !name.startsWith(location.origin)).join()`)
	equal(t, "the end of the replay", last, strings.Join(inTerminal, "\n"))
	equal(t, "the page without its script", withoutScript, last)
	equal(t, "the opening, after Home on the slider", fmt.Sprint(strings.Contains(first, "[·]"), first != last, afterKey), "true truePlay")
	equal(t, "requests to anyone else", foreign, "")
}

func TestAReplayGoesOnFromAPauseAndSaysWhenItCannotLoad(t *testing.T) {
	t.Parallel()
	ctx, a := browser(t), start(t, unrationed)
	run := a.player("ada").tower(time.Minute)
	s := a.site()
	check(t, chromedp.Do(ctx, chromedp.Navigate(s.URL+"/run/"+run), chromedp.WaitVisible(chromedp.CSS(`#play`))))
	const clock = `parseFloat(document.getElementById("now").textContent)`
	// This script pauses the replay while the player is thinking, resumes it, and compares the clock two frames later.
	const wentBack = `(async () => {
		const frame = () => new Promise(requestAnimationFrame), play = document.getElementById("play");
		while (!(` + clock + ` > 20)) await frame();
		play.click();
		const paused = ` + clock + `;
		play.click();
		await frame(), await frame();
		window.verdict = ` + clock + ` < paused ? "back" : "on";
	})(), 0`
	must(chromedp.Run(ctx, chromedp.Evaluate[int](wentBack)))
	equal(t, "the clock went", must(chromedp.Run(ctx,
		chromedp.Poll[string](`window.verdict`, chromedp.WithPollingTimeout(time.Minute)))), "on")

	broken := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/frames") {
			panic(http.ErrAbortHandler)
		}
		s.Config.Handler.ServeHTTP(w, r)
	}))
	defer broken.Close()
	check(t, chromedp.Do(ctx, chromedp.Navigate(broken.URL+"/run/"+run)))
	must(chromedp.Run(ctx, chromedp.Poll[bool](`document.body.textContent.includes("did not load")`,
		chromedp.WithPollingTimeout(time.Minute))))
}

// look opens a page in a window of the given width, and returns the value of a JavaScript expression there.
func look(ctx context.Context, t *testing.T, address string, width int64, expression string) string {
	t.Helper()
	must(chromedp.Call(ctx, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: 2000}))
	check(t, chromedp.Do(ctx, chromedp.Navigate(address)))
	return must(chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")")))
}

func TestEachOfAHundredDotsOpensItsOwnReplayOrNothing(t *testing.T) {
	t.Parallel()
	ctx, a := browser(t), start(t, unrationed)
	term := a.player("ada").open("play hanoi-3")
	var runs []string
	for range 100 {
		runs = append(runs, term.tower(time.Second))
	}
	term.quit()
	a.clock.jump(day)
	s := a.site()
	eventually(t, "old moves are pruned", func() bool {
		status, _, _ := s.fetch("/run/" + runs[49] + "/frames")
		return status == http.StatusNotFound
	})
	for i, run := range runs {
		if status, _, _ := s.fetch("/run/" + run + "/frames"); status != http.StatusOK {
			runs[i] = ""
		}
	}
	const clicked = `[...document.querySelectorAll("circle")].map((dot) => {
		const box = dot.getBoundingClientRect();
		return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).closest("a")?.getAttribute("href").slice(5);
	})`
	for _, width := range []int64{360, 1100} {
		equal(t, "the runs that the dots open", look(ctx, t, s.URL+"/player/ada", width, clicked), strings.Join(runs, ","))
	}
}

func TestTheFormFindsANameOnTheTableThatIsShown(t *testing.T) {
	t.Parallel()
	ctx, a := browser(t), twoPages(t)
	a.clock.jump(2 * day)
	check(t, chromedp.Do(ctx, chromedp.Navigate(a.site().URL+"/top/daily-hanoi?day=2026-12-25"),
		chromedp.Focus(chromedp.CSS(`[name="name"]`)), chromedp.KeyEvent("p26"+kb.Enter), chromedp.WaitVisible(chromedp.CSS(`tr:target`))))
	contains(t, must(chromedp.Run(ctx, chromedp.Evaluate[string](`document.querySelector(":target").textContent`))), "26p26")
}

func TestARefusedClipboardAndSlowFramesAreExplained(t *testing.T) {
	t.Parallel()
	ctx, a := browser(t), start(t, unrationed)
	run, arrive := a.player("ada").tower(time.Second), make(chan struct{})
	site := a.server.WebHandler()
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/frames") {
			<-arrive
		}
		w.Header().Set("Permissions-Policy", "clipboard-write=()")
		site.ServeHTTP(w, r)
	}))
	defer slow.Close()
	defer close(arrive)
	contains(t, look(ctx, t, slow.URL+"/run/"+run, 1100, "document.body.innerText"), "Loading the replay")
	check(t, chromedp.Do(ctx, chromedp.Click(chromedp.CSS(`[data-copy]`))))
	contains(t, must(chromedp.Run(ctx, chromedp.Poll[string](`document.body.innerText.includes("would not copy") && String(getSelection())`,
		chromedp.WithPollingTimeout(time.Minute)))), "challenge "+run)
}

func TestAReplaysClockEndsOnTheRunsTime(t *testing.T) {
	t.Parallel()
	ctx, a := browser(t), start(t, unrationed, neverIdle)
	s, ada := a.site(), a.player("ada")
	for took, shown := range map[time.Duration]string{
		2 * time.Second: "2.000s", 65 * time.Second: "1:05.000", 62 * time.Minute: "1:02:00.000",
	} {
		check(t, chromedp.Do(ctx, chromedp.Navigate(s.URL+"/run/"+ada.tower(took)), chromedp.WaitVisible(chromedp.CSS(`#play`)),
			chromedp.Focus(chromedp.CSS(`#seek`)), chromedp.KeyEvent(kb.End)))
		now := must(chromedp.Run(ctx, chromedp.Evaluate[string](`document.getElementById("now").textContent`)))
		equal(t, "the clock", now, shown+" · 7 moves")
	}
}

// cutOff is a JavaScript expression for the start of each element that a page does not show in its whole width.
const cutOff = `[...document.querySelectorAll("main *")].filter((e) => {
	const box = e.getBoundingClientRect();
	return box.left < -0.5 || box.right > innerWidth + 0.5 || e.matches(".scrolls, .grid td") && e.scrollWidth > e.clientWidth;
}).slice(0, 3).map((e) => e.outerHTML.slice(0, 80))`

func TestTheWidestBoardsAreWholeOnAPhone(t *testing.T) {
	t.Parallel()
	ctx, a := browser(t), start(t, unrationed)
	ada := a.player("ada")
	ada.talk("text 2048").say("left\ndown\nright\nrestart\nrestart")
	ada.talk("text mines-hard").say("flag a1\nrestart\nrestart")
	s, modes := a.site(), map[string]bool{}
	eventually(t, "both runs are saved", func() bool {
		for _, run := range ada.runs() {
			if run.Status != "unfinished" && !modes[run.Mode] {
				modes[run.Mode] = true
				for _, width := range []int64{320, 360} {
					equal(t, "cut off in "+run.Mode, look(ctx, t, s.URL+"/run/"+run.Run, width, cutOff), "")
				}
			}
		}
		return len(modes) == 2
	})
}

func TestTheGridIsWholeAtEveryWidth(t *testing.T) {
	t.Parallel()
	ctx := browser(t)
	a, ada, _ := friendsOnDayThree(t, unrationed)
	ada.ok("name maximiliane-kurz")
	s := a.site()
	for _, path := range []string{"/", ada.clubPage("floor3")} {
		for _, width := range []int64{360, 600, 900, 1100} {
			equal(t, fmt.Sprint("cut off at ", width, " px in ", path), look(ctx, t, s.URL+path, width, cutOff), "")
		}
	}
}

func TestAPhoneLeadsWithTodayAndTheSeasonAndADesktopWithTheCommand(t *testing.T) {
	t.Parallel()
	ctx, s := browser(t), start(t).site()
	const order = `[...document.querySelectorAll("h2, .command code")]
		.sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y).map((e) => e.textContent.slice(0, 3))`
	equal(t, "on a phone", look(ctx, t, s.URL, 360, order), "Tod,The,ssh,Sco,New")
	equal(t, "on a desktop", look(ctx, t, s.URL, 1100, order), "ssh,Tod,Sco,The,New")
}

func TestTheLinesOf2048MeetAtTheEdgesOfTheirCells(t *testing.T) {
	t.Parallel()
	ctx, a := browser(t), start(t, unrationed)
	run := a.player("ada").open("play 2048").press(enter).slideAround(60).press("r").see("keep its score").press(enter).saved()
	s := a.site()
	must(chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}))
	type cell struct {
		Classes                  []string
		Left, Top, Right, Bottom int
	}
	const lines = `[...document.querySelectorAll(".light, .heavy")].map((cell) => {
		const box = cell.getBoundingClientRect(), [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map(Math.round);
		return { classes: [...cell.classList], left, top, right: right - 1, bottom: bottom - 1 };
	})`
	for _, width := range []int64{360, 800, 1100} {
		const text = `document.querySelector(".cells").textContent.replaceAll("·", "")`
		equal(t, "what is left to the font, apart from the dots of empty cells", look(ctx, t, s.URL+"/run/"+run, width, text), "")
		picture := must(png.Decode(bytes.NewReader(must(chromedp.Run(ctx, chromedp.CaptureScreenshot())))))
		for _, c := range must(chromedp.Run(ctx, chromedp.Evaluate[[]cell](lines))) {
			var reached []string
			for x := c.Left; x <= c.Right; x++ {
				for y := c.Top; y <= c.Bottom; y++ {
					for edge, on := range map[string]bool{"n": y == c.Top, "e": x == c.Right, "s": y == c.Bottom, "w": x == c.Left} {
						if on && picture.At(x, y) != picture.At(c.Left, c.Top) {
							reached = append(reached, edge)
						}
					}
				}
			}
			for _, edge := range []string{"n", "e", "s", "w"} {
				if slices.Contains(reached, edge) != slices.Contains(c.Classes, edge) {
					t.Fatalf("at %d px, the line in %v reaches the edges %v", width, c, reached)
				}
			}
		}
	}
}

func TestTheFootersCommandIsOnOneLineOnAPhone(t *testing.T) {
	t.Parallel()
	const lines = `(getSelection().selectAllChildren(document.querySelector("footer code")),
		getSelection().getRangeAt(0).getClientRects().length)`
	equal(t, "lines", look(browser(t), t, start(t).site().URL, 360, lines), "1")
}

func TestTheLinksToOtherPagesFitOneLineOnAPhone(t *testing.T) {
	t.Parallel()
	ctx, a := browser(t), twoPages(t)
	for n := 27; n <= 51; n++ {
		a.player(fmt.Sprint("p", n)).dailyRun(time.Minute)
	}
	const lines = `new Set([...document.querySelectorAll('[aria-label="Pages"] a')].map((link) => link.offsetTop)).size`
	equal(t, "lines", look(ctx, t, a.site().URL+"/top/daily-hanoi?page=2", 360, lines), "1")
}

func TestALoneSentenceIsInTheMiddleOfItsPanel(t *testing.T) {
	t.Parallel()
	const offCentre = `[...document.querySelectorAll(".panel, .panel p")].map((e) => e.getBoundingClientRect())
		.map((box) => box.top + box.bottom).reduce((panel, sentence) => Math.round(panel - sentence))`
	equal(t, "pixels off centre", look(browser(t), t, start(t).site().URL+"/top/hanoi", 360, offCentre), "0")
}
