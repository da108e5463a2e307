package words

import (
	"slices"
	"strings"
)

// Address is how people reach an arcade. Either part may be empty.
type Address struct {
	Connect string // the command, such as "ssh arcade.example.com"
	Site    string // the web site's URL, with no slash at its end
	// Private is set if the site has only its front page and the clubs' secret pages.
	Private bool
}

// WithTerminal returns the command that opens a screen.
func (a Address) WithTerminal(screen string) string {
	return strings.TrimSpace(strings.Replace(a.Connect, "ssh", "ssh -t", 1) + " " + screen)
}

// ByText returns the command with which one plays by text.
func (a Address) ByText() string {
	if a.Connect == "" {
		return "arcade play --text"
	}
	return a.Connect + " text"
}

// Link returns the URL of a public page, or "" if the site has none.
func (a Address) Link(path string) string {
	if a.Site == "" || a.Private {
		return ""
	}
	return a.Site + path
}

// Invitation returns the lines that end a shared text, which is about a page.
func (a Address) Invitation(path string) []string {
	return slices.DeleteFunc([]string{a.Connect, a.Link(path)}, func(line string) bool { return line == "" })
}
