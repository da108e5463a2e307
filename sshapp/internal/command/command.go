// Package command is what can be typed after "ssh HOST" or "arcade admin", with
// its output as text and JSON.
package command

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/arcade/arcade/sshapp/internal/words"
)

func misused(err error) error { return words.UsageError{Message: err.Error()} }

// Status returns the exit status that goes with a command's error.
func Status(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(words.UsageError)):
		return 2
	default:
		return 1
	}
}

// command is one line of a table of commands.
type command struct {
	name, arguments, summary string
	least, most              int // arguments; most is -1 for any number
	// define declares the flags, and returns what to do once they are read.
	define func(*pflag.FlagSet) action
}

type action func(args []string) error

func (c command) synopsis() string { return strings.TrimSpace(c.name + " " + c.arguments) }

func plain(do action) func(*pflag.FlagSet) action { return func(*pflag.FlagSet) action { return do } }

// withJSON gives a command the flag --json.
func withJSON(do func(args []string, asJSON bool) error) func(*pflag.FlagSet) action {
	return func(flags *pflag.FlagSet) action {
		asJSON := flags.Bool("json", false, "write JSON")
		return func(args []string) error { return do(args, *asJSON) }
	}
}

// dispatch runs the command that args name. The prefix is what a user types before it.
func dispatch(out io.Writer, prefix string, commands []command, args []string) error {
	i := slices.IndexFunc(commands, func(c command) bool { return strings.EqualFold(c.name, args[0]) })
	if i < 0 {
		return words.UsageError{Message: fmt.Sprintf("there is no command %s; did you mean %q? %s --help lists them", words.Quote(args[0]), suggest(args[0], commands), prefix)}
	}
	c := commands[i]
	usage := "usage: " + prefix + " " + c.synopsis()
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	do := c.define(flags)
	switch err := flags.Parse(args[1:]); {
	case errors.Is(err, pflag.ErrHelp):
		_, err := fmt.Fprintf(out, "%s\n\n%s.\n%s", usage, words.Sentence(c.summary), flags.FlagUsagesWrapped(80))
		return err
	case err != nil:
		return words.UsageError{Message: fmt.Sprintf("%.200s; %s", err, usage)}
	case flags.NArg() < c.least:
		return words.UsageError{Message: "an argument is missing; " + usage}
	case c.most >= 0 && flags.NArg() > c.most:
		return words.UsageError{Message: words.Quote(flags.Arg(c.most)) + " is one argument too many; " + usage}
	}
	return do(flags.Args())
}

// suggest knows "scores" for what it means, and "tpo" for what it looks like.
func suggest(typed string, commands []command) string {
	var names []string
	for _, c := range commands {
		if word := strings.TrimSuffix(strings.ToLower(typed), "s"); len(word) > 4 && slices.Contains(strings.Fields(c.summary), word) {
			return c.name
		}
		names = append(names, c.name)
	}
	return words.Nearest(typed, names)
}

func asksForHelp(args []string) bool {
	return len(args) == 0 || slices.Contains([]string{"help", "--help", "-h"}, args[0])
}

// helpArgs turns "help top" into "top --help", and returns nil for the whole list.
func helpArgs(args []string) []string {
	if len(args) < 2 {
		return nil
	}
	return []string{args[1], "--help"}
}
