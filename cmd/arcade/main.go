// Command arcade serves a terminal arcade over SSH.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/coreos/go-systemd/v22/journal"
	"github.com/spf13/cobra"

	"github.com/arcade/arcade/sshapp"
	"github.com/arcade/arcade/sshapp/typed"
)

// usageError is a mistake in how a command was typed.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported makes the program exit with status 1 and print nothing more, for a command that has already printed its errors.
var errReported = errors.New("failed")

func main() { os.Exit(report(run(os.Args[1:]))) }

// run runs a command line. The command's name must be the first argument, although Cobra by itself would also look for it after flags.
func run(args []string) error {
	root := newRoot()
	switch {
	case len(args) == 0:
		_ = root.Usage() // this prints to standard error
		return usageError("which command? To play right now: arcade play")
	case args[0] == "help" && len(args) > 1:
		args = []string{args[1], "--help"}
	case slices.Contains([]string{"help", "--help", "-h"}, args[0]):
		return root.Help()
	case args[0] == "--version":
		args[0] = "version"
	}
	var names []string
	for _, c := range root.Commands() {
		names = append(names, c.Name())
	}
	if !slices.Contains(names, args[0]) && !strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return unknown("command", args[0], names)
	}
	root.SetArgs(args)
	return root.Execute()
}

// report prints an error, if there is one, and returns the exit status for it.
func report(err error) (status int) {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
		return 1
	}
	complain(err)
	if errors.As(err, new(usageError)) {
		return 2
	}
	if forbidsRestart(err) {
		return statusPortTaken
	}
	return sshapp.ExitStatus(err)
}

func complain(err error) {
	fmt.Fprintln(standardError(journal.PriErr), "arcade:", printable(err.Error()))
}

func notice(text string) { fmt.Fprintln(os.Stderr, "arcade:", printable(text)) }

// printable replaces the characters that could control a terminal, apart from the ends of lines.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, text)
}

const usageTemplate = `usage: {{.UseLine}}
{{if .HasAvailableSubCommands}}{{range .Commands}}{{if .IsAvailableCommand}}
  {{rpad .Use 32}}{{.Short}}{{end}}{{end}}

Each command has --help.
{{else}}
{{or .Long .Short}}
{{if .HasAvailableFlags}}
{{.Flags.FlagUsagesWrapped 100}}{{end}}{{end}}`

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use: "arcade COMMAND", Short: "terminal games over SSH, with high scores by public key",
		SilenceErrors: true, SilenceUsage: true, DisableFlagsInUseLine: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.SetUsageTemplate(usageTemplate)
	root.SetHelpTemplate("{{.UsageString}}")
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		if asked, _ := c.Flags().GetBool("help"); asked && !typed.IsDashedWord(err) { // --help came before the bad flag
			return c.Help()
		}
		return usageError(fmt.Sprintf("%v; see %s --help", err, c.CommandPath()))
	})
	root.AddCommand(setupCommand(), serveCommand(), playCommand(), solveCommand(), adminCommand())
	root.AddCommand(completionCommand(), manCommand(), versionCommand())
	for _, c := range root.Commands() {
		c.DisableFlagsInUseLine, c.Flags().SortFlags = true, false
		c.InitDefaultHelpFlag()
		typed.Forgive(c.Flags())
	}
	return root
}

// atMost accepts up to n arguments. Unlike cobra.MaximumNArgs, it returns a usageError that names the extra argument.
func atMost(n int) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) > n {
			return usageError(fmt.Sprintf("%.60q is one argument too many; see %s --help", args[n], c.CommandPath()))
		}
		return nil
	}
}

func unknown(what, word string, names []string) error {
	instead := cmp.Or(typed.DidYouMean(typed.Nearest(word, names)), " the choices are "+strings.Join(names, ", "))
	return usageError(fmt.Sprintf("there is no %s %.60q;%s", what, word, instead))
}
