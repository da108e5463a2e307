package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/sshapp"
)

// site is an arcade's web site, on loopback.
type site struct {
	t *testing.T
	*httptest.Server
}

func (a *arcade) site() site {
	s := site{a.t, httptest.NewServer(a.server.WebHandler())}
	a.t.Cleanup(s.Close)
	return s
}

func (s site) fetch(path string, header ...string) (status int, body string, headers http.Header) {
	s.t.Helper()
	request := must(http.NewRequest(http.MethodGet, s.URL+path, nil))
	for pair := range slices.Chunk(header, 2) {
		request.Header.Add(pair[0], pair[1])
	}
	response, err := s.Client().Do(request)
	check(s.t, err)
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body))), response.Header
}

func (s site) page(path string, status int, says ...string) string {
	s.t.Helper()
	got, body, _ := s.fetch(path)
	equal(s.t, "status of "+path, got, status)
	contains(s.t, html.UnescapeString(body), says...)
	return body
}

func unrationed(c *sshapp.Config) { c.Limits.PerAddress = 0 }

func TestTheSiteShowsWhatAGuestSeesAndNoMore(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed, func(c *sshapp.Config) { c.Title, c.PublicURL = "<b>Fun</b>", "https://arcade.example.com" })
	s, ada := a.site(), a.player("ada")
	run, daily, cheated := ada.tower(2*time.Second), ada.dailyRun(time.Minute), a.player("cheat").tower(time.Second)
	a.player("Борис").tower(3 * time.Second)
	a.admin("ban", "cheat")
	ada.open("play fifteen").press(enter)
	unfinished := ada.runs()[2].Run

	// Every page that links lead to, apart from the endless past.
	seen, links := map[string]bool{}, regexp.MustCompile(`(?:href|src|data-frames)="(/[^"#]*)`)
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		body := s.page(queue[0], http.StatusOK)
		lacks(t, body, fingerprintOf("ada")[7:30], "cheat", "<b>Fun", ` style="`)
		for _, found := range links.FindAllStringSubmatch(body, -1) {
			if link := html.UnescapeString(found[1]); !seen[link] && !strings.Contains(link, "day=") {
				seen[link], queue = true, append(queue, link)
			}
		}
	}
	equal(t, "a name in Cyrillic, and a replay, are linked", seen["/player/"+url.PathEscape("Борис")] && seen["/run/"+run+"/frames"], true)
	s.page("/", http.StatusOK, a.server.ConnectCommand(), gossh.FingerprintSHA256(a.server.HostKeys()[0]),
		">1:00<", "New record in Hanoi 3 rings: ada")
	s.page("/run/"+run, http.StatusOK, `og:title" content="ada: Hanoi 3 rings"`,
		`og:url" content="https://arcade.example.com/run/`+run, "Ring 3 home", "The last position", "challenge "+run)
	s.page("/player/ADA/?mode=hanoi-3", http.StatusOK, "<circle", "2.000s", " arcade.example.com</code>")
	a.admin("void", a.player("שרה").tower(4*time.Second))
	s.page("/run/"+a.key("שרה").runs()[0].Run, http.StatusOK, "שרה\u200e: Hanoi", `og:description" content="Void: 4.000s`)

	lacks(t, s.page("/run/"+daily, http.StatusOK, "No spoilers"), `class="cells"`, "Ring 7")
	for _, hidden := range []string{"/run/" + daily + "/frames", "/run/" + cheated,
		"/run/" + cheated + "/frames", "/run/" + unfinished, "/player/cheat"} {
		s.page(hidden, http.StatusNotFound)
	}
	a.clock.jump(7 * 24 * time.Hour)
	s.page("/run/"+daily+"/frames", http.StatusOK)
	s.page("/season/2026-12", http.StatusOK, "ada came first with 67", "gold medal")
	s.page("/player/ada", http.StatusOK, "gold, December 2026")
	for path, command := range map[string]string{
		"/api/modes": "modes", "/api/top/hanoi-3?by=moves&limit=1": "top hanoi-3 --by moves --limit 1",
		"/api/season": "season", "/api/season/2026-12": "season 2026-12", "/api/news": "news",
	} {
		equal(t, path, s.page(path, http.StatusOK), a.guest().ok(command+" --json"))
	}
}

func TestTheSiteSaysWhatIsWrongWithAnAddress(t *testing.T) {
	t.Parallel()
	s := start(t).site()
	for path, says := range map[string]string{
		"/nowhere": "no such page", "/top/hanio": `did you mean "hanoi"`, "/top/arena": "keeps no table",
		"/player/nobody": "no player named", "/run/zz!": "no finished run",
		"/season/2031-01": "latest month is 2026-12", "/api/top/snak": `{"error":`,
	} {
		s.page(path, http.StatusNotFound, says)
	}
	for path, says := range map[string]string{
		"/top/snake?by=time": "by takes score", "/top/snake?period=year": "period takes",
		"/top/snake?day=today": "day takes", "/top/snake?page=0": "page takes", "/season?rank=x": "rank takes",
		"/top/daily-snake?period=all": "period", "/api/top/snake?limit=1001": "limit takes",
	} {
		s.page(path, http.StatusBadRequest, says)
	}
	lacks(t, s.page("/player/%3Cscript%3Ealert", http.StatusNotFound, "<script>alert"), "<script>alert")
}

func TestTheSitesHeadersAndLimits(t *testing.T) {
	t.Parallel()
	trusting := start(t, func(c *sshapp.Config) {
		c.WebProxyFrom = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	})
	s := trusting.site()
	_, _, header := s.fetch("/season")
	contains(t, fmt.Sprint(header), "default-src 'none'", "public, max-age=")
	lacks(t, fmt.Sprint(header), "Cookie", "unsafe")
	status, _, _ := s.fetch("/season", "If-None-Match", header.Get("ETag"))
	equal(t, "a page that has not changed", status, http.StatusNotModified)

	for s, believed := range map[site]bool{s: true, start(t).site(): false} {
		for i := range 101 {
			status, _, _ = s.fetch("/api/modes", "X-Forwarded-For", fmt.Sprintf("192.0.2.%d, 198.51.100.1", i))
		}
		equal(t, "the 101st request of one address", status, http.StatusTooManyRequests)
		status, _, _ = s.fetch("/api/modes", "X-Forwarded-For", "198.51.100.2")
		equal(t, "another address is let in", status == http.StatusOK, believed)
	}
}

func TestACastShortensALongPauseAndEndsOnTheBoard(t *testing.T) {
	t.Parallel()
	a := start(t)
	run := a.player("ada").tower(10 * time.Minute)
	screen, at := newTerminal(t, 80, 24), 0.0
	for _, line := range strings.Split(strings.TrimSpace(a.guest().ok("replay --cast "+run)), "\n")[1:] {
		var text string
		check(t, json.Unmarshal([]byte(line), &[]any{&at, new(string), &text}))
		must(screen.Write([]byte(text)))
	}
	equal(t, "seconds", at, 6)
	contains(t, screen.screen(), "7/7", "10:00")
	a.site().page("/run/"+run+"/frames", http.StatusOK, `"ms":3000,"at":600000`)
}

func TestARefusedRequestSpendsNothing(t *testing.T) {
	t.Parallel()
	a := start(t)
	s, path := a.site(), "/run/"+a.player("ada").tower(time.Second)
	served := 0
	for range 60 {
		if status, _, _ := s.fetch(path); status == http.StatusOK {
			served++
		}
		a.clock.advance(time.Second / 6)
	}
	equal(t, "served in ten seconds: a burst, then two a second", served, 10+19)
}

func TestAnAddressesLongestIdleConnectionMakesRoomForItsNext(t *testing.T) {
	t.Parallel()
	server, listener := start(t).server.WebServer(), loopback()
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	answers := func(conn net.Conn) bool {
		_, _ = io.WriteString(conn, "HEAD / HTTP/1.1\r\nHost: arcade\r\n\r\n")
		response, err := http.ReadResponse(bufio.NewReader(conn), &http.Request{Method: http.MethodHead})
		return err == nil && response.Body.Close() == nil
	}
	var conns []net.Conn
	for range 129 {
		conn := must(net.Dial("tcp", listener.Addr().String()))
		t.Cleanup(func() { _ = conn.Close() })
		conns = append(conns, conn)
	}
	for _, conn := range slices.Backward(conns[1:]) {
		equal(t, "one of a burst is answered", answers(conn), true)
	}
	equal(t, "the one too many is answered", answers(conns[0]), false)
	equal(t, "one of the 32 that stay is answered again", answers(conns[20]), true)
	equal(t, "the longest idle is answered again", answers(conns[128]), false)
}

func TestTheSiteAgreesWithSSHJustAfterAnOperatorsChange(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	s, ada, bob := a.site(), a.player("ada"), a.player("bob")
	ada.tower(time.Minute)
	term := a.player("cheat").open("play hanoi-3")
	for seconds := range time.Duration(12) {
		term.tower((20 - seconds) * time.Second)
	}
	a.admin("ban", "cheat")
	contains(t, a.guest().news(), "New record in Hanoi 3 rings: ada")
	s.page("/", http.StatusOK, "New record in Hanoi 3 rings: ada")

	won := ada.dailyRun(time.Minute)
	bob.dailyRun(2 * time.Minute)
	a.clock.jump(7 * day)
	s.page("/player/bob", http.StatusOK, "silver, December 2026")
	a.admin("void", won)
	s.page("/player/bob", http.StatusOK, "gold, December 2026")
	a.admin("unvoid", won)
	s.page("/top/hanoi-3", http.StatusOK, "gold medal")
}

func TestLinksLeadToTheSameTableTomorrow(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	for n := range 26 {
		a.key(fmt.Sprint("p", n)).tower(time.Duration(n+1) * time.Second)
	}
	s := a.site()
	const next = "/top/hanoi-3?by=moves&day=2026-12-25&page=2"
	s.page("/top/hanoi-3?period=day&by=moves", 200, next+`" aria-current="false">next ›`, "/top/hanoi-4?by=moves&period=day")
	a.toTime(0, 5)
	s.page(next, 200, "‹ previous")
	s.page("/top/hanoi-3?period=week&day=2026-12-20", 200, "from 2026-12-14 to 2026-12-20", "‹ earlier", "later ›")
	a.clock.jump(100 * day)
	s.page("/top/hanoi-3?day=2026-12-24", 200, "no longer kept")
	contains(t, a.guest().ok("top hanoi-3 --day 2026-12-24"), "no longer kept")
	s.page("/top/daily-hanoi?day=2026-12-24", 200, "Nobody is on this table")
}

func TestAnAverageADotAndAnUnrankedRunLeadSomewhere(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	term := a.player("ada").open("play fifteen-3x3")
	var runs []string
	for _, seconds := range []time.Duration{9, 3, 4, 2, 5, 0} {
		runs = append(runs, term.eight(seconds*time.Second))
	}
	s, five := a.site(), "/runs/"+strings.Join(runs[:5], ",")
	s.page("/top/fifteen-3x3?by=ao5", 200, five)
	s.page("/player/ada", 200, five, `<a href="/run/`+runs[0]+`" aria-label=`)
	equal(t, "dropped", strings.Count(s.page(five, 200, "average 4.000s", "/run/"+runs[4]), ">dropped<"), 2)
	s.page("/runs/"+strings.Repeat(runs[0]+",", 4)+runs[0], 404)
	s.page("/run/"+runs[5], 200, "faster than 30 strokes a second")
}

func TestEveryErrorOfTheAPIIsJSON(t *testing.T) {
	t.Parallel()
	s := start(t).site()
	isJSON := func(body string) { equal(t, body, json.Valid([]byte(body)) && strings.Contains(body, `"error"`), true) }
	isJSON(s.page("/api", 404))
	isJSON(s.page("/api/top/snake?"+strings.Repeat("x", 3000), 414))
	response, err := http.Post(s.URL+"/api/news", "", nil)
	check(t, err)
	defer response.Body.Close()
	isJSON(string(must(io.ReadAll(response.Body))))
	var status int
	var body string
	for tries := 0; status != http.StatusTooManyRequests && tries < 200; tries++ {
		status, body, _ = s.fetch("/api/modes")
	}
	isJSON(body)
}
