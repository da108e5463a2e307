package command

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// maxText is the length of the longest reason or message, in characters.
const maxText = 200

// textFlags are the flags whose value is free text.
var textFlags = []string{"--reason", "--message"}

// rejoinTexts joins the words after --reason or --message into one argument, up to the next flag or "--". The ssh client joins its
// arguments with spaces, so the quotes that were typed around a text never arrive. A text that has a space in it did keep its quotes, and
// is left as it is.
func rejoinTexts(args []string) (joined []string) {
	for len(args) > 0 && args[0] != "--" {
		flag, text, attached := strings.Cut(args[0], "=")
		if !slices.Contains(textFlags, flag) || !attached && len(args) == 1 {
			joined, args = append(joined, args[0]), args[1:]
			continue
		}
		if !attached {
			text, args = args[1], args[1:]
		}
		args = args[1:]
		for quoted := strings.Contains(text, " "); !quoted && len(args) > 0 && !strings.HasPrefix(args[0], "--"); args = args[1:] {
			text += " " + args[0]
		}
		joined = append(joined, flag+"="+text)
	}
	return append(joined, args...)
}

// dashedWord matches a word that looks like a flag, even with one dash too few or with a word processor's dash.
var dashedWord = regexp.MustCompile(`^\p{Pd}+([a-z]+)(=|$)`)

// freeText is the value of one of the textFlags.
type freeText struct {
	command *cobra.Command
	text    string
	given   bool
	after   int // how many of the command's arguments came before the text
}

// addTextFlag gives a command a flag that takes free text. The command then refuses to run if it has arguments on
// both sides of the text, because the later ones could be the rest of a text whose quotes were forgotten.
// It also refuses a text that has swallowed one of its flags.
func addTextFlag(c *cobra.Command, name, usage string) *freeText {
	t, checkRest := &freeText{command: c}, c.Args
	c.Flags().Var(t, name, usage)
	c.Args = func(c *cobra.Command, args []string) error {
		if n := utf8.RuneCountInString(t.text); n > maxText {
			return usageError("--%s takes up to %d characters, not %d", name, maxText, n)
		}
		for word := range strings.FieldsSeq(t.text) {
			if found := dashedWord.FindStringSubmatch(word); found != nil && c.Flags().Lookup(found[1]) != nil {
				return usageError("%s could be the flag --%s, or a part of the text of --%s; is that text missing?", words.Quote(word), found[1], name)
			}
		}
		if t.after > 0 && t.after < len(args) {
			return usageError("%s could be an argument, or more of the text of --%s; put the text last, in quotes",
				words.Quote(args[t.after]), name)
		}
		err := checkRest(c, args)
		if err != nil && t.given && len(args) == 0 {
			return usageError("the text of --%s is %s, so %v; put the text last", name, words.Quote(t.text), err)
		}
		return err
	}
	return t
}

// Set implements pflag.Value.
func (t *freeText) Set(text string) error {
	t.text, t.given, t.after = text, true, t.command.Flags().NArg()
	return nil
}

// String returns the text as it may be shown.
func (t *freeText) String() string { return strings.TrimSpace(words.Printable(t.text)) }

// Type implements pflag.Value.
func (*freeText) Type() string { return "string" }
