//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
)

func (b *bench) together() error {
	n := b.count(1000)
	var star *crowd
	takeTheStage := func(s *server) error {
		key := newKey()
		_, err := runCommand(s.address, key, "name star")
		if err == nil {
			star, err = b.gather(s, 1, playing, func() (*client, error) { return connect(s.address, key, playSnake) })
		}
		return errors.Join(err, awaitOnline(s, "star"))
	}
	c, err := each(b.measure, b.snakes(arcade, 1000, b.window),
		load{kind: arcade, people: n, command: "watch star", lasts: b.window, before: takeTheStage},
		load{kind: arcade, people: n, command: "play arena", habit: circling, lasts: b.window})
	if star != nil {
		star.dismiss()
	}
	if err != nil {
		return err
	}
	alone, err := b.watchedLatency(0)
	watched, failure := b.watchedLatency(n)
	if err := errors.Join(err, failure); err != nil {
		return err
	}
	b.report.versus("1,000 watchers: CPU each", "µs/s", c[1].cpu, "Snake", c[0].cpu, 1.5)
	b.report.versus("1,000 watchers: bytes a step", "B", c[1].bytesAStep, "Snake", c[0].bytesAStep, 0)
	b.report.versus("1,000 watchers: the player's key to screen, median", "ms", watched.KeyMedian, "unwatched", alone.KeyMedian, 1.25)
	b.report.versus("1,000 in arenas: CPU each", "µs/s", c[2].cpu, "Snake", c[0].cpu, 1.5)
	b.report.note("1,000 in arenas: bytes a step", "B", c[2].bytesAStep)
	return nil
}

func awaitOnline(s *server, name string) error {
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		if who, err := runCommand(s.address, newKey(), "who"); err != nil || bytes.Contains(who, []byte(name)) {
			return err
		}
	}
	return fmt.Errorf("%s never came online", name)
}

// watchedLatency times a puzzle player who moves as often as a snake steps.
func (b *bench) watchedLatency(watchers int) (t timings, err error) {
	s, err := b.start(arcade)
	if err != nil {
		return t, err
	}
	defer s.stop()
	probed := make(chan error, 1)
	go func() {
		var err error
		t, err = probe(s, b.window, step)
		probed <- err
	}()
	if err := awaitOnline(s, probeName); err != nil {
		return timings{}, err
	}
	audience, err := b.gather(s, watchers, looking, func() (*client, error) { return connect(s.address, newKey(), "watch "+probeName) })
	if err != nil {
		return timings{}, err
	}
	defer audience.dismiss()
	err = errors.Join(<-probed, audience.verify(s, false))
	return t, err
}

// tips has a crowd ask for 4×4 tips at once, of a server that has yet to build its tables.
func (b *bench) tips() error {
	var slowest time.Duration
	asking := b.snakes(arcade, 200, b.window)
	asking.beside = func(s *server) error {
		askers := make([]*client, b.count(200))
		err := inParallel(len(askers), 8, func(i int) (err error) {
			askers[i], err = connect(s.address, newKey(), "play fifteen")
			return err
		})
		for end := time.Now().Add(b.window * 2 / 3); err == nil && time.Now().Before(end); {
			began := time.Now()
			err = inParallel(len(askers), len(askers), func(i int) error {
				askers[i].press("\rrt\r")
				return askers[i].await("·") // which only a tip has
			})
			slowest = max(slowest, time.Since(began))
		}
		return err
	}
	c, err := each(b.measure, asking, b.snakes(arcade, 200, b.window))
	if err != nil {
		return err
	}
	b.report.versus("200 asking for tips: 99% of steps late by at most", "ms", c[0].lateP99, "no tips", c[1].lateP99, 0)
	b.report.note("200 asking for tips: the slowest tip", "s", slowest.Seconds())
	return nil
}

// deals has 200 people deal the hardest minefield at the same moment, again and again, beside 200 who play Snake.
func (b *bench) deals() error {
	var slowest time.Duration
	dealing := b.snakes(arcade, 200, b.window)
	dealing.beside = func(s *server) error {
		dealers := make([]*client, b.count(200))
		err := inParallel(len(dealers), 8, func(i int) (err error) {
			dealers[i], err = connect(s.address, newKey(), "play mines-hard")
			return err
		})
		for key, end := "\r", time.Now().Add(b.window*2/3); err == nil && time.Now().Before(end); key = "r" {
			began := time.Now()
			err = inParallel(len(dealers), len(dealers), func(i int) error {
				dealers[i].press(key + "\x0c") // which redraws, even if the start is where it was
				return dealers[i].await("Clicks")
			})
			slowest = max(slowest, time.Since(began))
			time.Sleep(time.Second) // deals are rationed
		}
		return err
	}
	c, err := each(b.measure, dealing, b.snakes(arcade, 200, b.window))
	if err != nil {
		return err
	}
	b.report.versus("200 dealing Mines at once: 99% of steps late by at most", "ms", c[0].lateP99, "no deals", c[1].lateP99, 0)
	b.report.note("200 dealing Mines at once: the slowest deal", "s", slowest.Seconds())
	return nil
}

// party has a full room circle in Snake before a wall, and as many do so alone.
func (b *bench) party() error {
	alone := b.snakes(arcade, 64, b.window)
	alone.habit = circling
	s, err := b.start(arcade)
	if err != nil {
		return err
	}
	defer s.stop()
	room, err := b.fillRoom(s, alone.people)
	if err != nil {
		return err
	}
	began, cpu, bytes := time.Now(), s.cpu(), room.bytes.Load()
	time.Sleep(b.window)
	each := 1e6 * (s.cpu() - cpu).Seconds() / time.Since(began).Seconds() / float64(room.size)
	steps := float64(room.size) * float64(time.Since(began)) / float64(step)
	sent := float64(room.bytes.Load()-bytes) / steps
	who, err := runCommand(s.address, newKey(), "who --json")
	if playing := strings.Count(string(who), "snake-normal"); err != nil || playing < room.size*9/10 {
		return fmt.Errorf("only %d of %d were still racing (%w)", playing, room.size, err)
	}
	room.dismiss()
	c, err := b.measure(alone)
	b.report.versus("a room of 64 with a wall: CPU each", "µs/s", each, "alone", c.cpu, 1.5)
	b.report.versus("a room of 64 with a wall: bytes a step", "B", sent, "alone", c.bytesAStep, 0)
	return err
}

// fillRoom returns once the round has begun.
func (b *bench) fillRoom(s *server, people int) (*crowd, error) {
	host, err := connect(s.address, newKey(), "race snake-normal")
	if err == nil {
		err = host.await("back")
	}
	if err != nil {
		return nil, err
	}
	code := regexp.MustCompile(`join (\w{4})`).FindStringSubmatch(ansi.Strip(string(host.seen)))[1]
	wall, err := connectAt(160, 48, s.address, newKey(), "screen "+code)
	if err != nil {
		return nil, err
	}
	go func() { _, _ = io.Copy(io.Discard, wall.output) }()
	var hosted atomic.Bool
	room, err := b.gather(s, people, looking, func() (*client, error) {
		if !hosted.Swap(true) {
			return host, nil
		}
		c, err := connect(s.address, newKey(), "join "+code)
		if err == nil {
			err = c.await("back")
		}
		return c, err
	})
	if err != nil {
		return nil, err
	}
	host.press("\r")
	time.Sleep(3 * time.Second) // the countdown
	for _, c := range room.clients {
		go (&player{client: c, crowd: room}).steer(time.NewTimer(time.Hour), time.Hour)
	}
	return room, nil
}
