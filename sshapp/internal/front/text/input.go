package text

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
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
	editor   *editor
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

// listen waits for the next line, and drops the full stop with which dictation ends it. It returns "" if the line is too long or the
// conversation is over.
func (c *conversation) listen() string {
	c.announce()
	line, tooLong, err := c.input.editor.readLine()
	if c.quit = c.quit || err != nil; c.quit {
		return ""
	}
	c.appear()
	if tooLong {
		c.say(fmt.Sprintf("That line is longer than %d characters.", maxLine))
		return ""
	}
	line = strings.TrimSpace(norm.NFKC.String(line))
	return cmp.Or(strings.TrimRight(line, ".!?。 "), line)
}

var numberWords = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
	sixteen seventeen eighteen nineteen twenty`)

// wordsOf splits a line that is not empty into words, in small letters. It undoes what dictation does: it drops a comma or a full stop
// after a word, and writes a number in digits.
func wordsOf(line string) []string {
	said := strings.Fields(strings.ToLower(line))
	for i, word := range said {
		said[i] = cmp.Or(strings.TrimRight(word, ",."), word)
		if n := slices.Index(numberWords, said[i]); n >= 0 {
			said[i] = strconv.Itoa(n)
		}
	}
	return said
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
