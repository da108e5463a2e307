package command

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/anmitsu/go-shlex"

	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/tui"
	"github.com/arcade/arcade/sshapp/internal/words"
)

// MaxLine is the length of the longest command line, in bytes.
const MaxLine = 1024

// Player runs the commands of one session.
type Player struct {
	Backend  *backend.Backend
	Visitor  *accounts.Visitor
	Out      io.Writer
	Terminal bool
	Title    string
	Connect  string // the command that reaches this arcade

	destination *tui.Destination
}

// Run carries out a command line. If the command is a screen, it returns where to go.
func (p *Player) Run(line string) (*tui.Destination, error) {
	if len(line) > MaxLine {
		return nil, words.UsageError{Message: fmt.Sprintf("the command line is longer than %d bytes", MaxLine)}
	}
	args, err := shlex.Split(line, true)
	switch {
	case err != nil:
		return nil, words.UsageError{Message: "the command line has a quote that is not closed, or ends in a backslash"}
	case len(args) == 0 && p.Terminal:
		return &tui.Destination{}, nil
	case asksForHelp(args):
		if args = helpArgs(args); args == nil {
			return nil, p.overview()
		}
	}
	if strings.EqualFold(args[0], "admin") {
		if !p.Visitor.Admin {
			return nil, errors.New("refused: admin is for the operator's keys")
		}
		return nil, Admin{Backend: p.Backend, Out: p.Out, Prefix: p.Connect + " admin", Running: true}.Run(args[1:])
	}
	err = dispatch(p.Out, p.Connect, p.commands(), args)
	return p.destination, err
}

func (p *Player) commands() []command {
	return []command{
		{"play", "[MODE]", "go straight to a mode (needs -t)", 0, 1, plain(p.play)},
		{"modes", "[--json]", "list the modes", 0, 0, withJSON(p.modes)},
		{"top", "[MODE] [flags]", "show a high score table", 0, 1, p.defineTop},
		{"me", "[--json]", "show your name, key and bests", 0, 0, withJSON(p.me)},
		{"who", "[--json]", "list who is online", 0, 0, withJSON(p.who)},
		{"name", "NEW", "change your name", 1, -1, plain(p.name)},
		{"replay", "RUN [--cast]", "show a run (needs -t), or write it as asciicast", 1, 1, p.defineReplay},
		{"watch", "NAME", "watch someone play (needs -t)", 1, 2, plain(p.watch)},
		{"race", "MODE", "open a race (needs -t)", 1, 1, plain(p.race)},
		{"join", "CODE", "join a race (needs -t)", 1, 1, plain(p.join)},
		{"link", "[CODE] [--json]", "get a code on one key, and use it on another", 0, 1, withJSON(p.link)},
		{"keys", "[--json]", "list your keys", 0, 0, withJSON(p.keys)},
		{"unlink", "FINGERPRINT", "remove one of your keys", 1, 1, plain(p.unlink)},
		{"export", "", "write all your data as JSON", 0, 0, withJSON(p.export)},
		{"delete", "--yes", "remove all your data", 0, 0, p.defineDelete},
		{"admin", "COMMAND", "for the operator's keys", 0, -1, nil},
	}
}

func (p *Player) overview() error {
	var list grid
	for _, c := range p.commands() {
		list.add("", c.synopsis(), c.summary)
	}
	var leaders grid
	for _, mode := range p.Backend.Catalogue.Modes {
		if mode.Shared() {
			continue
		}
		q := scores.MainTable(mode, p.Backend.Clock.Now())
		page, err := p.Backend.Scores.Page(q, p.Visitor.ID(), 0, 1)
		if err != nil {
			return err
		}
		for _, first := range page.Rows {
			leaders.add("", mode.ID, first.Name, words.Result(mode, first.Run))
		}
	}
	if leaders == nil {
		leaders.add("", "Nobody yet. Be the first!")
	}
	return errors.Join(
		say(p.Out, fmt.Sprintf("%s\n\nTo play: %s\n\nCommands, as %s COMMAND; each has --help:", p.Title, p.withTerminal(), p.Connect)),
		list.write(p.Out), say(p.Out, "\nLeaders:"), leaders.write(p.Out))
}

func (p *Player) withTerminal() string { return strings.Replace(p.Connect, "ssh", "ssh -t", 1) }
