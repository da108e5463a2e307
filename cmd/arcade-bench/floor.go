//go:build linux

package main

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"sync"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

const step = 135 * time.Millisecond

func listenAndSay() (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err == nil {
		fmt.Fprintf(os.Stderr, "listen=%s\n", listener.Addr())
	}
	return listener, err
}

func newKey() gossh.Signer {
	_, key, _ := ed25519.GenerateKey(rand.Reader) // it never fails
	signer, _ := gossh.NewSignerFromKey(key)
	return signer
}

// serveFloor runs the "floor" baseline, which shows what SSH itself costs. It has no game, and sends 30 bytes for each step and each key.
func serveFloor() error {
	config := &gossh.ServerConfig{PublicKeyCallback: func(gossh.ConnMetadata, gossh.PublicKey) (*gossh.Permissions, error) {
		return new(gossh.Permissions), nil
	}}
	config.AddHostKey(newKey())
	listener, err := listenAndSay()
	for err == nil {
		var conn net.Conn
		conn, err = listener.Accept()
		if err == nil {
			go floorConnection(conn, config)
		}
	}
	return err
}

func floorConnection(conn net.Conn, config *gossh.ServerConfig) {
	defer conn.Close()
	_, offers, global, err := gossh.NewServerConn(conn, config)
	if err != nil {
		return
	}
	go gossh.DiscardRequests(global)
	for offer := range offers {
		channel, requests, err := offer.Accept()
		if err != nil {
			return
		}
		for r := range requests {
			_ = r.Reply(true, nil)
			if r.Type == "shell" || r.Type == "exec" {
				go floorSession(channel, bytes.Contains(r.Payload, []byte("snake")))
			}
		}
	}
}

var (
	floorFirstFrame = append(bytes.Repeat([]byte("."), 3000), "quit"...)
	floorFrame      = bytes.Repeat([]byte("."), 30)
)

func floorSession(channel gossh.Channel, stepping bool) {
	var mu sync.Mutex // a channel takes one writer at a time
	write := func(frame []byte) error {
		mu.Lock()
		defer mu.Unlock()
		_, err := channel.Write(frame)
		return err
	}
	err := write(floorFirstFrame)
	if stepping {
		go func() {
			for ticks := time.Tick(step); write(floorFrame) == nil; {
				<-ticks
			}
		}()
	}
	for key := make([]byte, 64); err == nil; {
		_, err = channel.Read(key)
		if err == nil {
			err = write(floorFrame)
		}
	}
}
