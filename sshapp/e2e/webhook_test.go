package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

// mockChat starts a webhook server. Each post is sent on posts as its path and its text, unless refuse has answered the post and returned
// true.
func mockChat(t *testing.T, refuse func(http.ResponseWriter, *http.Request) bool) (address string, posts chan string) {
	posts = make(chan string, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var post struct{ Text string }
		body, _ := io.ReadAll(r.Body) // an empty text fails the test
		_ = json.Unmarshal(body, &post)
		if refuse == nil || !refuse(w, r) {
			posts <- r.URL.RequestURI() + " " + post.Text
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, posts
}

func postingTo(address string) option { return func(c *sshapp.Config) { c.Webhook = address } }

// retries waits until the log has announced n retries of the webhook.
func (a *arcade) retries(n int) {
	a.t.Helper()
	eventually(a.t, fmt.Sprint("retry ", n), func() bool { return strings.Count(a.log.String(), "webhook failed; will retry") == n })
}

func TestARecordJustBeforeAStopIsPostedOnceToTheAddressThatTakesIt(t *testing.T) {
	t.Parallel()
	for given, want := range map[string]string{
		"/services/T0/B0/token":                "/services/T0/B0/token",
		"/api/webhooks/12/token":               "/api/webhooks/12/token/slack",
		"/api/webhooks/12/token/slack":         "/api/webhooks/12/token/slack",
		"/api/v10/webhooks/12/to-ken/?wait=no": "/api/v10/webhooks/12/to-ken/slack?wait=no",
	} {
		address, posts := mockChat(t, nil)
		a := start(t, postingTo(address+given))
		a.player("ada").tower(time.Second)
		a.stop()
		equal(t, "posts by the end of the stop", len(posts), 1)
		contains(t, <-posts, want+" New record")
		a.open()
		a.stop()
		equal(t, "posts after a restart", len(posts), 0)
	}
}

func TestAChatThatNeverAnswersDelaysNoStopAndGetsTheNewsAfterTheNextStart(t *testing.T) {
	t.Parallel()
	var answers atomic.Bool
	address, posts := mockChat(t, func(_ http.ResponseWriter, r *http.Request) bool {
		if answers.Load() {
			return false
		}
		<-r.Context().Done()
		return true
	})
	a := start(t, postingTo(address))
	a.player("ada").tower(time.Second)
	a.stop()
	lacks(t, a.log.String(), "no answer within") // which a stop that waited for the post's own timeout would log
	answers.Store(true)
	a.open()
	a.clock.advance(5 * time.Second)
	contains(t, receive(t, posts), "New record", "`ada`")
	a.stop()
	a.open()
	a.stop()
	equal(t, "posts after another restart", len(posts), 0)
}

func TestDiscordsLongWaitIsKeptAlsoOverARestart(t *testing.T) {
	t.Parallel()
	for path, twoHours := range map[string]string{"/api/webhooks/12/token": "7200000", "/api/v10/webhooks/12/token": "7200.0"} {
		var tries atomic.Int32
		address, posts := mockChat(t, func(w http.ResponseWriter, _ *http.Request) bool {
			if tries.Add(1) > 1 {
				return false
			}
			w.Header().Set("X-RateLimit-Reset-After", "0.4")
			w.WriteHeader(http.StatusTooManyRequests)
			fmt.Fprintf(w, `{"message": "You are being rate limited.", "retry_after": %s}`, twoHours)
			return true
		})
		a := start(t, postingTo(address+path))
		a.player("ada").tower(time.Second)
		a.clock.advance(5 * time.Second)
		a.retries(1)
		contains(t, a.log.String(), "in=2h0m0s")
		a.stop()
		a.open()
		a.clock.jump(2*time.Hour - time.Second)
		a.stop()
		equal(t, "tries before the time is up", tries.Load(), 1)
		a.open()
		a.clock.advance(5 * time.Second)
		contains(t, receive(t, posts), "`ada`")
	}
}

func TestRateLimitsDropNoNewsButFailuresDo(t *testing.T) {
	t.Parallel()
	for status, retries := range map[int]int{http.StatusTooManyRequests: 7, http.StatusBadGateway: 4} {
		var tries atomic.Int32
		address, posts := mockChat(t, func(w http.ResponseWriter, _ *http.Request) bool {
			refused := tries.Add(1) <= 7
			if refused {
				w.WriteHeader(status)
			}
			return refused
		})
		a := start(t, postingTo(address))
		a.player("ada").tower(time.Second)
		eventually(t, "a post, or its end", func() bool {
			a.clock.jump(10 * time.Minute)
			return len(posts) > 0 || strings.Contains(a.log.String(), "news is dropped")
		})
		a.retries(retries)
		equal(t, "the news has arrived", len(posts) == 1, status == http.StatusTooManyRequests)
	}
}

func TestTheChatGetsOnePostForADay(t *testing.T) {
	t.Parallel()
	address, posts := mockChat(t, nil)
	a := start(t, postingTo(address), func(c *sshapp.Config) { c.PublicURL = "https://arcade.example.com" })
	ada, bob := a.player("ada"), a.player("b.ob")
	ada.dailyRun(time.Minute)
	bob.dailyRun(2 * time.Minute)
	a.toTime(0, 30)
	bob.dailyRun(time.Minute) // this belongs to the next day, so it must not change the week's leader in the post
	a.clock.advance(40 * time.Minute)
	equal(t, "the post", receive(t, posts), "/ Friday, December 25: 2 played\n1. `ada` 67\n2. `b.\u2060ob` 50\n"+
		"`ada` leads the week with 67 points https://arcade.example.com/season/2026-12-25")
	a.stop()
	equal(t, "further posts", len(posts), 0)
}

func TestOnlyAnOpenRoomsPodiumIsPosted(t *testing.T) {
	t.Parallel()
	address, posts := mockChat(t, nil)
	a := start(t, postingTo(address))
	ada, bob := a.player("ada"), a.player("bob")
	ada.found("floor3", bob)
	match := func(flags string, beforeTheStart func(host *terminal)) {
		host := ada.open("race hanoi-3 --rounds 1" + flags)
		other := bob.open("join " + host.raceCode()).see("ada")
		beforeTheStart(host)
		host.choose("Start round").see("Starting in 3")
		a.clock.advance(3 * time.Second)
		host.see("0/7")
		a.clock.advance(2 * time.Second)
		host.press(threeRings + "m").choose("End the round").see("wins the match").quit()
		other.quit()
	}
	match(" --club floor3", func(*terminal) {})
	match("", func(host *terminal) { host.press("m").choose("Door").see("locked").press("q") })
	match("", func(*terminal) {})
	a.stop()
	equal(t, "the post", receive(t, posts), "/ 2 played a match of 1 round. Stars: `ada` 100")
	equal(t, "further posts", len(posts), 0)
	a.open()
	equal(t, "matches in a player's news", strings.Count(bob.news(), "match"), 3)
	equal(t, "matches in the public news", strings.Count(a.guest().news(), "match"), 1)
}

func TestAfterALongStopTheChatGetsNoStaleDays(t *testing.T) {
	t.Parallel()
	address, posts := mockChat(t, nil)
	a := start(t, postingTo(address))
	a.player("ada").dailyRun(time.Minute)
	a.player("bob").dailyRun(2 * time.Minute)
	a.stop()
	a.clock.jump(5 * day)
	a.open()
	a.clock.advance(10 * time.Minute)
	contains(t, a.key("ada").news(), "won Daily Hanoi")
	a.stop()
	equal(t, "posts", len(posts), 0)
}
