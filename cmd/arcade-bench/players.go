//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/vt"
)

const (
	sampledScreens = 5
	turnEvery      = 5 * step
	resultTime     = 800 * time.Millisecond // how long a player looks at a result: a little longer than the arcade ignores held keys
)

// habit is what the people in a crowd do.
type habit uint8

const (
	looking  habit = iota // they press nothing
	circling              // they steer for ever
	playing               // they steer, die, read the result and start again
)

// crowd is a number of people on one server, each with a key and a connection.
type crowd struct {
	size      int
	habit     habit
	longest   time.Duration // a player steers each run for between a third of this time and all of it
	dismissed chan struct{}
	once      sync.Once

	mu      sync.Mutex
	clients []*client

	bytes, dropped atomic.Int64
	outside        atomic.Int64 // total nanoseconds that players have spent between runs
	finishers      atomic.Int64 // people who have finished a run
	// These count the results on the sampled screens: all of them, and those that were shown as saved.
	results, saved atomic.Int64
}

// gather connects a crowd to a server, calling join for each person, and starts them playing.
func (b *bench) gather(s *server, size int, h habit, join func() (*client, error)) (*crowd, error) {
	c := &crowd{size: size, habit: h, longest: min(b.window, 30*time.Second), dismissed: make(chan struct{})}
	if s.kind == floor {
		c.habit = min(h, circling) // the floor has no game, so nobody dies
	}
	// Play starts once all are in: on a saturated machine each handshake would take seconds.
	complete := make(chan struct{})
	defer close(complete)
	err := inParallel(size, 32, func(i int) error {
		person, err := join()
		if err != nil {
			return err
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.clients = append(c.clients, person)
		p := &player{client: person, crowd: c, died: make(chan struct{}, 1)}
		if i < sampledScreens && s.kind == arcade {
			p.screen = vt.NewEmulator(80, 24)
		}
		go p.read()
		if c.habit != looking {
			go func() {
				<-complete
				p.play(rand.New(rand.NewPCG(uint64(i), 0)))
			}()
		}
		return nil
	})
	if err != nil {
		c.dismiss()
	}
	return c, err
}

func (c *crowd) dismiss() {
	c.once.Do(func() { close(c.dismissed) })
	for _, person := range c.clients {
		person.close()
	}
}

// verify checks that the crowd really did what the measurement assumes: stayed connected, finished runs and had them saved. If the machine
// is saturated, it allows for results that were saved only after their players had moved on.
func (c *crowd) verify(s *server, saturated bool) error {
	finishers, results, saved := c.finishers.Load(), c.results.Load(), c.saved.Load()
	switch {
	case c.dropped.Load() > 0:
		return fmt.Errorf("%d of %d were disconnected from %s", c.dropped.Load(), c.size, s.kind)
	case c.habit != playing:
		return nil
	case finishers < int64(c.size)/2:
		return fmt.Errorf("only %d of %d finished a run on %s", finishers, c.size, s.kind)
	case s.kind != arcade:
		return nil
	case results == 0 || saved < results*9/10 && !saturated:
		return fmt.Errorf("the sampled screens showed %d of %d results as saved", saved, results)
	}
	c.dismiss()
	var table struct{ Total int64 }
	for end := time.Now().Add(timeout); table.Total < finishers; time.Sleep(100 * time.Millisecond) {
		text, err := runCommand(s.address, newKey(), "top snake --json")
		if err := errors.Join(err, json.Unmarshal(text, &table)); err != nil {
			return err
		}
		if time.Now().After(end) {
			return fmt.Errorf("%d finished a run, but the table has %d rows", finishers, table.Total)
		}
	}
	return nil
}

type player struct {
	*client
	crowd *crowd
	died  chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator // nil unless this is one of the sampled screens
}

func (p *player) read() {
	for buffer := make([]byte, 4096); ; {
		n, err := p.output.Read(buffer)
		if err != nil {
			p.crowd.dropped.Add(1)
			return
		}
		p.crowd.bytes.Add(int64(n))
		if p.screen != nil {
			p.mu.Lock()
			_, _ = p.screen.Write(buffer[:n])
			p.mu.Unlock()
		}
		if p.crowd.habit == playing && n > 12 && (bytes.Contains(buffer[:n], []byte("wall")) || bytes.Contains(buffer[:n], []byte("Bit"))) {
			select {
			case p.died <- struct{}{}:
			default:
			}
		}
	}
}

// wait reports whether the time passed with the snake alive and the crowd still there.
func (p *player) wait(timer *time.Timer, d time.Duration) bool {
	timer.Reset(d)
	select {
	case <-timer.C:
		return true
	case <-p.died:
	case <-p.crowd.dismissed:
	}
	return false
}

func (p *player) gone() bool {
	select {
	case <-p.crowd.dismissed:
		return true
	default:
		return false
	}
}

func (p *player) play(random *rand.Rand) {
	timer := time.NewTimer(time.Hour)
	p.wait(timer, time.Duration(random.Int64N(int64(turnEvery))))
	for runs := 0; !p.gone(); runs++ {
		steering := p.crowd.longest/3 + time.Duration(random.Int64N(int64(p.crowd.longest*2/3)))
		p.press(right)
		p.steer(timer, steering)
		ended := time.Now()
		for !p.wait(timer, resultTime) {
			if p.gone() {
				return
			}
		}
		p.countResult(runs == 0)
		p.press("\r")
		p.crowd.outside.Add(int64(time.Since(ended)))
	}
}

// steer drives the snake round a square, turning in the middle of a step. After the given time it goes straight on into the wall, unless
// the crowd's habit is circling.
func (p *player) steer(timer *time.Timer, lasts time.Duration) {
	began := time.Now()
	for turn := 1; p.wait(timer, time.Until(began.Add(time.Duration(turn)*turnEvery+step/2))); turn++ {
		if p.crowd.habit == circling || time.Since(began) < lasts {
			p.press([]string{right, down, left, up}[turn%4])
		}
	}
}

func (p *player) countResult(first bool) {
	if first {
		p.crowd.finishers.Add(1)
	}
	if p.screen == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.crowd.results.Add(1)
	if strings.Contains(p.screen.String(), "Saved as run") {
		p.crowd.saved.Add(1)
	}
}
