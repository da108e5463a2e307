package command

import (
	"strings"
	"testing"
	"unicode"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

func FuzzCommandLine(f *testing.F) {
	for _, line := range []string{
		"", "top snake --by score --limit=3 --json", "top --day 0000-01-01 --period week",
		"name 'a\x1b[2J'", "top --\x9b", "help help", "\"", "''",
		"admin ban ::/0", "admin announce \u202e", "admin link a ssh-ed25519 AAAA", "link -",
		"replay zzzzzzzzzzzzzzz --cast", "help admin", "--", "top -- -h",
	} {
		f.Add(line)
	}
	b := backendtest.Open(f, clock.System{})
	f.Fuzz(func(t *testing.T, line string) {
		always := func() bool { return true }
		visitor, err := b.Accounts.Arrive(accounts.Arrival{Fingerprint: "key", HasAdminKey: always, Dismiss: func(string) {}})
		if err != nil {
			t.Fatal(err)
		}
		defer b.Leave(visitor)
		var out strings.Builder
		if _, err := (&Player{Backend: b, Visitor: visitor, Out: &out, Address: words.Address{Connect: "ssh host"}}).Run(t.Context(),
			line); err != nil {
			words.Complain(&out, err)
		}
		if out.Len() == 0 || strings.ContainsFunc(out.String(), func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
			t.Fatalf("%q gave %q", line, out.String())
		}
	})
}
