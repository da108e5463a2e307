package e2e

import (
	"net/http"
	"testing"
	"time"
)

func TestTheChartOutlastsAHundredRestarts(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	ada := a.player("ada")
	ada.tower(2 * time.Second)
	term := ada.open("play hanoi-3").press(enter)
	for range 101 {
		a.clock.advance(time.Second)
		term.press("13r")
	}
	term.quit()
	eventually(t, "the restarts are saved", func() bool { return len(ada.runs()) > 101 })
	a.site().page("/player/ada", http.StatusOK, "1 ranked run of Hanoi 3 rings")
	ada.open("").choose("Profile").see("abandoned", "2.0s┤")
}

func TestADailysDotIsALinkOnceItsDayHasClosed(t *testing.T) {
	t.Parallel()
	a := start(t)
	s, link := a.site(), `/run/`+a.player("ada").dailyRun(time.Minute)+`" aria-label`
	lacks(t, s.page("/player/ada", http.StatusOK, "<circle"), link)
	a.toTime(1, 0)
	s.page("/player/ada", http.StatusOK, link)
}
