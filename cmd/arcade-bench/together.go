//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"time"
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
	b.report.versus("1,000 watchers: CPU each", "µs/s", c[1].cpu, "Snake", c[0].cpu, 1.5)
	b.report.versus("1,000 watchers: bytes a step", "B", c[1].bytesAStep, "Snake", c[0].bytesAStep, 0)
	b.report.versus("1,000 in arenas: CPU each", "µs/s", c[2].cpu, "Snake", c[0].cpu, 1.5)
	b.report.note("1,000 in arenas: bytes a step", "B", c[2].bytesAStep)
	return nil
}

func awaitOnline(s *server, name string) error {
	for end := time.Now().Add(timeout); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		if who, err := runCommand(s.address, newKey(), "who"); err != nil || bytes.Contains(who, []byte(name)) {
			return err
		}
	}
	return fmt.Errorf("%s never came online", name)
}
