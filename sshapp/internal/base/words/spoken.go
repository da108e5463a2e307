package words

import (
	"regexp"
	"strings"
)

var (
	signs = strings.NewReplacer("×", " by ", "#", "rank ", " ·", ",", "★", "", "…", "")
	// spellings are what a speech synthesiser would spell, or take for metres.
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

// Spoken makes plain sentences of a text. A line that starts with a space is for pasting, so it gets no full stop.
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
