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

// maxLine is the length of the longest line, in characters.
const maxLine = 200

// input holds what has been typed and not yet handled.
type input struct {
	arrivals <-chan []term.Event // closed when the input ends
	pending  []term.Event
	line     []rune
	tooLong  bool
}

// readInput decodes r in the background. Unlike a screen, it drops no keys in a flood, because a missing key could turn one move into
// another.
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

// edit applies the pending keys to the line, up to the first key that ends the line. It returns the text to echo, and that key, or 0 if the
// line is not finished.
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

// listen waits for the next line. It returns "" if the line is too long or the conversation is over.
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

// await waits until there is more input or the conversation is over. Meanwhile it passes on announcements, and enforces the idle timeout.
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
			// At the end of the input, a pipe's last line is run even without a line end. A line that a lost connection cut off is not.
			if !more {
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

// announce tells the player of a new message from the operator, and of watchers coming and going.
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
