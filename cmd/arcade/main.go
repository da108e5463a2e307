// Command arcade serves a terminal arcade over SSH.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/pflag"

	"github.com/arcade/arcade/sshapp"
)

// version is set by release builds.
var version string

type command struct {
	name, synopsis, summary string
	run                     func(args []string) error
}

func commands() []command {
	return []command{
		{"serve", "[flags]", "host the arcade over SSH", serve},
		{"play", "[MODE]", "play in this terminal, with scores of its own", play},
		{"solve", "GAME [POSITION] [--json]", "find the shortest solution of a puzzle", solve},
		{"admin", "[--data DIR] COMMAND", "look after an arcade, running or not", admin},
		{"version", "", "print the version", printVersion},
	}
}

// usageError is a mistake in how a command was typed.
type usageError string

func (e usageError) Error() string { return string(e) }

// errReported fails a command that has said why.
var errReported = errors.New("failed")

func main() { os.Exit(report(run(os.Args[1:]))) }

func report(err error) (status int) {
	switch {
	case err == nil, errors.Is(err, pflag.ErrHelp):
		return 0
	case errors.Is(err, errReported):
		return 1
	}
	complain(err)
	if errors.As(err, new(usageError)) {
		return 2
	}
	return sshapp.ExitStatus(err)
}

func complain(err error) {
	fmt.Fprintln(os.Stderr, "arcade:", strings.Map(func(r rune) rune {
		if r != '\n' && !unicode.IsGraphic(r) {
			return '?'
		}
		return r
	}, err.Error()))
}

func run(args []string) error {
	switch {
	case len(args) == 0:
		printUsage(os.Stderr)
		return usageError("which command? To play right now: arcade play")
	case args[0] == "help" && len(args) > 1:
		args = []string{args[1], "--help"}
	case slices.Contains([]string{"help", "--help", "-h"}, args[0]):
		printUsage(os.Stdout)
		return nil
	case args[0] == "--version":
		args[0] = "version"
	}
	var names []string
	for _, c := range commands() {
		if c.name == args[0] {
			return c.run(args[1:])
		}
		names = append(names, c.name)
	}
	return unknown("command", args[0], names)
}

func unknown(what, typed string, names []string) error {
	distance := func(name string) int { return levenshtein.ComputeDistance(strings.ToLower(typed), name) }
	nearest := slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
	return usageError(fmt.Sprintf("there is no %s %.60q; did you mean %q?", what, typed, nearest))
}

func printUsage(w io.Writer) {
	fmt.Fprint(w, "usage: arcade COMMAND\n\n")
	for _, c := range commands() {
		fmt.Fprintf(w, "  %-32s%s\n", c.name+" "+c.synopsis, c.summary)
	}
	fmt.Fprint(w, "\nEach command has --help.\n")
}

func newFlags(name string) *pflag.FlagSet {
	flags := pflag.NewFlagSet(name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return flags
}

// parse reads a command's flags, allows it most arguments (-1 for any number), and answers --help.
func parse(flags *pflag.FlagSet, args []string, most int, details string) error {
	c := commands()[slices.IndexFunc(commands(), func(c command) bool { return c.name == flags.Name() })]
	switch err := flags.Parse(args); {
	case errors.Is(err, pflag.ErrHelp):
		fmt.Printf("usage: arcade %s %s\n\n%s\n%s", c.name, c.synopsis, details, flags.FlagUsagesWrapped(100))
		return err
	case err != nil:
		return usageError(fmt.Sprintf("%v; see arcade %s --help", err, c.name))
	case most >= 0 && flags.NArg() > most:
		return usageError(fmt.Sprintf("%.60q is one argument too many; see arcade %s --help", flags.Arg(most), c.name))
	default:
		return nil
	}
}

func printVersion(args []string) error {
	if err := parse(newFlags("version"), args, 0, "Prints the version."); err != nil {
		return err
	}
	name := version
	if build, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = build.Main.Version
	}
	fmt.Printf("arcade %s (%s, %s/%s)\n", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
