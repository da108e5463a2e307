package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/anmitsu/go-shlex"
	"github.com/spf13/cobra"

	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/calendar"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui"
)

// The lengths of the longest command lines, in bytes. An operator may name many targets.
const maxLine, maxAdminLine = 1024, 32 << 10

// Player runs the commands of one session.
type Player struct {
	Backend  *backend.Backend
	Visitor  *accounts.Visitor
	Out      io.Writer
	Terminal bool
	// Ask puts a question to the player, and returns their answer or "". It is nil where there is no terminal.
	Ask      func(question string) (answer string)
	Progress func(text string) error
	Title    string
	words.Address
	// ByText makes answers come as sentences, and refuses every screen except a game. The "text" command sets it.
	ByText bool

	line        string // the command line as it was typed
	destination *ui.Destination
	club        *clubs.Club // the club that --club names, or nil
}

// Run carries out a command line. If the command opens a screen, Run returns that screen's destination, and otherwise nil.
func (p *Player) Run(ctx context.Context, line string) (*ui.Destination, error) {
	p.line, p.destination, p.club = line, nil, nil
	if strings.TrimSpace(line) == "" && (p.Terminal || p.ByText) {
		return &ui.Destination{}, nil
	}
	work, err := p.Visitor.Budget.Work(ctx) // every line is charged, even one that turns out to be no command
	defer work.End()
	if err != nil {
		return nil, err
	}
	defer func(out io.Writer) { p.Out = out }(p.Out)
	p.Out = work.Writer(p.Out)

	most := maxLine
	if p.Visitor.Admin() {
		most = maxAdminLine
	}
	if len(line) > most {
		return nil, usageError("the command line is longer than %d bytes", most)
	}
	args, err := splitLine(line)
	if err != nil {
		return nil, usageError("the command line has a quote that is not closed, or ends in a backslash")
	}
	prefix := p.Connect
	if p.ByText {
		p.Out, prefix = speech{p.Out}, ""
	}
	root := newRoot(prefix, p.Out, p.commands()...)
	err = execute(root, args, p.overview)
	if unknown := (unknownCommandError{}); errors.As(err, &unknown) && unknown.root == root && !p.ByText {
		err = fmt.Errorf("%w. This is the arcade, not the machine's login", err)
		if mode, failure := p.Backend.Catalogue.Mode(args[0]); failure == nil {
			err = usageError("%s is a game; to play it: %s", args[0], p.toPlay(mode.ID))
		}
	}
	if spoiler := (calendar.SpoilerError{}); errors.As(err, &spoiler) && spoiler.Playable && !p.Visitor.Guest() {
		err = fmt.Errorf("%w: %s", err, p.toPlay(spoiler.Mode.ID))
	}
	return p.destination, err
}

var apostrophe = regexp.MustCompile(`(\pL)'(\pL)`)

// splitLine splits a line as a shell would, except that a single quote between two letters is an apostrophe. The quotes that protected the
// apostrophe in the user's own shell never arrive.
func splitLine(line string) ([]string, error) {
	const standIn = "\uFDD0" // Unicode sets this aside for a program's internal use
	args, err := shlex.Split(apostrophe.ReplaceAllString(line, "${1}"+standIn+"${2}"), true)
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, standIn, "'")
	}
	return args, err
}

func (p *Player) commands() []*cobra.Command {
	return []*cobra.Command{
		p.playCommand(),
		newCommand("text [MODE | on | off]", "play by text, as with a screen reader; on and off set it for every visit", 0, 1, p.text),
		p.inClub(newJSONCommand("today [--json]", "show the day's results: yours, and everyone else's", 0, 0, p.today)),
		newJSONCommand("modes [--json]", "list the modes", 0, 0, p.modes),
		p.inClub(p.topCommand()),
		newJSONCommand("me [--json]", "show your profile and bests, with your key and month", 0, 0, p.me),
		newJSONCommand("stats [MODE] [--json]", "show your averages and latest runs", 0, 1, p.stats),
		p.inClub(p.seasonCommand()),
		newJSONCommand("versus NAME [--json]", "compare your month with someone else's", 1, 1, p.versus),
		p.clubCommand(),
		p.inClub(newJSONCommand("news [--json]", "show records, winners and what concerns you", 0, 0, p.news)),
		p.inClub(newCommand("share [YYYY-MM-DD]", "write a day's dailies as a text to paste", 0, 1, p.share)),
		p.opensGame(newCommand("challenge RUN", "play that run's deal against it", 1, 1, p.challenge)),
		p.inClub(newJSONCommand("who [--json]", "list who is online", 0, 0, p.who)),
		newCommand("name NEW", "change your name", 1, many, p.name),
		p.replayCommand(),
		opensScreen(newCommand("watch NAME", "watch someone play", 1, 2, p.watch)),
		p.raceCommand(),
		p.joinCommand(),
		opensScreen(newCommand("screen CODE", "show a race on a wall", 1, 1, p.screen)),
		p.linkCommand(),
		newJSONCommand("keys [--json]", "list your keys", 0, 0, p.keys),
		newCommand("unlink FINGERPRINT", "remove one of your keys", 1, 1, p.unlink),
		newJSONCommand("export", "write all your data as JSON", 0, 0, p.export),
		p.deleteCommand(),
		p.adminCommand(),
	}
}

// Names returns the names of all the commands.
func (p *Player) Names() []string {
	names := []string{"help"}
	for _, c := range p.commands() {
		names = append(names, c.Name())
	}
	return names
}

// adminCommand returns the "admin" command. It parses no flags until it has checked that the key is an admin's.
func (p *Player) adminCommand() *cobra.Command {
	c := newCommand("admin COMMAND", "for the operator's keys", 0, many, func(args []string) (err error) {
		if !p.Visitor.Admin() {
			if p.Visitor.Fingerprint == "" {
				return errors.New("refused: admin is for the operator's keys, and your client proved no key; unlock yours, or name it with ssh -i FILE")
			}
			return fmt.Errorf("refused: "+
				"admin is for the operator's keys, and the server saw %s, which is not on their list, "+
				"or is listed with an option that rules this session out, such as from=, no-pty or command=; "+
				"pick another with ssh -i FILE -o IdentitiesOnly=yes", p.Visitor.Fingerprint)
		}
		admin := Admin{
			Backend: p.Backend, Out: p.Out, Prefix: p.Connect + " admin", By: p.Visitor.Fingerprint, Progress: p.Progress, Running: true,
		}
		if confirm := p.confirm(); confirm != nil { // the key may lose its rights while a question is open
			admin.Confirm = func(question string) bool { return confirm(question) && p.Visitor.Admin() }
		}
		// A check may take minutes, and must not hold up the other people at the same address.
		p.Visitor.Budget.Await(func() { err = admin.Run(rejoinTexts(args)) })
		return err
	})
	c.DisableFlagParsing = true
	return unlistedByText(c)
}

func (p *Player) ask(question string) (answer string) {
	p.Visitor.Budget.Await(func() { answer = p.Ask(question) })
	return answer
}

// confirm returns a function that asks the player for a yes or a no, or nil if there is no terminal.
func (p *Player) confirm() Confirm {
	if p.Ask == nil {
		return nil
	}
	choices := " [y/N]"
	if p.ByText {
		choices = " Type yes or no."
	}
	return func(question string) bool {
		return slices.Contains([]string{"y", "yes"}, strings.ToLower(p.ask(question+choices)))
	}
}

// toPlay returns what the player should type to play a mode.
func (p *Player) toPlay(mode string) string {
	if p.ByText {
		return "play " + mode
	}
	return p.WithTerminal("play " + mode)
}

// toRun returns what the player should type to run a command that needs no terminal.
func (p *Player) toRun(command string) string {
	if p.ByText {
		return command
	}
	return p.Connect + " " + command
}

func (p *Player) overview() error {
	if p.ByText {
		var g grid
		for _, c := range p.commands() {
			if c.Annotations[notByText] == "" {
				g.add(c.Name(), c.Short)
			}
		}
		return g.write(p.Out)
	}
	firsts, err := p.Backend.Answers.Leaders(p.Backend.Catalogue.Modes)
	if err != nil {
		return err
	}
	var leaders grid
	for _, first := range firsts {
		if first.Rank > 0 {
			leaders.add("", first.Mode.ID, first.Name, results.Text(first.Mode, first.Run))
		}
	}
	if leaders == nil {
		leaders.add("", "Nobody yet. Be the first!")
	}
	return errors.Join(
		say(p.Out, fmt.Sprintf("%s\nTo play: %s\nBy text: %s\n\nCommands, as %s COMMAND; each has --help:",
			p.Title, p.WithTerminal(""), p.Address.ByText(), p.Connect)),
		summaries(p.commands()).write(p.Out), say(p.Out, "\nLeaders:"), leaders.write(p.Out))
}
