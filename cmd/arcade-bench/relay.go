//go:build linux

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"time"
)

// relay listens on loopback, and forwards each connection to server. It delays the data by half a round trip each way, give or take half
// the jitter, and keeps the data in order.
func relay(server string, roundTrip, jitter time.Duration) (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	delay := func() time.Duration { return roundTrip/2 - jitter/2 + rand.N(jitter+1) }
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", server)
			if err != nil {
				_ = near.Close()
				continue
			}
			go carry(near, far, delay)
			go carry(far, near, delay)
		}
	}()
	return listener, nil
}

func carry(from, to net.Conn, delay func() time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	queue := make(chan packet, 1000)
	defer close(queue)
	go func() {
		defer to.Close()
		for p := range queue {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // the goroutine for the other direction notices a closed connection
		}
	}()
	for buffer := make([]byte, 1<<15); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		queue <- packet{bytes.Clone(buffer[:n]), time.Now().Add(delay())}
	}
}

// serveRelay runs a relay for an hour, so that a person can try playing with a delay: --role relay,127.0.0.1:2222,200ms
func serveRelay(args []string) error {
	roundTrip, err := time.ParseDuration(args[len(args)-1])
	if err != nil {
		return err
	}
	listener, err := relay(args[0], roundTrip, jitter)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "listen=%s, for an hour\n", listener.Addr())
	time.Sleep(time.Hour)
	return listener.Close()
}
