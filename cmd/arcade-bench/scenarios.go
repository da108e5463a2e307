//go:build linux

package main

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

const playSnake = "play snake-normal"

// load describes one measurement: a crowd of people on a fresh server, for a set time.
type load struct {
	kind      kind
	people    int
	command   string
	habit     habit
	lasts     time.Duration
	saturates bool
	openSSH   bool // the clients are OpenSSH processes
	// If they are set, before runs once the server is up, and beside runs while the crowd is measured.
	before, beside func(*server) error
}

// cost holds the figures measured for a load.
type cost struct {
	timings
	cpu, memory       float64 // for each person, in microseconds a second and kilobytes
	bytes, bytesAStep float64
	outside           float64 // the percentage of time between runs
	lateP99           float64
}

func (b *bench) snakes(k kind, people int, lasts time.Duration) load {
	return load{kind: k, people: b.count(people), command: playSnake, habit: playing, lasts: lasts}
}

// timed measures a load together with a probe's latency. The server's work for the probe is counted as part of the crowd's cost.
func (b *bench) timed(l load) (c cost, err error) {
	var t timings
	l.beside = func(s *server) (err error) {
		t, err = probe(s, l.lasts)
		return err
	}
	c, err = b.measure(l)
	c.timings = t
	return c, err
}

func (b *bench) measure(l load) (c cost, err error) {
	s, err := b.start(l.kind)
	if err != nil {
		return c, err
	}
	defer s.stop()
	if l.before != nil {
		if err := l.before(s); err != nil {
			return c, err
		}
	}
	empty := s.kilobytes("VmRSS")
	join := func() (*client, error) { return connect(s.address, newKey(), l.command) }
	if l.openSSH {
		join = func() (*client, error) { return b.connectOpenSSH(s.address, l.command) }
	}
	people, err := b.gather(s, l.people, l.habit, join)
	if err != nil {
		return c, err
	}
	defer people.dismiss()
	time.Sleep(min(l.lasts/4, 7*time.Second)) // let the news of their arrival pass
	b.profile(s, fmt.Sprint(l.people, "-", strings.ReplaceAll(l.command, " ", "-")))

	before, err := s.scrape()
	began, cpu := time.Now(), s.cpu()
	bytes, outside := people.bytes.Load(), people.outside.Load()
	if l.beside != nil {
		err = errors.Join(err, l.beside(s))
	}
	time.Sleep(time.Until(began.Add(l.lasts)))
	seconds, n := time.Since(began).Seconds(), float64(l.people)
	c.cpu, c.memory = 1e6*(s.cpu()-cpu).Seconds()/seconds/n, (s.kilobytes("VmRSS")-empty)/n
	c.bytes, c.outside = float64(people.bytes.Load()-bytes), 100*time.Duration(people.outside.Load()-outside).Seconds()/n/seconds
	c.bytesAStep = c.bytes / (n * seconds * (1 - c.outside/100) / step.Seconds())
	after, failure := s.scrape()
	c.lateP99 = after.lateness(before, 0.99)
	return c, errors.Join(err, failure, people.verify(s, l.saturates))
}

// each measures loads one after another, since they would disturb each other.
func each(measure func(load) (cost, error), loads ...load) (costs []cost, err error) {
	for _, l := range loads {
		c, err := measure(l)
		if err != nil {
			return nil, err
		}
		costs = append(costs, c)
	}
	return costs, nil
}

func (b *bench) small() error {
	c, err := each(b.timed, b.snakes(arcade, 100, b.window), b.snakes(stock, 100, b.window),
		b.snakes(floor, 100, b.window))
	if err != nil {
		return err
	}
	ours, theirs, bare := c[0], c[1], c[2]
	r := &b.report
	r.versus("100 players: CPU each", "µs/s", ours.cpu, "stock", theirs.cpu, 0.1)
	r.versus("100 players: CPU each", "µs/s", ours.cpu, "floor", bare.cpu, 1.5)
	r.versus("100 players: memory each", "KB", ours.memory, "stock", theirs.memory, 0)
	r.versus("100 players: key to screen, median", "ms", ours.KeyMedian, "stock", theirs.KeyMedian, 0.1)
	r.versus("100 players: connect to first frame", "ms", ours.Connect, "floor", bare.Connect, 1.5)
	return nil
}

func (b *bench) large() error {
	c, err := each(b.timed, b.snakes(arcade, 2000, b.long), b.snakes(floor, 2000, b.long))
	if err != nil {
		return err
	}
	ours, bare, r := c[0], c[1], &b.report
	r.versus("2,000 players: CPU each", "µs/s", ours.cpu, "floor", bare.cpu, 2)
	r.versus("2,000 players: memory each", "KB", ours.memory, "floor", bare.memory, 2)
	r.versus("2,000 players: key to screen, median", "ms", ours.KeyMedian, "floor", bare.KeyMedian, 2)
	r.versus("2,000 players: key to screen, 99th", "ms", ours.KeyP99, "floor", bare.KeyP99, 0)
	r.versus("2,000 players: connect to first frame", "ms", ours.Connect, "floor", bare.Connect, 2.5)
	r.atMost("2,000 players: bytes a step", "B", ours.bytesAStep, 64)
	r.note("2,000 players: time outside a run", "%", ours.outside)
	r.note("2,000 players: 99% of steps late by at most", "ms", ours.lateP99)
	return nil
}

func (b *bench) idle() error {
	c, err := b.measure(load{kind: arcade, people: b.count(1000), lasts: b.window})
	if err != nil {
		return err
	}
	b.report.atMost("1,000 idle lobbies: bytes sent", "B", c.bytes, 0)
	b.report.note("1,000 idle lobbies: CPU each", "µs/s", c.cpu)
	return b.idleFriends()
}

// idleFriends measures the memory of an arcade of five players on its tenth day, once each of them has looked in.
func (b *bench) idleFriends() error {
	p, err := b.populate(regulars, 9)
	if err != nil {
		return err
	}
	s, err := b.startOn(arcade, p.data)
	if err != nil {
		return err
	}
	defer s.stop()
	for _, key := range p.keys {
		t, _, err := open(s, key, usualWindow, "", "quit")
		if err != nil {
			return err
		}
		t.close()
	}
	s.awaitRest()
	b.report.atMost("an arcade of five players, idle", "MB", s.kilobytes("VmRSS")/1024, 30)
	return nil
}

// capacity adds players, five hundred at a time, until their steps are no longer on time.
func (b *bench) capacity() error {
	const onTime = 20 // milliseconds, for 99% of steps
	kept := 0
	for people := 500; people <= 10_000; people += 500 {
		l := b.snakes(arcade, people, b.window)
		l.saturates = true
		c, err := b.measure(l)
		if err != nil {
			return err
		}
		b.report.note(fmt.Sprint(l.people, " players: 99% of steps late by at most"), "ms", c.lateP99)
		if c.lateP99 > onTime || b.scale < 1 {
			break
		}
		kept = l.people
	}
	b.report.note("the most players whose steps were on time", "", float64(kept))
	return nil
}
