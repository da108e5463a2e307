package typed

import (
	"testing"

	"github.com/spf13/pflag"
)

func TestOnlyWhatIsCloseIsOffered(t *testing.T) {
	for word, want := range map[string]string{"bogus": "", "left": "", "xy": "", "snek": "snake",
		"tpo": "top", "SEVRE": "serve", "sol": "solve", "solev": "solve"} {
		if got := Nearest(word, []string{"serve", "solve", "text", "me", "top", "bans", "snake"}); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}

func TestFlagsAsPeopleTypeThem(t *testing.T) {
	for _, c := range [][3]string{
		{"b", "Yes", "true"}, {"b", "off", "false"}, {"b", "maybe", ""}, {"n", "08", "8"}, {"n", "010", "10"}, {"n", "0", "0"}, {"n", "ten", ""},
		{"d", "1d", "24h0m0s"}, {"d", "1w12h", "180h0m0s"}, {"d", "0", "0s"}, {"d", "15", ""}, {"d", "999999999d", ""},
		{"d", "1M", ""}, {"d", "1M15D", ""}, {"d", "1m", "1m0s"}, {"d", "7D", "168h0m0s"}, {"d", "1H30M", "1h30m0s"},
	} {
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		flags.Bool("b", false, "")
		flags.Int("n", 0, "")
		flags.Duration("d", 0, "")
		Forgive(flags)
		if err := flags.Set(c[0], c[1]); (err != nil) != (c[2] == "") || err == nil && flags.Lookup(c[0]).Value.String() != c[2] {
			t.Errorf("%v: got %v, %v", c, flags.Lookup(c[0]).Value, err)
		}
	}
}
