//go:build linux

package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"github.com/arcade/arcade/games"
)

var usualWindow, largeWindow = games.Size{W: 80, H: 24}, games.Size{W: 200, H: 55}

// quiet is how long a server must have sent nothing to count as done.
const quiet = 15 * time.Millisecond

// terminal is a client with an emulated screen. Output is timed as it arrives and emulated later, so the emulator's work is in no figure.
type terminal struct {
	*client
	server   *server
	screen   *vt.Emulator
	arrivals chan arrival
}

type arrival struct {
	at    time.Time
	bytes []byte
}

// sample is what one action cost.
type sample struct {
	cpu, wait time.Duration // the server's processor time; the time until the answer was there
	bytes     int
}

func newTerminal(s *server, c *client, window games.Size) *terminal {
	t := &terminal{client: c, server: s, screen: vt.NewEmulator(window.W, window.H), arrivals: make(chan arrival, 1024)}
	go func() {
		defer close(t.arrivals)
		for buffer := make([]byte, 1<<16); ; {
			n, err := c.output.Read(buffer)
			if err != nil {
				return
			}
			t.arrivals <- arrival{time.Now(), append([]byte(nil), buffer[:n]...)}
		}
	}()
	return t
}

// gatherFor returns the output that arrives within a time.
func (t *terminal) gatherFor(lasts time.Duration) (all []arrival) {
	time.Sleep(lasts)
	for len(t.arrivals) > 0 {
		all = append(all, <-t.arrivals)
	}
	return all
}

// measure does something, and returns its cost once the screen shows word and the server is at rest. An empty word waits for any output.
func (t *terminal) measure(do func(), word string) (s sample, err error) {
	cpu, began := t.server.cpu(), time.Now()
	do()
	for resting := false; s.wait == 0 || !resting; {
		if time.Since(began) > timeout/4 {
			return s, fmt.Errorf("waiting for %q on this screen:\n%s", word, t.screen.String())
		}
		before := t.server.cpu()
		arrived := t.gatherFor(quiet)
		resting = arrived == nil && t.server.cpu()-before < quiet/10
		for _, a := range arrived {
			if t.take(a, &s); s.wait == 0 && t.shows(word) {
				s.wait = a.at.Sub(began)
			}
		}
	}
	s.cpu = t.server.cpu() - cpu
	return s, nil
}

// since puts the output that has arrived on the screen, and returns its size and how long after a moment its first part came.
func (t *terminal) since(began time.Time) (s sample) {
	for i, a := range t.gatherFor(0) {
		if t.take(a, &s); i == 0 {
			s.wait = a.at.Sub(began)
		}
	}
	return s
}

func (t *terminal) take(a arrival, s *sample) {
	s.bytes += len(a.bytes)
	_, _ = t.screen.Write(a.bytes) // this fails only once the emulator is closed
}

func (t *terminal) shows(word string) bool { return strings.Contains(t.screen.String(), word) }

// click returns what a terminal sends for a click on the first place that shows a text.
func (t *terminal) click(text string) (string, error) {
	for y, line := range strings.Split(t.screen.String(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return fmt.Sprintf("\x1b[<0;%[1]d;%[2]dM\x1b[<0;%[1]d;%[2]dm", ansi.StringWidth(before)+1, y+1), nil
		}
	}
	return "", fmt.Errorf("there is no %q to click on this screen:\n%s", text, t.screen.String())
}
