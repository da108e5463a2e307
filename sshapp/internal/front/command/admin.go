package command

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/audit"
)

// Admin runs the operator's commands.
type Admin struct {
	Backend *backend.Backend
	Out     io.Writer
	Prefix  string // what the operator types before a command, such as "arcade admin"
	By      string // who is asking: a fingerprint, or audit.Host
	Confirm Confirm
	// Progress is told how far a check or a repair has come. Returning an error stops the command.
	Progress func(text string) error
	Running  bool // Backend belongs to a running server

	// These work with the host's files, so they are nil over SSH. Reload returns a description of who may now get in.
	Reload              func() (access string, err error)
	Backup, CheckBackup func(file string) error
	SendBackup          func(shellCommand string) error
	Restore             func(file string, actor audit.Actor) error
	// Elsewhere, if set, is called in place of every well-formed command that needs a back end. The host's command line uses it to forward
	// such commands to the server.
	Elsewhere func() error
}

// Run carries out one command.
func (a Admin) Run(args []string) error {
	if len(args) == 0 {
		return usageError("which command? %s --help lists them", a.Prefix)
	}
	// A key that PuTTYgen saved starts with dashes. Put a space in front, so that it is not taken for a flag.
	if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "----") }); i > 1 &&
		!slices.Contains(args[:i], "--") {
		args = slices.Clone(args)
		for ; i < len(args); i++ {
			args[i] = strings.Replace(args[i], "----", " ----", 1)
		}
	}
	root := newRoot(a.Prefix, a.Out, a.commands()...)
	if args[0] == cobra.ShellCompRequestCmd && a.Elsewhere != nil { // the host's shell is asking for completions
		root.SetArgs(args)
		return root.Execute()
	}
	return execute(root, args, func() error {
		return errors.Join(say(a.Out, "usage: "+a.Prefix+" COMMAND\n"), summaries(a.commands()).write(a.Out),
			say(a.Out, "\nA PLAYER is a name or a fingerprint. A TARGET is that, an address or a CIDR range.\n"+
				"Put -- before a name that starts with a dash. Every change takes --reason TEXT."))
	})
}

func (a Admin) commands() []*cobra.Command {
	commands := []*cobra.Command{
		newJSONCommand("status [--json]", "count players and sessions", 0, 0, a.status),
		newCommand("health", "succeed only if a server runs and is healthy", 0, 0, a.health),
		newJSONCommand("who [--json]", "list the sessions, with keys and addresses", 0, 0, a.who),
		a.playersCommand(),
		newJSONCommand("runs PLAYER [--json]", "list a player's runs", 1, 1, a.runs),
		newJSONCommand("suspects [--json]", "list ranked runs that look like a program's", 0, 0, a.suspects),
		newJSONCommand("bans [--json]", "list the bans", 0, 0, a.bans),
		a.logCommand(),
		a.changing("announce TEXT", "show a text to everyone for 30 seconds", 1, many, a.announce),
		a.kickCommand(),
		a.banCommand(),
		a.changing("unban TARGET...", "lift a ban", 1, many, each(a.findTarget, a.unban)),
		a.changing("void RUN...", "strike a run from the tables", 1, many, each(a.findRun, a.void)),
		a.changing("unvoid RUN...", "give a void run its rank back", 1, many, each(a.findRun, a.unvoid)),
		a.renameCommand(),
		a.asking("link PLAYER KEY", "give a player a key: a fingerprint or a public key's text", 2, many, a.link),
		a.changing("unlink FINGERPRINT", "revoke one key of a player", 1, 1, a.unlink),
		a.asking("delete PLAYER", "remove a player and all their data", 1, 1, a.delete),
		newCommand("reload", "read the key files, the blocked names and the message again", 0, 0, a.reload),
		a.changing("repair", "rebuild the tables and indexes from the runs", 0, 0, a.repair),
	}
	commands = append(commands, a.clubCommands()...)
	for _, top := range commands {
		for _, c := range append(slices.Clone(top.Commands()), top) {
			if a.Elsewhere != nil {
				c.RunE = func(*cobra.Command, []string) error { return a.Elsewhere() }
			}
		}
	}
	backup := a.backupCommand()
	restore := a.changing("restore FILE", "put a backup in place, while no server runs; - is a pipe",
		1, 1, func(actor audit.Actor, args []string) error {
			if a.Restore == nil {
				return errNotOnHost
			}
			return a.Restore(args[0], actor)
		})
	backup.ValidArgsFunction, restore.ValidArgsFunction = nil, nil // without these functions, the shell completes file names
	check := newCommand("check [FILE]", "replay every record and recompute every table, of the database or a backup", 0, 1, a.check)
	check.ValidArgsFunction = nil
	return append(commands, check, backup, restore)
}

func (a Admin) backupCommand() *cobra.Command {
	var to string
	var c *cobra.Command
	c = newCommand("backup FILE | --to COMMAND", "write the database and the host keys to one file, or with - to a pipe",
		0, 1, func(args []string) error {
			switch sending := c.Flags().Changed("to"); {
			case a.Backup == nil:
				return errNotOnHost
			case !sending && len(args) == 0:
				return usageError("an argument is missing; usage: %s", c.UseLine())
			case !sending:
				return a.Backup(args[0])
			case len(args) > 0 || strings.TrimSpace(to) == "":
				return usageError("--to takes one command, in quotes, in place of a file; usage: %s", c.UseLine())
			}
			return a.SendBackup(to)
		})
	c.Flags().StringVar(&to, "to", "", "pipe the checked backup to this shell `COMMAND`, and keep the outcome for status")
	return c
}

// NeedsServer reports whether a command makes sense only while a server is running.
func NeedsServer(name string) bool {
	return strings.EqualFold(name, "health") || strings.EqualFold(name, "reload")
}

var errNotOnHost = errors.New("refused: a command that reads or writes files works only on the host, as arcade admin")

// changing returns a command that changes something. The change is logged, so the command takes --reason.
func (a Admin) changing(use, summary string, least, most int, run func(audit.Actor, []string) error) *cobra.Command {
	var reason *freeText
	c := newCommand(use, summary, least, most, func(args []string) error {
		return run(audit.Actor{By: a.By, Reason: reason.String()}, args)
	})
	reason = addTextFlag(c, "reason", "a `TEXT` for the log")
	return c
}

// asking is like changing, for a command that asks for confirmation on a terminal unless --yes is given.
func (a Admin) asking(use, summary string, least, most int, run func(audit.Actor, Confirm, []string) error) *cobra.Command {
	var sure bool
	c := a.changing(use, summary, least, most, func(actor audit.Actor, args []string) error {
		return run(actor, a.Confirm.unless(sure), args)
	})
	c.Flags().BoolVar(&sure, "yes", false, "do not ask first")
	return c
}

// each returns a command that runs a change for every target. It first finds all the targets and changes nothing if one is unknown, since
// that suggests a mistyped line. After that, a target whose change fails does not stop the others.
func each(find func(target string) error, run func(audit.Actor, string) error) func(audit.Actor, []string) error {
	return func(actor audit.Actor, targets []string) error {
		for _, target := range targets {
			if err := find(target); err != nil {
				return fmt.Errorf("%w; %w", err, errDeclined)
			}
		}
		var faults []string
		for _, target := range targets {
			err := run(actor, target)
			if err != nil && len(targets) == 1 {
				return err
			} else if err != nil {
				faults = append(faults, err.Error())
			}
		}
		if faults == nil {
			return nil
		}
		return fmt.Errorf("%d of %d failed: %s", len(faults), len(targets), strings.Join(faults, ". "))
	}
}
