package words

import (
	"regexp"
	"strings"
)

var (
	signs = strings.NewReplacer("×", " by ", " ·", ",", "★", "", "…", "")
	// spellings rewrite the times and spacing that a speech synthesiser would read badly, such as "5m", which it takes for metres.
	spellings = []struct {
		written *regexp.Regexp
		spoken  string
	}{
		{regexp.MustCompile(`\b(\d+):(\d\d):0?(\d+\.\d{3})\b`), "$1 hours $2:$3"},
		{regexp.MustCompile(`\b0?(\d+):0?(\d+\.\d{3})\b`), "$1 minutes $2 seconds"},
		{regexp.MustCompile(`(\d\.\d{3})s\b`), "$1 seconds"},
		{regexp.MustCompile(`\b(\d+)h 0?(\d+)m\b`), "$1 hours $2 minutes"},
		{regexp.MustCompile(`\b(0 hours |(1 hour|1 minute)s)`), "$2"},
		{regexp.MustCompile(`: +`), ": "},
		{regexp.MustCompile(`  +`), ", "},
	}
)

// Spoken rewrites a text as plain sentences for a screen reader. A line that starts with a space is meant for pasting, so it gets no full
// stop.
func Spoken(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		said := signs.Replace(strings.TrimSpace(line))
		for _, s := range spellings {
			said = s.written.ReplaceAllString(said, s.spoken)
		}
		if said == "" {
			continue
		}
		if !strings.ContainsAny(said[len(said)-1:], ".!?:") && line[0] != ' ' {
			said += "."
		}
		out.WriteString(said + "\n")
	}
	return out.String()
}
