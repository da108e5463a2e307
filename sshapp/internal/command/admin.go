package command

import (
	"errors"
	"io"

	"github.com/spf13/pflag"

	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// Admin runs the operator's commands.
type Admin struct {
	Backend *backend.Backend
	Out     io.Writer
	Prefix  string // what is typed before a command
	Running bool   // the lobby is a server's

	// Backup and Restore name files, so they are nil over SSH.
	Backup, Restore func(file string) error
	// Elsewhere, if set, is handed every well-formed command that needs a lobby.
	Elsewhere func() error
}

// Run carries out one command.
func (a Admin) Run(args []string) error {
	if asksForHelp(args) {
		return a.help(args)
	}
	return dispatch(a.Out, a.Prefix, a.commands(), args)
}

func (a Admin) help(args []string) error {
	if len(args) == 0 {
		return words.UsageError{Message: "which command? " + a.Prefix + " --help lists them"}
	}
	if about := helpArgs(args); about != nil {
		return dispatch(a.Out, a.Prefix, a.commands(), about)
	}
	var list grid
	for _, c := range a.commands() {
		list.add("", c.synopsis(), c.summary)
	}
	return errors.Join(say(a.Out, "usage: "+a.Prefix+" COMMAND\n"), list.write(a.Out),
		say(a.Out, "\nA PLAYER is a name or a fingerprint. A TARGET is that, an address or a CIDR range."))
}

func (a Admin) commands() []command {
	inLobby := []command{
		{"status", "[--json]", "count players and sessions", 0, 0, withJSON(a.status)},
		{"who", "[--json]", "list the sessions, with keys and addresses", 0, 0, withJSON(a.who)},
		{"announce", "TEXT", "show a text to everyone for 30 seconds", 1, -1, plain(a.announce)},
		{"kick", "TARGET", "end someone's sessions", 1, 2, plain(a.kick)},
		{"ban", "TARGET", "shut someone out and hide their rows", 1, 1, plain(a.ban)},
		{"unban", "TARGET", "lift a ban", 1, 1, plain(a.unban)},
		{"bans", "[--json]", "list the bans", 0, 0, withJSON(a.bans)},
		{"runs", "PLAYER [--json]", "list a player's runs", 1, 1, withJSON(a.runs)},
		{"void", "RUN", "strike a run from the tables", 1, 1, plain(a.void)},
		{"rename", "PLAYER NEW", "change a player's name", 2, 2, plain(a.rename)},
		{"link", "PLAYER KEY", "give a player a key: a fingerprint or a public key's text", 2, -1, plain(a.link)},
		{"delete", "PLAYER", "remove a player and all their data", 1, 1, a.defineDelete},
		{"check", "", "replay every record and recompute every table", 0, 0, plain(a.check)},
	}
	for i, c := range inLobby {
		if a.Elsewhere != nil {
			inLobby[i].define = redirected(c.define, a.Elsewhere)
		}
	}
	return append(inLobby,
		command{"backup", "FILE", "write the database and the host keys to one file", 1, 1, plain(onHost(a.Backup))},
		command{"restore", "FILE", "put a backup in place, while no server runs", 1, 1, plain(onHost(a.Restore))})
}

func redirected(define func(*pflag.FlagSet) action, elsewhere func() error) func(*pflag.FlagSet) action {
	return func(flags *pflag.FlagSet) action {
		define(flags)
		return func([]string) error { return elsewhere() }
	}
}

func onHost(do func(file string) error) action {
	return func(args []string) error {
		if do == nil {
			return errors.New("refused: a command that names a file works only on the host, as arcade admin")
		}
		return do(args[0])
	}
}
