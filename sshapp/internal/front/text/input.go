package text

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// maxLine is in characters.
const maxLine = 200

// input is what has been typed, and is yet to be taken.
type input struct {
	arrivals <-chan []term.Event // closed at the end
	pending  []term.Event
	line     []rune
	tooLong  bool
}

// readInput drops no key, as a screen does in a flood, because that would turn one move into another.
func readInput(ctx context.Context, r io.Reader) *input {
	arrivals := make(chan []term.Event)
	go func() {
		defer close(arrivals)
		term.ReadEvents(r, math.MaxInt32, func(events []term.Event) {
			select {
			case arrivals <- slices.Clone(events):
			case <-ctx.Done():
			}
		})
	}()
	return &input{arrivals: arrivals}
}

// edit takes keys up to the end of a line, and returns what a terminal should show for them.
func (in *input) edit() (echo string, end rune) {
	for len(in.pending) > 0 {
		key, _ := in.pending[0].(term.Key)
		in.pending = in.pending[1:]
		switch {
		case key.Code == term.Enter, key.Code == term.CtrlC, key.Code == term.CtrlD && len(in.line) == 0:
			return echo + "\n", key.Code
		case key.Code == term.Backspace:
			echo += in.erase(1)
		case key.Code == term.CtrlU:
			echo, in.tooLong = echo+in.erase(maxLine), false
		case key.Typed == 0 && key.Code != term.Tab:
		case len(in.line) == maxLine:
			in.tooLong = true
		default:
			in.line = append(in.line, cmp.Or(key.Typed, ' '))
			echo += string(in.line[len(in.line)-1])
		}
	}
	return echo, 0
}

func (in *input) erase(n int) (echo string) {
	kept := max(0, len(in.line)-n)
	echo, in.line = strings.Repeat("\b \b", term.TextWidth(string(in.line[kept:]))), in.line[:kept]
	return echo
}

// listen returns the next line, which is empty if it is refused or the conversation is over.
func (c *conversation) listen() string {
	c.announce()
	for in := c.input; !c.quit; {
		echo, end := in.edit()
		if c.o.Echo && echo != "" {
			c.write(echo)
		}
		switch end {
		case 0:
			c.wait(c.await)
		case term.Enter:
			line, tooLong := strings.TrimSpace(norm.NFKC.String(string(in.line))), in.tooLong
			in.line, in.tooLong = nil, false
			c.appear()
			if !tooLong {
				return line
			}
			c.say(fmt.Sprintf("That line is longer than %d characters.", maxLine))
			return ""
		default:
			c.quit = true
		}
	}
	return ""
}

// await returns with more input, or with the conversation over.
func (c *conversation) await() {
	idle, warning := new(live.Signal), min(time.Minute, c.o.IdleTimeout/2)
	var timer clock.Timer
	if c.o.IdleTimeout > 0 {
		timer = c.Clock.AfterFunc(c.o.IdleTimeout-warning, idle.Notify)
		defer timer.Stop()
	}
	for due, warned := idle.Channel(), false; !c.quit; {
		select {
		case events, more := <-c.input.arrivals:
			if !more { // a pipe's last line needs no line end, but half a line that was cut off must not be run
				events, c.quit = []term.Event{term.Key{Code: term.Enter}, term.Key{Code: term.CtrlC}}, c.o.Echo || c.ctx.Err() != nil
			}
			c.input.pending = events
			return
		case <-c.changed:
			c.announce()
		case <-due:
			timer.Reset(warning)
			c.quit, warned = warned, true
			c.say(map[bool]string{false: "Still there? Press Enter to stay.", true: "Disconnected, since no key was pressed for a while."}[c.quit])
		case <-c.ctx.Done():
			c.quit = true
		}
	}
}

// announce says what has happened that the player did not cause.
func (c *conversation) announce() {
	if a := c.News.Announcement(); a != c.heard {
		c.heard = a
		c.say("From the operator: " + a.Text)
	}
	if watched := c.visitor.Feed.Watchers.Size() > 0; watched != c.watched && c.game != nil && c.game.playing() {
		c.watched = watched
		c.say(map[bool]string{true: "Someone is watching you play.", false: "Nobody is watching now."}[watched])
	}
}
