package e2e

import (
	"html"
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

func TestAChangeInOneWindowTouchesOneSetting(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob := a.player("ada"), a.player("bob")
	lobby := ada.open("").see("Together")
	steering := ada.open("").visit("Settings").choose("Steering keys")
	stale := ada.open("").visit("Settings").pressUntil(down, "▸ Watching")
	ada.open("").visit("Settings").choose("Watching")

	lobby.press("u")
	steering.press("ijkl")
	stale.press(enter) // it still shows "allowed", so this too means off
	bob.open("watch ada").ends(1, "turned watching off")
	contains(t, ada.ok("export"), `"ascii":true`, `"ijkl"`)
}

func TestAPlayerWhoComesBackIsToldOfTheirWatcher(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	playing := ada.open("play hanoi").press(enter + "13")
	watcher := a.player("bob").open("watch ada").see("1/31")
	playing.see("1 watching").quit()
	watcher.see("ada has left")

	playing = ada.open("play hanoi").see("1 watching")
	watcher.see("1/31")
	settings := ada.open("").visit("Settings").choose("Watching")
	watcher.see("turned watching off")
	settings.press(enter)
	watcher.press("x").see("1/31")
	playing.see("1 watching").quit()

	byText := ada.open("text hanoi").send("start" + enter).see("Someone is watching")
	watcher.quit()
	byText.see("Nobody is watching")
}

func TestARaceThatIsOpenedInAClubIsTheClubs(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob, eve := a.player("ada"), a.player("bob"), a.player("eve")
	ada.found("floor3", bob)
	bob.open("")
	a.clock.advance(time.Minute) // for the news of who is online
	host := ada.open("").choose("Together").pressUntil("e", `\[floor3\]`)
	for _, opening := range []string{"Race the club", "bob"} {
		code := host.see(opening).press(home).choose(opening).raceCode()
		eve.open("join "+code).ends(1, "club")
		bob.open("join " + code).see("ada").quit()
		host.pressUntil("q", "Together")
	}
}

func TestAPrivateArcadesSiteNamesNobodyOutsideTheClubsPages(t *testing.T) {
	t.Parallel()
	private := func(c *sshapp.Config) { c.AllowKeys, c.PublicURL = keyFile(t, "lovelace"), "https://arcade.test" }
	a := start(t, unrationed, private)
	ada, s := a.player("lovelace"), a.site()
	run := ada.tower(time.Second)
	daily := ada.open("play daily-hanoi").press(enter).see("Moves")
	a.clock.advance(time.Minute)
	daily.send(daily.scatteredKeys()).saved()
	a.clock.advance(time.Second)
	lacks(t, daily.press("g").see("Beat me").screen()+ada.ok("share"), "arcade.test/")

	for _, path := range []string{
		"/top/hanoi-3", "/season", "/season/2026-12", "/player/lovelace", "/run/" + run, "/run/" + run + "/frames",
		"/api/top/hanoi-3", "/api/season", "/api/season/2026-12", "/api/news",
	} {
		lacks(t, s.page(path, http.StatusNotFound, "This arcade is private"), "lovelace")
	}
	lacks(t, s.page("/", http.StatusOK, "ssh", "This arcade is private"), "lovelace")

	ada.found("floor3")
	club := regexp.MustCompile(`https://arcade.test(/club/\w+)`).FindStringSubmatch(ada.ok("club page floor3"))[1]
	pages := s.page(club, http.StatusOK, "lovelace") + s.page(club+"/top/hanoi-3", http.StatusOK, "lovelace", "1.000s") +
		s.page("/", http.StatusOK) + s.page("/nowhere", http.StatusNotFound)
	for _, link := range regexp.MustCompile(`href="(/[^"#]*)`).FindAllStringSubmatch(pages, -1) {
		s.page(html.UnescapeString(link[1]), http.StatusOK)
	}

	opened := start(t, private, func(c *sshapp.Config) { c.WebPublic = true })
	opened.player("lovelace").tower(time.Second)
	opened.site().page("/top/hanoi-3", http.StatusOK, "lovelace")
}
