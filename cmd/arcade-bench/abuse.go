//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

// abuse measures how much one address can slow the arcade down for a player at another address. Each kind of abuse runs against a fresh
// copy of a store in which some players have huge histories.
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
		{name: "nothing"},
		{name: "export of 50 runs of 100,000 moves", workers: 32, do: commands(h.long, "export")},
		{name: "export of 200,000 runs", workers: 32, do: commands(h.many, "export")},
		{name: "me, with 200,000 runs", workers: 60, do: commands(h.many, "me")},
		{name: "link of 200,000 runs", workers: 1, do: h.link},
		{name: "deletion of 200,000 runs", workers: 1, do: h.delete},
		{name: "replay --cast", workers: 60, do: commands(h.long, "replay --cast "+h.longRun.String())},
		{name: "seeking in a long replay", workers: 60, do: screens(h.long, "replay "+h.longRun.String(), strings.Repeat("9"+left, 50))},
		{name: "long replays at 16× in 250×100", workers: 60, do: h.watch},
		{name: "challenges against long runs, put aside", workers: 50, do: h.challenge},
		{name: "races", workers: 60, do: commands(h.keeper, "race hanoi")},
		{name: "moves at the input's limit", workers: 60, do: func(s *server) {
			hammer(s.address, newKey(), "play hanoi-10", "\r"+strings.Repeat("1221", 100))
		}},
		{name: "redraws", workers: 60, do: screens(h.many, "", strings.Repeat("\x0c", 400))},
		{name: "text, a byte at a time", workers: 6, do: floodKeys("text", "x")},
		{name: "2 MB of keys in 100 games", workers: 100, do: floodKeys("play 2048", strings.Repeat("x", 2<<20))},
		{name: "keys just under the limit in 100 games", workers: 100, do: screens(newKey(), "play 2048", strings.Repeat("x", 1500))},
		{name: "club by text, without end", workers: 4, do: floodKeys("text", strings.Repeat("club\n", 1000))},
		{name: "club by text, just under the limit", workers: 100, do: screens(newKey(), "text", strings.Repeat("club\n", 20))},
		{name: "resizes on one connection", workers: 1, do: floodResizes},
		{name: "resizes on 100 connections", workers: 100, do: floodResizes},
		{name: "frames that are never read", workers: 32, do: h.unreadFrames(1)},
		{name: "frames that are never read", workers: 16 * 32, do: h.unreadFrames(16), crowd: true},
		{name: "1,000 idle connections to the site", workers: 1000, do: func(s *server) { hold(s.web, 0, "") }},
	} {
		if !b.wants(a.name) {
			continue
		}
		if err := b.measureAbuse(path, a); err != nil {
			return fmt.Errorf("%s: %w", a.name, err)
		}
	}
	return nil
}

type abuse struct {
	name    string
	workers int
	do      func(*server) // each worker calls this over and over
	crowd   bool          // the abuse comes from sixteen addresses instead of one
}

// measureAbuse runs one kind of abuse against a new server on a copy of the store, and reports what the abuse cost.
func (b *bench) measureAbuse(store string, a abuse) error {
	data, err := os.MkdirTemp(b.dir, "abused")
	if err := errors.Join(err, os.CopyFS(data, os.DirFS(filepath.Dir(store)))); err != nil {
		return err
	}
	defer os.RemoveAll(data)
	syscall.Sync() // otherwise the server's first commit would wait for the copy to reach the disk
	s, err := b.startOn(arcade, data, "--max-per-ip", "100")
	if err != nil {
		return err
	}
	s.awaitRest() // a server checks every page of its store after it starts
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
	b.profile(s, a.name)
	before, began := s.cpu(), time.Now()
	slowest, err := slowestAnswer(s, b.window/2)
	cores := float64(s.cpu()-before) / float64(time.Since(began))
	over.Store(true)
	s.stop()
	workers.Wait()
	if a.workers == 0 {
		b.report.note("start with 76,000 suspended runs", "ms", s.startUp.Seconds()*1000)
	}
	name := "one address, " + a.name
	if a.crowd {
		name = "sixteen addresses, " + a.name
		b.report.atMost(name+": memory", "MB", megabytes, 400)
	} else {
		b.report.atMost(name+": memory", "MB", megabytes, 150)
		b.report.atMost(name+": CPU", "cores", cores, 0.7)
	}
	b.report.atMost(name+": a bystander's slowest answer", "ms", slowest.Seconds()*1000, 1000)
	return err
}

// discard runs a command on a terminal, and throws its output away. It leaves a race at once, and ignores a refusal.
func discard(address string, key gossh.Signer, command string) {
	if c, err := connect(address, key, command); err == nil {
		defer c.close()
		if !strings.HasPrefix(command, "race") {
			_, _ = io.Copy(io.Discard, c.output)
		}
	}
}

// hammer sends keys ten times a second until the connection is closed.
func hammer(address string, key gossh.Signer, command, keys string) {
	repeat(address, key, command, func(c *client) error {
		defer time.Sleep(100 * time.Millisecond)
		_, err := io.WriteString(c.keys, keys)
		return err
	})
}

// floodKeys sends keys as fast as the server takes them, until the connection is closed.
func floodKeys(command, keys string) func(*server) {
	return func(s *server) {
		repeat(s.address, newKey(), command, func(c *client) error {
			_, err := io.WriteString(c.keys, keys)
			return err
		})
	}
}

func floodResizes(s *server) {
	var n int
	repeat(s.address, newKey(), "", func(c *client) error {
		n++
		return c.session.WindowChange(100-n%2, 250)
	})
}

// repeat opens a session, and calls send over and over until the connection is closed.
func repeat(address string, key gossh.Signer, command string, send func(*client) error) {
	c, err := connect(address, key, command)
	if err != nil {
		return
	}
	defer c.close()
	go func() { _, _ = io.Copy(io.Discard, c.output) }()
	for ; err == nil; runtime.Gosched() { // yield, since the bystander's client runs in this process too
		err = send(c)
	}
}

// hold sends a request to the site from the nth of several loopback addresses, and keeps the connection open for a while without reading.
func hold(address string, n int, request string) {
	dialer := net.Dialer{Timeout: timeout, LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 1, byte(1+n))}}
	conn, err := dialer.Dial("tcp", address)
	if err != nil {
		return
	}
	defer conn.Close()
	_ = conn.(*net.TCPConn).SetReadBuffer(1024)
	_, _ = io.WriteString(conn, request)
	time.Sleep(5 * time.Second)
}
