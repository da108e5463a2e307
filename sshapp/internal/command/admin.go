package command

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/arcade/arcade/sshapp/internal/backend"
)

// Admin runs the operator's commands.
type Admin struct {
	Backend *backend.Backend
	Out     io.Writer
	Prefix  string // what is typed before a command
	Running bool   // the back end is a server's

	// Backup and Restore name files, so they are nil over SSH.
	Backup, Restore func(file string) error
	// Elsewhere, if set, is handed every well-formed command that needs a back end.
	Elsewhere func() error
}

// Run carries out one command.
func (a Admin) Run(args []string) error {
	if len(args) == 0 {
		return usageError("which command? %s --help lists them", a.Prefix)
	}
	root := newRoot(a.Prefix, a.Out, a.commands()...)
	if args[0] == cobra.ShellCompRequestCmd && a.Elsewhere != nil { // the host's shell is asking
		root.SetArgs(args)
		return root.Execute()
	}
	return execute(root, args, func() error {
		return errors.Join(say(a.Out, "usage: "+a.Prefix+" COMMAND\n"), summaries(a.commands()).write(a.Out),
			say(a.Out, "\nA PLAYER is a name or a fingerprint. A TARGET is that, an address or a CIDR range."))
	})
}

func (a Admin) commands() []*cobra.Command {
	commands := []*cobra.Command{
		newJSONCommand("status [--json]", "count players and sessions", 0, 0, a.status),
		newJSONCommand("who [--json]", "list the sessions, with keys and addresses", 0, 0, a.who),
		newCommand("announce TEXT", "show a text to everyone for 30 seconds", 1, many, a.announce),
		newCommand("kick TARGET", "end someone's sessions", 1, 2, a.kick),
		newCommand("ban TARGET", "shut someone out and hide their rows", 1, 1, a.ban),
		newCommand("unban TARGET", "lift a ban", 1, 1, a.unban),
		newJSONCommand("bans [--json]", "list the bans", 0, 0, a.bans),
		newJSONCommand("runs PLAYER [--json]", "list a player's runs", 1, 1, a.runs),
		newCommand("void RUN", "strike a run from the tables", 1, 1, a.void),
		newCommand("rename PLAYER NEW", "change a player's name", 2, 2, a.rename),
		newCommand("link PLAYER KEY", "give a player a key: a fingerprint or a public key's text", 2, many, a.link),
		a.deleteCommand(),
		newCommand("check", "replay every record and recompute every table", 0, 0, a.check),
	}
	for _, c := range commands {
		if a.Elsewhere != nil {
			c.RunE = func(*cobra.Command, []string) error { return a.Elsewhere() }
		}
	}
	return append(commands,
		fileCommand("backup FILE", "write the database and the host keys to one file", a.Backup),
		fileCommand("restore FILE", "put a backup in place, while no server runs", a.Restore))
}

func fileCommand(use, summary string, do func(file string) error) *cobra.Command {
	c := newCommand(use, summary, 1, 1, func(args []string) error {
		if do == nil {
			return errors.New("refused: a command that names a file works only on the host, as arcade admin")
		}
		return do(args[0])
	})
	c.ValidArgsFunction = nil
	return c
}
