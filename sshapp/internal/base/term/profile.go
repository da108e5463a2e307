package term

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
)

// Abilities is what a terminal can show.
type Abilities struct {
	Colours colorprofile.Profile // colorprofile.ASCII means no colour
	Unicode bool
}

func variable(environ []string, name string) string {
	for _, entry := range slices.Backward(environ) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

// WantsText reports whether a client's environment asks for plain lines of text: TERM is "dumb", or ACCESSIBLE is set, as it is by users of
// screen readers.
func WantsText(environ []string) bool {
	return variable(environ, "TERM") == "dumb" || !slices.Contains([]string{"", "0", "false"}, variable(environ, "ACCESSIBLE"))
}

// Detect works out what a terminal can show from the client's environment variables alone. It runs no program and reads no file.
func Detect(environ []string) Abilities {
	get := func(name string) string { return variable(environ, name) }
	name := get("TERM")
	ancient := name == "dumb" || strings.HasPrefix(name, "vt") && !strings.HasPrefix(name, "vte")
	family, _, _ := strings.Cut(name, "-")
	console := family == "linux" // the Linux console's usual fonts lack half blocks
	// Assume Unicode unless the locale names another character set. The C locale names none, and is often set by mistake.
	_, charset, named := strings.Cut(strings.ToLower(cmp.Or(get("LC_ALL"), get("LC_CTYPE"), get("LANG"))), ".")
	a := Abilities{Colours: colorprofile.ASCII, Unicode: !ancient && !console && (!named || strings.HasPrefix(charset, "utf"))}
	if get("NO_COLOR") == "" && !ancient && !strings.HasSuffix(name, "-mono") && !strings.HasSuffix(name, "-m") {
		a.Colours = max(colorprofile.ANSI, colorprofile.Env([]string{"TERM=" + plainName(name), "COLORTERM=" + get("COLORTERM")}))
	}
	return a
}

// plainName returns the TERM value to give to package colorprofile. That package takes any name that contains "st" or "rio" for the
// terminals st and Rio, which have true colour, so other such names are replaced.
func plainName(name string) string {
	family, _, _ := strings.Cut(name, "-")
	if family == "st" || family == "rio" || strings.Contains(name, "ghostty") ||
		!strings.Contains(name, "st") && !strings.Contains(name, "rio") {
		return name
	}
	return "xterm-256color"
}
