package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	xterm "golang.org/x/term"

	"github.com/arcade/arcade/sshapp"
)

// adminCommand returns "arcade admin". It passes its arguments on to package sshapp unparsed, since the same commands also arrive over SSH
// and through the admin socket.
func adminCommand() *cobra.Command {
	_, help, _ := strings.Cut(adminOutput("--help"), "\n\n")
	c := &cobra.Command{
		Use: "admin [--data DIR] COMMAND", Short: "look after an arcade, running or not", Long: strings.TrimRight(help, "\n"),
		DisableFlagParsing: true, RunE: admin, ValidArgsFunction: completeAdmin,
	}
	c.Flags().String("data", "", dataHelp)
	return c
}

func admin(_ *cobra.Command, args []string) error {
	chosen, args, err := cutData(args)
	if err != nil {
		return err
	}
	config := sshapp.DefaultConfig()
	// Cron mails whatever a command prints, so without a terminal the notices are held back, and only shown to explain a failure.
	showing := xterm.IsTerminal(int(os.Stderr.Fd()))
	var held []string
	config.Notice, config.Input = notice, os.Stdin
	if !showing {
		config.Notice = func(text string) { held = append(held, text) }
	}
	if slices.ContainsFunc(args, isStream) && (slices.Contains(args, "backup") && xterm.IsTerminal(int(os.Stdout.Fd())) ||
		(slices.Contains(args, "restore") || slices.Contains(args, "check")) && xterm.IsTerminal(int(os.Stdin.Fd()))) {
		return usageError("a backup cannot go through a terminal; use a pipe, > FILE or < FILE, and with Docker add -T")
	}
	if xterm.IsTerminal(int(os.Stdin.Fd())) && xterm.IsTerminal(int(os.Stdout.Fd())) {
		config.Confirm = confirm
	}
	// A command that copies the store catches signals and stops at its next progress report, so that it can remove its unfinished file.
	ctx := context.Background()
	if len(args) > 0 && slices.Contains([]string{"backup", "restore", "check"}, strings.ToLower(args[0])) && len(args) > 1 {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
	}
	config.Progress = func(text string) error {
		if ctx.Err() != nil {
			return errInterrupted
		}
		if showing && text != "" {
			fmt.Fprintf(os.Stderr, "%-20s\r", text) // the next output is longer, and overwrites this
		}
		return nil
	}
	err = sshapp.AdminIn(func() (string, error) { return adminFolder(chosen, config.Notice) }, config, args, os.Stdout)
	if err != nil {
		for _, text := range held {
			notice(text)
		}
	}
	return err
}

var errInterrupted = errors.New("it was interrupted")

func isStream(name string) bool { return name == "-" || name == "/dev/stdin" || name == "/dev/stdout" }

func confirm(question string) bool {
	fmt.Print(question, " [y/N] ")
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // a failed read counts as "no"
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

// adminOutput returns the output of an admin command that needs no data folder, such as help or shell completion.
func adminOutput(args ...string) string {
	var out strings.Builder
	_ = sshapp.Admin(sshapp.DefaultConfig(), args, &out) // on failure the output is empty, which the callers accept
	return out.String()
}

func completeAdmin(_ *cobra.Command, args []string, partial string) ([]string, cobra.ShellCompDirective) {
	_, args, err := cutData(args)
	if err != nil {
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	output := adminOutput(slices.Concat([]string{cobra.ShellCompRequestCmd}, args, []string{partial})...)
	lines := strings.Split(strings.TrimSpace(output), "\n")
	directive, _ := strconv.Atoi(strings.TrimPrefix(lines[len(lines)-1], ":"))
	return lines[:len(lines)-1], cobra.ShellCompDirective(directive)
}

// cutData removes --data and its value from anywhere in args, and returns the value and the remaining arguments.
func cutData(args []string) (dir string, rest []string, err error) {
	for i := 0; i < len(args); i++ {
		value, joined := strings.CutPrefix(args[i], "--data=")
		switch {
		case args[i] == "--":
			return dir, append(rest, args[i:]...), nil
		case joined:
			dir = value
		case args[i] != "--data":
			rest = append(rest, args[i])
		case i+1 == len(args):
			return "", nil, usageError("--data needs a folder")
		default:
			i++
			dir = args[i]
		}
	}
	return dir, rest, nil
}
