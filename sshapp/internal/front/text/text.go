// Package text is the arcade as a conversation in lines, for a screen reader. It never redraws anything, and only adds plain sentences to
// the output.
package text

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/command"
	"github.com/arcade/arcade/sshapp/internal/front/ui"
)

// Options describe a conversation.
type Options struct {
	// Commands runs the player's commands, and holds the back end, the visitor and the output. Questions are asked only if its Terminal is
	// set.
	Commands command.Player
	Input    io.Reader
	Echo     bool // echo what is typed, because the terminal does not
	// Width returns how many columns the terminal has. It is needed only for the echo.
	Width       func() int
	Destination ui.Destination // the game at which to start; if it has none, the main menu comes first
	IdleTimeout time.Duration
}

type conversation struct {
	*backend.Backend
	o        Options
	ctx      context.Context
	visitor  *accounts.Visitor
	input    *input
	changed  <-chan struct{} // receives when the visitor's client is notified
	commands []string        // the names of the commands
	menus    []func() menu
	choices  []choice // the choices of the menu that was said last
	game     *game    // nil in a menu
	heard    *news.Announcement
	watched  bool      // whether the player was last told that someone is watching
	working  time.Time // when the last wait ended
	appear   func()    // shows the visitor as online
	quit     bool
}

// Run holds a conversation until the player leaves, the input ends or ctx ends. It returns an error only for a panic. A read of the input
// may still be blocked when it returns.
func Run(ctx context.Context, o Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := &conversation{Backend: o.Commands.Backend, o: o, ctx: ctx, visitor: o.Commands.Visitor, input: readInput(ctx, o.Input)}
	c.input.editor = newEditor(c)
	c.heard, c.menus = c.News.Announcement(), []func() menu{c.mainMenu}
	c.changed = c.visitor.Client.Signal.Channel()
	c.working, c.commands = time.Now(), o.Commands.Names()
	c.appear = sync.OnceFunc(c.visitor.Appear)
	return panics.Catch(func() {
		c.greet()
		for !c.quit {
			if line := c.listen(); line != "" {
				c.answer(line)
			}
		}
		if c.game != nil {
			c.game.detach()
		}
	})
}

// wait charges the visitor for the time since the last wait, and then calls do without charging for it. So all the work that a line causes
// is charged, unless it runs inside wait. Use wait for something that blocks, or that charges the visitor itself.
func (c *conversation) wait(do func()) {
	c.visitor.Budget.Spend(c.ctx, time.Since(c.working))
	c.working = time.Now()
	do()
	c.working = time.Now()
}

func (c *conversation) say(lines ...string) { c.write(words.Spoken(strings.Join(lines, "\n"))) }

func (c *conversation) write(text string) {
	if _, err := io.WriteString(c.o.Commands.Out, text); err != nil {
		c.quit = true
	}
}

// complain says an error, if there is one, and reports whether there was.
func (c *conversation) complain(err error) bool {
	if err != nil {
		c.say(words.Sentence(words.Printable(words.ForPlayer(err).Error())))
	}
	return err != nil
}

func (c *conversation) greet() {
	c.say(fmt.Sprintf("%s. You are %s.", c.o.Commands.Title, c.visitor.Name()), c.News.Message())
	switch {
	case c.visitor.Fingerprint == "":
		c.say("As a guest, nothing of yours is kept. For a key, " + words.HowToMakeKey + ".")
	case c.visitor.Guest():
		c.say("Your address has made too many players today, so nothing of yours is kept.")
	default:
		c.appear()
	}
	if !c.goTo(c.o.Destination) {
		c.say("Type a number and Enter. The words help, back and quit work everywhere.")
		c.sayMenu()
	}
}

func (c *conversation) answer(line string) {
	said := wordsOf(line)
	if c.answerAnywhere(strings.Join(said, " ")) || c.game != nil && c.game.answer(said) || c.game == nil && c.choose(line) {
		return
	}
	if said[0] == "delete" { // it may be meant for a cell or a word, so it always asks
		c.command("delete")
	} else if slices.Contains(c.commands, said[0]) {
		c.command(line)
	} else if mode := cmp.Or(c.modeCalled(line), c.modeCalled(strings.Join(said, " "))); mode != nil {
		c.offer(mode)
	} else {
		c.say(words.Quote(line) + " means nothing here. Type help to hear what does.")
	}
}

// modeCalled returns the mode with the given ID or spoken title, or nil.
func (c *conversation) modeCalled(name string) *games.Mode {
	for _, mode := range c.Catalogue.Modes {
		if strings.EqualFold(words.Spoken(mode.Title()), words.Spoken(name)) {
			return mode
		}
	}
	mode, _ := c.Catalogue.Mode(name)
	return mode
}

func (c *conversation) answerAnywhere(line string) (known bool) {
	switch line {
	case "quit", "exit":
		c.quit = true
		day, _ := c.Answers.Farewell(c.visitor, true) // the store reports damage
		c.say(day, "Goodbye.")
	case "back":
		c.back()
	case "help", "?":
		c.help()
	case "brief", "full":
		c.setBrief(line == "brief")
	case "commands":
		c.command("help")
	default:
		return false
	}
	return true
}

func (c *conversation) help() {
	if c.game != nil {
		c.game.help()
	} else {
		c.sayMenu()
		c.say("Type a number, or a game's name.")
	}
	c.say("Anywhere: back, quit, and commands such as today or top. The word commands lists them.")
}

// command runs one of the commands that can follow "ssh HOST".
func (c *conversation) command(line string) {
	p := c.o.Commands
	p.ByText = true
	if p.Terminal || line == "delete" {
		p.Ask, p.Progress = c.ask, nil
	}
	var to *ui.Destination
	var err error
	c.wait(func() { to, err = p.Run(c.ctx, line) })
	if !c.complain(err) && to != nil && *to == (ui.Destination{}) {
		c.help()
	} else if to != nil {
		c.goTo(*to)
	}
	c.quit = c.quit || c.visitor.Current() == nil // they have deleted their player
}

// ask asks a question, and returns the answer, or "" if the player backs out.
func (c *conversation) ask(question string) string {
	c.say(question)
	line := c.listen()
	for strings.EqualFold(line, "help") {
		c.say(question, "Or type back.")
		line = c.listen()
	}
	switch strings.ToLower(line) {
	case "quit", "exit":
		c.answerAnywhere("quit")
	case "back", "":
		c.say("Nothing was changed.")
	default:
		return line
	}
	return ""
}
