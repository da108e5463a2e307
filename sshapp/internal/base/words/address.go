package words

import (
	"slices"
	"strings"
)

// Address says how people reach an arcade, over SSH and on the web. Either part may be empty.
type Address struct {
	Connect string // the command, such as "ssh arcade.example.com"
	Site    string // the web site's URL, with no slash at its end
	// Private is set if the site has only its front page and the clubs' secret pages.
	Private bool
}

// WithTerminal returns the ssh command that opens one of the arcade's screens, such as "ssh -t arcade.example.com play snake".
func (a Address) WithTerminal(screen string) string {
	return strings.TrimSpace(strings.Replace(a.Connect, "ssh", "ssh -t", 1) + " " + screen)
}

// ByText returns the command for playing in plain lines of text.
func (a Address) ByText() string {
	if a.Connect == "" {
		return "arcade play --text"
	}
	return a.Connect + " text"
}

// Link returns the URL of a public page on the site, or "" if there is no site or the site is private.
func (a Address) Link(path string) string {
	if a.Site == "" || a.Private {
		return ""
	}
	return a.Site + path
}

// Invitation returns the lines that end a text for sharing: the ssh command and the link to the page at path, leaving out either if it is
// empty.
func (a Address) Invitation(path string) []string {
	return slices.DeleteFunc([]string{a.Connect, a.Link(path)}, func(line string) bool { return line == "" })
}

// MakeKey is the command that makes an SSH key. It is the same on Linux, macOS and Windows.
const MakeKey = "ssh-keygen -t ed25519"

// HowToMakeKey tells someone who has no key what to do. It begins with a small letter.
const HowToMakeKey = "on your own computer, run " + MakeKey + ", press Enter at each question, and connect again"
