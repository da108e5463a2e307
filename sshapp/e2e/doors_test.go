package e2e

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp"
)

// charged returns the total time that visitors have been charged at a door, which is one of limit.Doors.
func (a *arcade) charged(door string) time.Duration {
	found := regexp.MustCompile(`arcade_charged_seconds_total\{door="` + door + `"\} (\S+)`).FindStringSubmatch(a.get("/metrics"))
	return time.Duration(must(strconv.ParseFloat(found[1], 64)) * float64(time.Second))
}

// charges fails the test unless calling do makes the charges at a door grow by more than least.
func (a *arcade) charges(door, what string, least time.Duration, do func()) {
	a.t.Helper()
	before := a.charged(door)
	do()
	eventually(a.t, "a charge for "+what, func() bool { return a.charged(door)-before > least })
}

func TestEveryCommandPageAndPacketIsCharged(t *testing.T) {
	t.Parallel()
	a := start(t)
	commands := regexp.MustCompile(`(?m)^  ([a-z]+) `).FindAllStringSubmatch(strings.Split(a.guest().ok("help"), "Leaders")[0], -1)
	equal(t, "the list of commands is read", len(commands) > 20, true)
	for _, command := range append(commands, []string{"", "nonsense"}, []string{"", "'"}) {
		a.charges("session", command[1], 0, func() { a.guest().run(command[1] + " --help") })
	}
	a.charges("session", "a commit", 5*time.Millisecond, func() { a.player("ada") })
	a.charges("request", "a page", 0, func() { a.site().page("/", http.StatusOK) })

	client := a.guest().connect()
	a.charges("connection", "pings", 20*time.Millisecond, func() {
		for range 1000 {
			_, _, err := client.SendRequest("keepalive@openssh.com", true, nil)
			check(t, err)
		}
	})
}

// costlyView makes one part of its work take a known time, which must then show in the visitor's charges.
type costlyView struct {
	games.SpeakingView
	part *atomic.Value
}

const costOfWork = 200 * time.Millisecond

func (v costlyView) work(part string) {
	if v.part.CompareAndSwap(part, "") {
		time.Sleep(costOfWork)
	}
}

func (v costlyView) Handle(s games.State, in games.Input) ([]games.Move, error) {
	v.work("key")
	return v.SpeakingView.Handle(s, in)
}

func (v costlyView) Paint(c games.Canvas, s games.State) {
	v.work("frame")
	v.SpeakingView.Paint(c, s)
}

func (v costlyView) Words() []games.KeyHelp {
	v.work("line")
	return v.SpeakingView.Words()
}

func TestKeysFramesAndLinesAreCharged(t *testing.T) {
	t.Parallel()
	var part atomic.Value
	part.Store("")
	a := start(t, func(c *sshapp.Config) {
		newView := c.Games[1].NewView
		c.Games[1].NewView = func() games.View {
			view := costlyView{newView().(games.SpeakingView), &part}
			view.work("opening")
			return view
		}
	})
	var screen *terminal
	talk := a.key("bob").open("text hanoi").see("Type start")
	a.key("ada").open("play hanoi").press(enter + "13").quit()
	for _, c := range []struct {
		part string
		do   func()
	}{
		{"opening", func() { screen = a.key("ada").open("play hanoi") }},
		{"key", func() { screen.press("1") }},
		{"frame", func() { screen.press("") }},
		{"line", func() { talk.send("help" + enter).see("Also rules") }},
	} {
		part.Store(c.part)
		a.charges("session", c.part, costOfWork, c.do)
	}
}

func TestAnOpenQuestionHoldsUpNobodyAtTheSameAddress(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "boss"))
	ada := a.player("ada")
	questions := []*terminal{
		ada.open("delete").see("[y/N]"), ada.open("text").send("delete" + enter).see("yes or no"),
		a.key("boss").open("admin delete ada").see("[y/N]"),
	}
	a.guest().ok("who")
	for _, question := range questions {
		question.send("no"+enter).until("a refusal", question.matches("othing was changed"))
	}
}
