package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp"
)

func (u user) season(when string) string {
	u.t.Helper()
	return fmt.Sprint(decode[struct {
		Entries []struct {
			Name   string
			Points int
		}
	}](u, "season --json "+when).Entries)
}

func (u user) news() (texts string) {
	u.t.Helper()
	for _, item := range decode[struct{ News []struct{ Text string } }](u, "news --json").News {
		texts += item.Text + "\n"
	}
	return texts
}

func (u user) dailyRun(took time.Duration) string {
	term, _ := u.daily(took)
	defer term.quit()
	return term.saved()
}

func TestASeasonFromADailyToAMedal(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob, guest := a.player("ada"), a.player("bob"), a.guest()
	won := ada.dailyRun(time.Minute)
	bob.dailyRun(2 * time.Minute)
	a.player("cyd").dailyRun(3 * time.Minute)
	equal(t, "before the day closes", guest.season(""), "[{ada 67} {bob 50} {cyd 40}]")
	equal(t, "today", guest.season("2026-12-25"), "[{ada 67} {bob 50} {cyd 40}]")
	contains(t, bob.ok("share"), "Arcade 2026-12-25\n⬜⬜⬜⬜⬜ Fifteen not played\n🟨🟨🟨⬜⬜ Hanoi 2:00.000, 2nd of 3\n", "50 points, streak 1\nssh ")
	term := bob.open("").press("c").see("2nd of 3")
	contains(t, term.output(), "\x1b]52;c;"+base64.StdEncoding.EncodeToString([]byte(strings.TrimSpace(bob.ok("share")))))
	term.press("q").visit("Season").press(left+left).see("ends today", "67").quit()

	// The server is down when the day and the month end.
	a.stop()
	a.clock.jump(7 * 24 * time.Hour)
	for range 2 {
		a.open()
		a.clock.advance(hold)
		news := guest.news()
		equal(t, "news of the day and of gold in\n"+news,
			strings.Count(news, "ada won Daily Hanoi of Dec 25")+strings.Count(news, "ada won gold for December 2026"), 2)
		a.stop()
	}
	a.open()
	contains(t, guest.ok("season 2026-12 --json"), `{"rank":1,"name":"ada","points":67,"days":1,"medals":[{"season":"2026-12","place":1}]}`)
	term = bob.open("").see("4 new").visit("News").see("cyd won bronze").press(enter).see("December 2026", "ada ★1", "bob ★2").press("qq")
	lacks(t, term.screen(), " new ")

	a.clock.jump(200 * 24 * time.Hour)
	a.admin("void", won)
	equal(t, "after a void", guest.season("2026-12"), "[{bob 50} {cyd 40}]")
	contains(t, guest.news(), "After a correction, bob wins gold for December 2026: 50 points",
		"After a correction, bob wins Daily Hanoi of Dec 25")
	lacks(t, guest.news(), "bob won", "bronze")
	contains(t, bob.ok("share 2026-12-25"), "2:00.000, 1st of 2")
	bob.fails("share 2030-01-01", 2, "a day up to 2027")
	contains(t, guest.ok("top daily-hanoi --day 2026-12-25"), "bob (gold)")
	bob.ok("delete --yes")
	equal(t, "after a deletion", guest.season("2026-12"), "[{cyd 40}]")
	contains(t, guest.news(), "cyd wins gold")
	lacks(t, guest.news(), "bob", "ada")
	guest.fails("season 12", 2, "a month such as")
}

func TestAChallengeTellsBothOfTheFirstTry(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob := a.player("ada"), a.player("bob")
	term := ada.open("play hanoi-3")
	run := term.tower(5 * time.Second)
	a.clock.advance(guardTime)
	term.press("g").see("Beat me at Hanoi 3 rings (5.000s", "challenge "+run).press("q")
	friend := bob.open("challenge " + run).see("Ghost: ada")
	friend.tower(7 * time.Second)
	friend.see("The ghost wins", "Not ranked").tower(time.Second)
	equal(t, "bob's news", strings.Count(bob.news(), "challenge"), 1)
	contains(t, bob.news(), "You lost to ada's challenge in Hanoi 3 rings: 7.000s")
	lacks(t, a.guest().news(), "challenge")

	guest := a.guest().open("challenge " + run).press(enter)
	a.clock.advance(2 * time.Second)
	guest.send(threeRings).see("You beat the ghost")
	eventually(t, "the guest's answer", func() bool { return strings.Contains(ada.news(), "A guest beat your challenge") })
	term.press("q").see("2 new").press("vq").see("1 new").visit("News").press(down + enter).see("by bob")
	equal(t, "table", ada.ranking("hanoi-3"), "ada:5000")
	bob.open("challenge "+ada.dailyRun(time.Minute)).ends(1, "finish your own")
}

func TestAChallengeKeepsItsMovesForNinetyDays(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	term := ada.open("play hanoi-3")
	term.tower(time.Second)
	plain, run := term.tower(4*time.Second), term.tower(5*time.Second)
	a.clock.advance(guardTime)
	term.press("gq")
	for range 50 {
		term.tower(9 * time.Second)
	}
	term.quit()
	a.clock.jump(89 * 24 * time.Hour)
	a.clock.advance(time.Hour)
	ada.fails("replay --cast "+plain, 1, "no longer kept")
	ada.ok("replay --cast " + run)
	a.clock.jump(3 * 24 * time.Hour)
	ada.fails("replay --cast "+run, 1, "no longer kept")
}

func TestTheMessageOfTheDay(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "motd")
	write := func(text string) { check(t, os.WriteFile(file, []byte(text), 0o600)) }
	write("\ufeffPizza at\r\nnoon \x1b[31m\r\n")
	a := start(t, func(c *sshapp.Config) { c.MOTD = file })
	term := a.key("ada").openIn(narrow, "").see("Pizza at noon")
	write(strings.Repeat("long ", 40))
	contains(t, a.server.Reload().Error(), "--motd", "199 characters")
	write("Cake at four")
	check(t, a.server.Reload())
	a.clock.advance(5 * time.Second)
	term.see("Cake at four")
}

func TestTheWebhookGathersWaitsAndKeepsNamesText(t *testing.T) {
	t.Parallel()
	posts, statuses := make(chan string, 10), make(chan int, 3)
	statuses <- http.StatusTooManyRequests
	statuses <- http.StatusOK
	statuses <- http.StatusNotFound
	chat := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var post struct{ Text string }
		_ = json.NewDecoder(r.Body).Decode(&post) // an empty text fails below
		w.Header().Set("Retry-After", "600")
		w.WriteHeader(<-statuses)
		posts <- post.Text
	}))
	defer chat.Close()
	a := start(t, func(c *sshapp.Config) { c.Webhook, c.PublicURL = chat.URL+"/s3cret", "https://arcade.example.com/" })
	run := a.player("_evil.com_").tower(2 * time.Second)
	a.player("bob").tower(time.Second)
	a.clock.advance(5 * time.Second)
	first := receive(t, posts)
	contains(t, first, "New record in Hanoi 3 rings: `_evil.\u2060com_`, 2.000s, 7 moves https://arcade.example.com/run/"+run+"\n", "`bob`")
	eventually(t, "the retry's plan", func() bool { return strings.Contains(a.log.String(), "in=10m0s") })
	a.player("cyd").tower(500 * time.Millisecond)
	equal(t, "posts before the time is up", len(posts), 0)
	eventually(t, "the retry", func() bool {
		a.clock.advance(time.Minute)
		return len(posts) == 2
	})
	equal(t, "the second try", receive(t, posts), first)
	contains(t, receive(t, posts), "`cyd`")
	eventually(t, "the refusal", func() bool { return strings.Contains(a.log.String(), "404") })
	lacks(t, a.log.String(), "s3cret")
}

func TestTheCoachWinsNoChallenge(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	bob := a.player("bob").open("challenge " + ada.tower(time.Minute)).press(enter).press("f")
	bob.repeat(func() {
		a.clock.advance(400 * time.Millisecond)
		bob.press("")
	}, bob.matches("Solved"))
	bob.see("No win: the coach helped").saved()
	contains(t, ada.news(), "bob answered your challenge", "(the coach helped)")
}

func TestMedalsStandWhenAGameIsTakenOut(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada").dailyRun(time.Minute)
	a.clock.jump(7 * day)
	before := a.guest().ok("season 2026-12 --json")
	contains(t, before, `"place":1`)
	a.stop()
	a.config.Games = slices.DeleteFunc(a.config.Games, func(g *games.Game) bool { return g.ID == "hanoi" })
	a.open()
	equal(t, "December", a.guest().ok("season 2026-12 --json"), before)
}

func TestAWeekCountsTheBestFiveDays(t *testing.T) {
	t.Parallel()
	a := start(t, unrationed)
	ada, bob, cyd := a.player("ada"), a.player("bob"), a.player("cyd")
	ada.dailyRun(time.Second) // on the Friday before
	a.clock.jump(3 * day)
	bob.dailyRun(time.Minute)
	for n := range 6 {
		ada.dailyRun(time.Duration(1+n) * time.Minute)
		a.clock.jump(day)
	}
	equal(t, "a week across the new year", ada.season("2026-W53"), "[{ada 219} {bob 67}]")
	contains(t, ada.ok("season 2026-W53 --json"), `"week":"2026-W53","provisional":true`)
	a.site().page("/season/2026-W53", 200, "Week of December 28, 2026", "219")
	ada.open("").visit("Season").press(left).see("[week]", "219")
	ada.fails("season 2027-W54", 2, "2026-W53")

	bob.link(cyd.code()) // December is over, so its row stays apart
	cyd.season("2026-W53")
	cyd.dailyRun(2 * time.Minute)
	caughtUp := cyd.season("2026-W53")
	a.stop()
	a.open()
	equal(t, "the week after a link, worked out anew", cyd.season("2026-W53"), caughtUp)
}

func TestNobodyWinsAloneOrGetsAMedalForNothing(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada, bob := a.player("ada"), a.player("bob")
	ada.dailyRun(time.Minute)
	bob.open("play daily-snake").send(enter).see("Press an arrow").press(up).crash().see("Earns 0 season").saved()
	a.clock.jump(7 * day)
	equal(t, "the month", bob.season("2026-12"), "[{ada 67} {bob 0}]")
	contains(t, bob.news(), "ada won gold")
	lacks(t, bob.news()+bob.ok("season 2026-12")+bob.ok("me"), "won Daily", "won silver", "(silver)", "silver for")
}
