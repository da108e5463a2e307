// Package command implements the commands that can be typed after "ssh HOST" or "arcade admin", and writes their output as text or JSON.
//
// The lists of commands are Player.commands in player.go, and Admin.commands in admin.go.
package command

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/typed"
)

func usageError(format string, args ...any) error {
	return words.UsageError{Message: fmt.Sprintf(format, args...)}
}

func asUsageError(err error) error { return words.UsageError{Message: err.Error()} }

// unknownCommandError is the usage error for a first word that is none of a root's commands.
type unknownCommandError struct {
	error
	root *cobra.Command
}

func (e unknownCommandError) Unwrap() error { return e.error }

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

// many is the value of most for a command that takes any number of arguments.
const many = math.MaxInt

// newCommand returns a command that takes from least to most arguments.
func newCommand(use, summary string, least, most int, run func(args []string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: summary, DisableFlagsInUseLine: true, ValidArgsFunction: cobra.NoFileCompletions,
		Args: func(c *cobra.Command, args []string) error {
			if len(args) < least {
				return usageError("an argument is missing; usage: %s", c.UseLine())
			}
			if len(args) > most {
				return usageError("%s is one argument too many; usage: %s", words.Quote(args[most]), c.UseLine())
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error { return run(args) },
	}
}

// newJSONCommand is like newCommand, and adds the flag --json.
func newJSONCommand(use, summary string, least, most int, run func(args []string, asJSON bool) error) *cobra.Command {
	var asJSON bool
	c := newCommand(use, summary, least, most, func(args []string) error { return run(args, asJSON) })
	c.Flags().BoolVar(&asJSON, "json", false, "write JSON")
	return c
}

// withSubcommands adds subcommands to c, and makes c refuse any argument that is not the name of one.
func withSubcommands(c *cobra.Command, commands ...*cobra.Command) *cobra.Command {
	own := c.Args
	c.Args = func(c *cobra.Command, args []string) error {
		if len(args) > 0 {
			return usageError("%s has no command %s;%s %s --help lists them",
				c.Name(), words.Quote(args[0]), suggest(args[0], c), strings.TrimSpace(c.CommandPath()))
		}
		return own(c, args)
	}
	c.AddCommand(commands...)
	return c
}

// programFlags returns the names of the global flags of the program that the arcade runs in. It lists them only once, because pflag sorts
// them in place at first use, which would be a data race between two sessions.
var programFlags = sync.OnceValue(func() (names []string) {
	pflag.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	return names
})

// newRoot returns a Cobra root that holds the commands and writes to out. The prefix is what a user types before a command.
func newRoot(prefix string, out io.Writer, commands ...*cobra.Command) *cobra.Command {
	root := &cobra.Command{
		Use: "arcade", Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: prefix},
		SilenceErrors: true, SilenceUsage: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	// Without these Cobra would use the process's own streams.
	root.SetOut(out)
	root.SetErr(io.Discard)
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		if typed.IsDashedWord(err) {
			return usageError("%.200s; put -- before a name that starts with a dash; usage: %s", err, c.UseLine())
		}
		if asked, _ := c.Flags().GetBool("help"); asked { // --help came before the bad flag
			return c.Help()
		}
		return usageError("%.200s; usage: %s", err, c.UseLine())
	})
	root.SetHelpFunc(func(c *cobra.Command, _ []string) {
		_ = c.Flags().MarkHidden("help") // Cobra has added it
		width := 80
		if _, spoken := out.(speech); spoken {
			width = 0
		}
		text := fmt.Sprintf("usage: %s\n\n%s.\n%s", strings.TrimSpace(c.UseLine()), words.Sentence(c.Short), c.Flags().FlagUsagesWrapped(width))
		_ = say(out, strings.TrimSuffix(text, "\n")) // a help function cannot return an error
		if c.HasSubCommands() {
			_ = append(grid{{}}, summaries(c.Commands())...).write(out) // as above
		}
	})
	// Cobra gives every root the global flags of the program. Shadow them, so that no client can set them.
	for _, name := range programFlags() {
		root.PersistentFlags().Func(name, "", func(string) error { return errors.New("unknown flag") })
		_ = root.PersistentFlags().MarkHidden(name)
	}
	for _, c := range commands {
		typed.Forgive(c.Flags())
	}
	root.AddCommand(commands...)
	return root
}

// execute runs the command that args name, in any letter case. "help top" is
// "top --help", and a request for help with no command is answered by overview.
func execute(root *cobra.Command, args []string, overview func() error) error {
	if len(args) == 0 || slices.Contains([]string{"help", "--help", "-h"}, args[0]) {
		if len(args) < 2 {
			return overview()
		}
		args = []string{args[1], "--help"}
	}
	name := strings.ToLower(args[0])
	// This also keeps out the commands that Cobra adds, such as __complete.
	if !slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == name }) {
		return unknownCommandError{usageError("there is no command %s;%s %s lists them",
			words.Quote(args[0]), suggest(name, root), strings.TrimSpace(root.DisplayName()+" help")), root}
	}
	args = append([]string{name}, args[1:]...)
	if c, _, _ := root.Find(args[:1]); c.HasSubCommands() && len(args) > 1 {
		args[1] = strings.ToLower(args[1])
	}
	root.SetArgs(args)
	return root.Execute()
}

// suggest returns a "did you mean" for an unknown command. It looks for the word in the commands' summaries, so that "scores" finds top,
// and then for a similar spelling, so that "tpo" does too.
func suggest(word string, root *cobra.Command) string {
	var names []string
	for _, c := range root.Commands() {
		if stem := strings.TrimSuffix(word, "s"); len(stem) > 4 && slices.Contains(strings.Fields(c.Short), stem) {
			return typed.DidYouMean(c.Name())
		}
		names = append(names, c.Name())
	}
	return typed.DidYouMean(typed.Nearest(word, names))
}

func summaries(commands []*cobra.Command) (list grid) {
	for _, c := range commands {
		list.add("", c.Use, c.Short)
	}
	return list
}

// Confirm asks a person a question. It is nil where there is no terminal, so that scripts are never asked.
type Confirm func(question string) (yes bool)

var errDeclined = errors.New("nothing was changed")

func (c Confirm) unless(sure bool) Confirm {
	if sure {
		return nil
	}
	return c
}

func (c Confirm) ask(question string) error {
	if c != nil && !c(question) {
		return errDeclined
	}
	return nil
}
