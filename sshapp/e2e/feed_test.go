package e2e

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

type feedEntry struct {
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Content string    `xml:"content"`
	Updated time.Time `xml:"updated"`
	Link    struct {
		URL string `xml:"href,attr"`
	} `xml:"link"`
}

func (s site) feed(path string) []feedEntry {
	s.t.Helper()
	var feed struct {
		XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		Entries []feedEntry `xml:"entry"`
	}
	check(s.t, xml.Unmarshal([]byte(s.page(path, 200)), &feed))
	return feed.Entries
}

func TestAFeedHasEachClosedDayOnce(t *testing.T) {
	t.Parallel()
	a, ada, _ := friendsOnDayThree(t, func(c *sshapp.Config) { c.PublicURL, c.Title = "https://example.com", "R&D <fun>" })
	site, page := a.site(), ada.clubPage("floor3")
	site.page(page, 200, `href="`+page+`/feed"`)
	friday := site.feed(page + "/feed")
	equal(t, "entries while Sunday is open", len(friday), 1)
	equal(t, "Friday", friday[0].Content,
		"floor3, Friday, December 25: 2 played<br>\n1. ada 67<br>\n2. bob 50<br>\nada leads the week with 67 points")
	equal(t, "its link", friday[0].Link.URL, "https://example.com"+page)

	ada.tower(time.Second)
	a.clock.jump(day)
	inClub, public := site.feed(page+"/feed"), site.feed("/feed")
	equal(t, "Friday's entry, a day later", inClub[1], friday[0])
	contains(t, inClub[0].Content, "bob wins the week with 123 points")
	equal(t, "public entries", len(public), 3)
	contains(t, public[1].Title+public[2].Content+public[2].Link.URL, "New record", "3 played", "cyd", "/season/2026-12-25")

	ada.ok("club page floor3 --off")
	site.page(page+"/feed", 404)
}

func TestAPrivateArcadeHasOnlyItsClubsFeeds(t *testing.T) {
	t.Parallel()
	keys := filepath.Join(t.TempDir(), "keys")
	check(t, os.WriteFile(keys, []byte(publicKeyOf("ada")), 0o600))
	a := start(t, func(c *sshapp.Config) { c.AllowKeys = keys })
	ada := a.player("ada")
	ada.found("floor3")
	ada.dailyRun(time.Minute)
	a.clock.jump(day)
	lacks(t, a.site().page("/feed", 404)+a.site().page("/", 200), "ada", `href="/feed`)
	equal(t, "entries", len(a.site().feed(ada.clubPage("floor3")+"/feed")), 1)
}
