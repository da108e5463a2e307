//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const (
	up, right, down, left = "\x1b[A", "\x1b[C", "\x1b[B", "\x1b[D"

	timeout = time.Minute
)

// client is a real SSH session, with 256 colours.
type client struct {
	socket  io.Closer
	session *gossh.Session
	keys    io.Writer
	output  io.Reader
	seen    []byte // the output that the latest await read
}

// neighbour marks a key whose connections come from neighbourAddress, so that the server sees another address.
type neighbour struct{ gossh.Signer }

var neighbourAddress = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}

func login(address string, key gossh.Signer) (net.Conn, *gossh.Session, error) {
	dialer := net.Dialer{Timeout: timeout}
	if _, apart := key.(neighbour); apart {
		dialer.LocalAddr = neighbourAddress
	}
	socket, err := dialer.Dial("tcp", address)
	if err != nil {
		return nil, nil, err
	}
	_ = socket.SetDeadline(time.Now().Add(timeout))
	conn, channels, requests, err := gossh.NewClientConn(socket, address, &gossh.ClientConfig{
		Auth: []gossh.AuthMethod{gossh.PublicKeys(key)}, HostKeyAlgorithms: []string{gossh.KeyAlgoED25519},
		HostKeyCallback: gossh.InsecureIgnoreHostKey(), // it is this benchmark's own server
	})
	if err != nil {
		return nil, nil, err
	}
	session, err := gossh.NewClient(conn, channels, requests).NewSession()
	return socket, session, errors.Join(err, socket.SetDeadline(time.Time{}))
}

func connect(address string, key gossh.Signer, command string) (*client, error) {
	return connectAt(80, 24, address, key, command)
}

func connectAt(width, height int, address string, key gossh.Signer, command string) (*client, error) {
	c, err := prepare(width, height, address, key)
	if err != nil {
		return nil, err
	}
	return c, c.start(command)
}

// prepare logs in and asks for a terminal, but starts nothing.
func prepare(width, height int, address string, key gossh.Signer) (*client, error) {
	socket, session, err := login(address, key)
	if err != nil {
		return nil, err
	}
	c := &client{socket: socket, session: session}
	c.keys, _ = session.StdinPipe() // these fail only if the session has already started
	c.output, _ = session.StdoutPipe()
	return c, session.RequestPty("xterm-256color", height, width, nil)
}

func (c *client) start(command string) error {
	if command == "" {
		return c.session.Shell()
	}
	return c.session.Start(command)
}

func runCommand(address string, key gossh.Signer, command string) ([]byte, error) {
	socket, session, err := login(address, key)
	if err != nil {
		return nil, err
	}
	defer socket.Close()
	return session.CombinedOutput(command)
}

func (c *client) close() { _ = c.socket.Close() }

func (c *client) press(keys string) { _, _ = io.WriteString(c.keys, keys) } // a lost connection shows up in the next read

// await reads output until it contains word.
func (c *client) await(word string) error {
	defer time.AfterFunc(timeout, c.close).Stop()
	c.seen = nil
	for buffer := make([]byte, 4096); !bytes.Contains(c.seen, []byte(word)); {
		n, err := c.output.Read(buffer)
		if err != nil {
			return fmt.Errorf("waiting for %q: %w", word, err)
		}
		c.seen = append(c.seen, buffer[:n]...)
	}
	return nil
}

// inParallel calls do for each i below n, on the given number of goroutines. It starts no more calls after one has failed.
func inParallel(n, workers int, do func(i int) error) error {
	var next atomic.Int64
	var group sync.WaitGroup
	failures := make([]error, workers)
	for w := range workers {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				failures[w] = do(i)
				if failures[w] != nil {
					next.Store(int64(n))
				}
			}
		})
	}
	group.Wait()
	return errors.Join(failures...)
}
