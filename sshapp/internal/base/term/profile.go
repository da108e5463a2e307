package term

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
)

// Abilities is what a terminal can show.
type Abilities struct {
	Colours colorprofile.Profile // ASCII stands for none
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

// WantsText reports whether the variables are those of a screen reader's user, or of a terminal that cannot draw.
func WantsText(environ []string) bool {
	return variable(environ, "TERM") == "dumb" || !slices.Contains([]string{"", "0", "false"}, variable(environ, "ACCESSIBLE"))
}

// Detect goes by the client's variables alone. It runs no program and reads no file.
func Detect(environ []string) Abilities {
	get := func(name string) string { return variable(environ, name) }
	name := get("TERM")
	ancient := name == "dumb" || strings.HasPrefix(name, "vt") && !strings.HasPrefix(name, "vte")
	family, _, _ := strings.Cut(name, "-")
	console := family == "linux" // whose usual fonts lack half blocks
	// Only a locale that names another charset is believed: C is often set by mistake.
	_, charset, named := strings.Cut(strings.ToLower(cmp.Or(get("LC_ALL"), get("LC_CTYPE"), get("LANG"))), ".")
	a := Abilities{Colours: colorprofile.ASCII, Unicode: !ancient && !console && (!named || strings.HasPrefix(charset, "utf"))}
	if get("NO_COLOR") == "" && !ancient && !strings.HasSuffix(name, "-mono") && !strings.HasSuffix(name, "-m") {
		a.Colours = max(colorprofile.ANSI, colorprofile.Env([]string{"TERM=" + plainName(name), "COLORTERM=" + get("COLORTERM")}))
	}
	return a
}

// plainName keeps the library from taking a terminal for st or Rio, which have true colour, because its name has those letters in it.
func plainName(name string) string {
	family, _, _ := strings.Cut(name, "-")
	if family == "st" || family == "rio" || strings.Contains(name, "ghostty") ||
		!strings.Contains(name, "st") && !strings.Contains(name, "rio") {
		return name
	}
	return "xterm-256color"
}
