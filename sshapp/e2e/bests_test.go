package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestADailysBestIsThatOfAllDays(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	for _, took := range []time.Duration{50 * time.Second, 40 * time.Second, 55 * time.Second} {
		a.clock.jump(24 * time.Hour)
		term := ada.open("play daily-hanoi").press(enter).see("Moves")
		a.clock.advance(took)
		term.send(term.scatteredKeys()).saved()
		term.quit()
	}
	for range 2 { // on the day of the latest try, and on a day without one
		contains(t, ada.ok("stats daily-hanoi --json"), `"best_ms":40000`)
		contains(t, ada.ok("stats daily-hanoi"), "best  40.000s", "mean")
		equal(t, "me", ada.me().Bests[0].TimeMS, 40_000)
		contains(t, ada.talk("text").say("me"), "best 40.000 seconds, 1st of 1")
		ada.open("").visit("Profile").see("40.000s, 1st of 1").quit()
		_, bests, _ := strings.Cut(a.site().page("/player/ada", http.StatusOK), "<h2>Bests")
		contains(t, bests, "40.000s")
		lacks(t, bests, "55.000s")
		a.clock.jump(24 * time.Hour)
	}
}

func TestOnlyRunsInARowAreAnAverage(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	var runs []string
	for i := range 6 {
		term := ada.open("play fifteen-3x3")
		runs = append(runs, term.eight(time.Duration(10+i)*time.Second))
		term.quit()
	}
	s := a.site()
	s.page("/runs/"+strings.Join(runs[1:], ","), http.StatusOK, "average 13.000s")
	s.page("/runs/"+strings.Join(slices.Delete(runs, 2, 3), ","), http.StatusNotFound, "make no average")
}
