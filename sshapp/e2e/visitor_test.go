package e2e

import (
	"html"
	"net/http"
	"regexp"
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

// link returns the address of the first link with the given text on a page.
func (s site) link(path, text string) string {
	s.t.Helper()
	body := s.page(path, http.StatusOK, ">"+text+"</a>")
	return html.UnescapeString(regexp.MustCompile(`href="([^"]*)"[^>]*>` + regexp.QuoteMeta(text) + "</a>").FindStringSubmatch(body)[1])
}

func TestLinksToThePresentMoveOnWithTheCalendar(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	s, ada := a.site(), a.player("ada")
	ada.dailyRun(time.Minute)
	ada.found("floor3")
	bookmarks := [][2]string{
		{s.link("/top/hanoi-3", "today"), "By time, 2027-01-01"},
		{s.link("/top/hanoi-3", "this week"), "By time, the week from 2026-12-28"},
		{s.link("/top/hanoi-3", "daily"), "By time, 2027-01-01"},
		{s.link("/top/daily-hanoi?day=2026-12-20", "today"), "By time, 2027-01-01"},
		{s.link("/", "Hanoi"), "By time, 2027-01-01"},
		{s.link(ada.clubPage("floor3"), "Daily Hanoi"), "By time, 2027-01-01"},
		{s.link("/season", "day"), "Season: January 1, 2027"},
		{s.link("/season", "Today, provisional"), "Season: January 1, 2027"},
		{s.link("/season", "week"), "Season: Week of December 28"},
		{s.link("/season", "month"), "Season: January 2027"},
		{s.link("/top/daily-hanoi", "‹ earlier"), "By time, 2026-12-24"},
	}
	a.clock.jump(7 * day)
	for _, bookmark := range bookmarks {
		s.page(bookmark[0], http.StatusOK, bookmark[1])
	}
}
