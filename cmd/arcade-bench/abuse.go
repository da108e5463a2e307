//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// abuse has one address do the costliest things, each on a fresh copy of a
// store with huge histories, while someone from another address plays.
func (b *bench) abuse() error {
	h := hoarder{long: newKey(), many: newKey(), keeper: newKey()}
	path, err := h.fill(b)
	if err != nil {
		return err
	}
	commands := func(key gossh.Signer, command string) func(*server) {
		return func(s *server) { discard(s.address, key, command) }
	}
	screens := func(key gossh.Signer, command, keys string) func(*server) {
		return func(s *server) { hammer(s.address, key, command, keys) }
	}
	for _, a := range []abuse{
		{"nothing", 0, nil},
		{"export of 50 runs of 100,000 moves", 32, commands(h.long, "export")},
		{"export of 200,000 runs", 32, commands(h.many, "export")},
		{"me, with 200,000 runs", 60, commands(h.many, "me")},
		{"link of 200,000 runs", 1, h.link},
		{"replay --cast", 60, commands(h.long, "replay --cast "+h.longRun.String())},
		{"seeking in a long replay", 60, screens(h.long, "replay "+h.longRun.String(), strings.Repeat("9"+left, 50))},
		{"races", 60, commands(h.keeper, "race hanoi")},
		{"moves at the input's limit", 60, func(s *server) { hammer(s.address, newKey(), "play hanoi-10", "\r"+strings.Repeat("1221", 100)) }},
		{"redraws", 60, screens(h.many, "", strings.Repeat("\x0c", 400))},
	} {
		if err := b.endure(path, a); err != nil {
			return fmt.Errorf("%s: %w", a.name, err)
		}
	}
	return nil
}

type abuse struct {
	name    string
	workers int
	do      func(*server) // over and over
}

func (b *bench) endure(store string, a abuse) error {
	data, err := os.MkdirTemp(b.dir, "abused")
	if err := errors.Join(err, os.CopyFS(data, os.DirFS(filepath.Dir(store)))); err != nil {
		return err
	}
	defer os.RemoveAll(data)
	syscall.Sync() // or the first commit would wait for the copy
	s, err := b.startOn(arcade, data, "--max-per-ip", "64")
	if err != nil {
		return err
	}
	var over atomic.Bool
	var workers sync.WaitGroup
	for range a.workers {
		workers.Go(func() {
			for ; !over.Load(); time.Sleep(10 * time.Millisecond) {
				a.do(s)
			}
		})
	}
	var megabytes float64
	workers.Go(func() {
		for ; !over.Load(); time.Sleep(50 * time.Millisecond) {
			megabytes = max(megabytes, s.kilobytes("RssAnon")/1024)
		}
	})
	slowest, err := slowestSave(s, b.window/2)
	over.Store(true)
	s.stop()
	workers.Wait()
	if a.workers == 0 {
		b.report.note("start with 76,000 suspended runs", "ms", s.startUp.Seconds()*1000)
	}
	b.report.atMost("one address, "+a.name+": memory", "MB", megabytes, 300)
	b.report.atMost("one address, "+a.name+": a bystander's slowest save", "ms", slowest.Seconds()*1000, 1000)
	return err
}

func slowestSave(s *server, lasts time.Duration) (slowest time.Duration, err error) {
	for end := time.Now().Add(lasts); time.Now().Before(end) && err == nil; time.Sleep(300 * time.Millisecond) {
		c, failure := connect(s.address, neighbour{newKey()}, "play hanoi-3")
		if failure != nil {
			return 0, failure
		}
		c.press("\r131232132123")
		err = c.await("6")
		began := time.Now()
		c.press("13")
		err = cmp.Or(err, c.await("Saved"))
		slowest = max(slowest, time.Since(began))
		c.close()
	}
	return slowest, err
}

// discard runs a command on a terminal and reads its first seconds. A refusal is as good as an answer.
func discard(address string, key gossh.Signer, command string) {
	if c, err := connect(address, key, command); err == nil {
		defer c.close()
		if !strings.HasPrefix(command, "race") {
			_, _ = io.Copy(io.Discard, c.output)
		}
	}
}

// hammer sends keys ten times a second until the line is closed.
func hammer(address string, key gossh.Signer, command, keys string) {
	c, err := connect(address, key, command)
	if err != nil {
		return
	}
	defer c.close()
	go func() { _, _ = io.Copy(io.Discard, c.output) }()
	for ; err == nil; time.Sleep(100 * time.Millisecond) {
		_, err = io.WriteString(c.keys, keys)
	}
}
