package e2e

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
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
	ada.open("").visit("Profile").see("abandoned", "2.0s┤")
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

// twoPages returns an arcade in which p1 to p26 have those ranks in today's Daily Hanoi and in the season.
func twoPages(t *testing.T) *arcade {
	a := start(t, unrationed)
	for n := 1; n <= 26; n++ {
		a.player(fmt.Sprint("p", n)).dailyRun(time.Duration(30+n) * time.Second)
	}
	return a
}

func TestARankOrANameIsFoundAndAnEmptiedPageIsTheLast(t *testing.T) {
	t.Parallel()
	a := twoPages(t)
	s, rankings := a.site(), []string{"/top/daily-hanoi", "/season"}
	for _, path := range rankings {
		lacks(t, s.page(path+"?name=+P26&rank=", http.StatusOK, `id="found"><td>26<`, ">p26<"), ">p25<")
		lacks(t, s.page(path+"?name=&rank=25", http.StatusOK, `id="found"><td>25<`), ">p26<")
		s.page(path+"?rank=1000", http.StatusOK, "no rank 1000", ">p26<")
		lacks(t, s.page(path+"?name=%3Cscript%3E", http.StatusOK, `Nobody named "<script>"`, ">p1<"), "<script>")
	}
	s.page("/player/p26", http.StatusOK, "/top/daily-hanoi?day=2026-12-25&name=p26#found")
	a.key("p2").found("attic")
	club := a.key("p2").clubPage("attic") + "/top/daily-hanoi"
	s.page(club+"?name=p2", http.StatusOK, `id="found"><td>1<`)
	s.page(club+"?name=p1", http.StatusOK, `Nobody named "p1"`)
	a.admin("ban", "p1")
	for _, path := range rankings {
		s.page(path+"?page=2", http.StatusOK, "this is the last page", ">p26<")
		s.page(path+"?name=p1", http.StatusOK, `Nobody named "p1"`)
	}
}

func TestAPlayerWhoHasBeenAwayKeepsTheirMonthsAndDailies(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	for n, name := range []string{"ada", "bob", "cyd", "dee"} {
		a.player(name).dailyRun(time.Duration(n+1) * time.Minute)
	}
	a.clock.jump(70 * day)
	s := a.site()
	lacks(t, s.page("/player/dee", http.StatusOK, `<td>4 <span class="muted">of 4`, "Daily Hanoi", "Dec 25, 2026", "<circle"), "No results")
	s.page(s.link("/player/dee", "December 2026"), http.StatusOK, `id="found"><td>4<`)
}

func TestARankingIsWordedAsOpenProvisionalOrOver(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	a.clock.jump(6 * day)
	s, ada := a.site(), a.player("ada")
	ada.dailyRun(time.Minute)
	ada.found("floor3")
	club := ada.clubPage("floor3")
	s.page("/top/daily-hanoi", http.StatusOK, "ada leads", "Get on this table")
	s.page("/top/daily-snake", http.StatusOK, "on this table yet")

	a.toTime(0, 20)
	ended := []string{"/season/2026-12", "/season/2026-12-31", "/top/daily-hanoi?day=2026-12-31"}
	for _, path := range ended {
		s.page(path, http.StatusOK, "ada leads", "provisional until 01:00 UTC on January 1")
	}
	s.page(club, http.StatusOK, "December 2026, provisional")
	s.page("/player/ada", http.StatusOK, ">provisional<")

	a.toTime(1, 0)
	for _, path := range ended {
		s.page(path, http.StatusOK, "ada came first")
	}
	for _, path := range append(ended, "/season/2026-12-30", "/top/daily-snake?day=2026-12-31", "/top/snake?period=week&day=2026-12-27") {
		lacks(t, s.page(path, http.StatusOK), " yet", "leads", "provisional", "Get on this table")
	}
	lacks(t, s.page(club, http.StatusOK)+s.page("/player/ada", http.StatusOK), "provisional")
	lacks(t, ada.ok("top daily-snake --day 2026-12-31"), "yet")
}

func TestADailyThatMakesNoGhostOffersNoChallenge(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	abandoned := a.player("ada").open("play daily-hanoi").send(enter).see("Moves").press("r").send(enter).see("Earns 0").saved()
	void := a.player("bob").dailyRun(time.Minute)
	a.admin("void", void)
	for _, run := range []string{abandoned, void} {
		lacks(t, a.site().page("/run/"+run, http.StatusOK, "play daily-hanoi"), "challenge")
	}
}

func TestALinkOpensWithTheEndOfASentenceStuckToIt(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed, func(c *sshapp.Config) { c.PublicURL = "https://example.com/arcade" })
	s, ada := a.site(), a.player("ada.")
	ada.found("floor3")
	for path, says := range map[string]string{
		"/run/" + ada.tower(time.Second): "ada.: Hanoi", "/player/ada.": "<h1>ada.<", ada.clubPage("floor3"): "<h1>floor3",
		"/top/hanoi-3?day=2026-12-25": "1.000s", "/season/2026-12": "Season: December", "/": "Host key",
	} {
		for _, end := range []string{"", ".", ")", ").", ",", "%29"} {
			s.page(path+end, http.StatusOK, says)
			s.page("/arcade"+path+end, http.StatusOK, says)
		}
	}
	s.page("/arcade.", http.StatusOK, "Host key")
	s.page("/player/nobody.", http.StatusNotFound, "no player named")
	s.page("/api/modes.", http.StatusNotFound, `{"error":`)
}

func TestATitleThatIsNotDrawnLargeIsAHeading(t *testing.T) {
	t.Parallel()
	for _, title := range []string{"Игротека", "The Third Floor Arcade"} {
		lacks(t, start(t, func(c *sshapp.Config) { c.Title = title }).site().page("/", http.StatusOK, "<h1>"+title+"</h1>"), "logo")
	}
	lacks(t, start(t).site().page("/", http.StatusOK, "logo"), "<h1>")
}

func TestChoosingAChartStaysAtTheChart(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada").tower(time.Second)
	a.site().page("/player/ada", http.StatusOK, `href="?mode=hanoi-3#chart"`, `id="chart"`)
}

func TestAChartOfOneRunLabelsEachAxisOnce(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada").tower(time.Second)
	page := a.site().page("/player/ada", http.StatusOK, ">1.0s</text>", ">Dec 25</text>")
	equal(t, "labels", strings.Count(page, "</text>"), 2)
}

func TestAModeWithOneTableOffersNoChoiceOfTables(t *testing.T) {
	t.Parallel()
	s := start(t).site()
	lacks(t, s.page("/top/2048", http.StatusOK, "By score"), "Ranked by")
	s.page("/top/hanoi", http.StatusOK, "Ranked by")
}
