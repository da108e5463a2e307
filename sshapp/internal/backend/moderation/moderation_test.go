package moderation_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
	"github.com/arcade/arcade/sshapp/internal/backend/moderation"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
)

var operator = audit.Actor{By: audit.Host, Reason: "a test"}

// Each case starts with three runs: ada's in 9 s, and bob's in 5 s and 7 s. In the steps, RUN stands for the id of bob's 5 s run, and KEY
// for his fingerprint.
func TestWhatEachChangeDoesToATableAndTheLog(t *testing.T) {
	for steps, want := range map[string]struct{ table, log, refusal string }{
		"void RUN":                       {"bob 7s, ada 9s", "void", ""},
		"void RUN; unvoid RUN":           {"bob 5s, ada 9s", "unvoid void", ""},
		"void RUN; void RUN; unvoid RUN": {"bob 5s, ada 9s", "unvoid void void", ""},
		"unvoid RUN":                     {"bob 5s, ada 9s", "", "is not void"},
		"void zzzz":                      {"bob 5s, ada 9s", "", "there is no run"},
		"ban bob":                        {"ada 9s", "ban", ""},
		"ban BOB":                        {"ada 9s", "ban", ""},
		"ban KEY":                        {"ada 9s", "ban", ""},
		"ban KEY; unban bob":             {"bob 5s, ada 9s", "unban ban", ""},
		"ban bob; void RUN; unban bob":   {"bob 7s, ada 9s", "unban void ban", ""},
		"void RUN; ban bob; unvoid RUN":  {"ada 9s", "unvoid ban void", ""},
		"ban 192.0.2.0/24":               {"bob 5s, ada 9s", "ban", ""},
		"unban bob":                      {"bob 5s, ada 9s", "", "is not banned"},
		"ban nobody":                     {"bob 5s, ada 9s", "", "no fingerprint or address range"},
		"ban SHA256:short":               {"bob 5s, ada 9s", "", "43 characters"},
	} {
		t.Run(steps, func(t *testing.T) {
			a := backendtest.Start(t)
			a.Solve(a.Player("ada"), "hanoi-3", 9*time.Second)
			best := a.Solve(a.Player("bob"), "hanoi-3", 5*time.Second).Run.ID
			a.Solve(a.Player("bob"), "hanoi-3", 7*time.Second)

			var err error
			for step := range strings.SplitSeq(strings.NewReplacer("RUN", best.String(), "KEY", backendtest.Key("bob")).Replace(steps), "; ") {
				a.Must(err)
				err = do(a.Moderation, step)
			}
			if (err != nil) != (want.refusal != "") || !strings.Contains(fmt.Sprint(err), want.refusal) {
				t.Error("refused with", err)
			}
			if table, log := tableOf(a), operatorsLog(a); table != want.table || log != want.log {
				t.Errorf("the table is %q, and the log %q", table, log)
			}
		})
	}
}

func do(m *moderation.Moderator, step string) (err error) {
	action, target, _ := strings.Cut(step, " ")
	run, _ := persist.ParseRunID(target)
	switch action {
	case "void":
		_, err = m.Void(operator, run)
	case "unvoid":
		_, err = m.Unvoid(operator, run)
	case "ban":
		_, err = m.Ban(operator, target, 0, "")
	default:
		_, err = m.Unban(operator, target)
	}
	return err
}

func tableOf(a *backendtest.Arcade) string {
	page, err := a.Scores.Excerpt(scores.MainTable(a.Mode("hanoi-3"), a.Calendar.Today()), 0, 0, 10)
	a.Must(err)
	var rows []string
	for _, row := range page.Rows {
		rows = append(rows, fmt.Sprint(row.Name, " ", row.Run.Time))
	}
	return strings.Join(rows, ", ")
}

func operatorsLog(a *backendtest.Arcade) string {
	entries, err := a.Moderation.Log(10)
	a.Must(err)
	var actions []string
	for _, e := range entries {
		if e.Reason == operator.Reason {
			actions = append(actions, e.Action)
		}
	}
	return strings.Join(actions, " ")
}
