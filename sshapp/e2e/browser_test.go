package e2e

import (
	"context"
	"os"
	"os/exec"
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
	// Its sandbox cannot start as root, and it sees nothing but our own pages.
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
		inTerminal = append(inTerminal, strings.ReplaceAll(string(row), "▀", " "))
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
	equal(t, "the deal, after Home on the slider", strings.Join(strings.Fields(first), "")+" "+afterKey, "[+] Play")
	equal(t, "requests to anyone else", foreign, "")
}
