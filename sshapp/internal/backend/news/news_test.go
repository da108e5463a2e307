package news_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
)

var operator = audit.Actor{By: audit.Host}

// In each case ada has set a record of 9 s, and then bob one of 5 s.
func TestWhatTheNewsSaysAfterAChange(t *testing.T) {
	const adas, bobs = "New record in Hanoi 3 rings: ada, 9.000s, 7 moves", "New record in Hanoi 3 rings: bob, 5.000s, 7 moves"
	const passed = "bob passed you in Hanoi 3 rings, with 5.000s"
	type arcade = backendtest.Arcade
	for name, c := range map[string]struct {
		change        func(a *arcade, bobs persist.RunID) error
		public, toAda []string
	}{
		"none": {func(*arcade, persist.RunID) error { return nil }, []string{bobs, adas}, []string{passed, bobs, adas}},
		"a slower run is no record": {func(a *arcade, _ persist.RunID) error {
			a.Solve(a.Player("cyd"), "hanoi-3", time.Minute)
			return nil
		}, []string{bobs, adas}, []string{passed, bobs, adas}},
		"a tie is no record": {func(a *arcade, _ persist.RunID) error {
			a.Solve(a.Player("bob"), "hanoi-3", 5*time.Second)
			return nil
		}, []string{bobs, adas}, []string{passed, bobs, adas}},
		"a void": {func(a *arcade, run persist.RunID) error {
			_, err := a.Moderation.Void(operator, run)
			return err
		}, []string{adas}, []string{adas}},
		"a ban": {func(a *arcade, _ persist.RunID) error {
			_, err := a.Moderation.Ban(operator, "bob", 0, "")
			return err
		}, []string{adas}, []string{adas}},
		"a deletion": {func(a *arcade, _ persist.RunID) error {
			_, err := a.Accounts.Delete(accounts.About("bob", operator))
			return err
		}, []string{adas}, []string{adas}},
		"a link": {func(a *arcade, _ persist.RunID) error {
			_, err := a.Accounts.Link(accounts.About("ada", operator), backendtest.Key("bob"))
			return err
		}, []string{strings.Replace(bobs, "bob", "ada", 1), adas}, []string{strings.Replace(bobs, "bob", "ada", 1), adas}},
	} {
		t.Run(name, func(t *testing.T) {
			a := backendtest.Start(t)
			a.Solve(a.Player("ada"), "hanoi-3", 9*time.Second)
			a.Must(c.change(a, a.Solve(a.Player("bob"), "hanoi-3", 5*time.Second).Run.ID))
			if public, toAda := a.NewsOf(""), a.NewsOf("ada"); !slices.Equal(public, c.public) || !slices.Equal(toAda, c.toAda) {
				t.Errorf("everyone reads %q, and ada %q", public, toAda)
			}
		})
	}
}

func TestADaysWinnerIsNewsOnceTheDayHasClosed(t *testing.T) {
	a := backendtest.Start(t)
	a.Solve(a.Player("ada"), "daily-hanoi", time.Minute)
	a.Solve(a.Player("bob"), "daily-hanoi", 2*time.Minute)
	a.Time.Pass(a.Calendar.Closes(a.Calendar.Today()).Sub(a.Time.Now()) - time.Millisecond)
	for _, want := range []int{0, 1, 1} {
		if got := a.NewsOf(""); len(got) != want || want == 1 && !strings.HasPrefix(got[0], "ada won Daily Hanoi of Dec 25: 1:00.000") {
			t.Fatalf("at %v: %q", a.Time.Now(), got)
		}
		a.Time.Pass(time.Millisecond)
	}
}
