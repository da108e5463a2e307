package transport

import (
	"errors"
	"net"
	"testing"

	"golang.org/x/net/nettest"
)

func directPair() (client, server net.Conn, stop func(), err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, nil, nil, err
	}
	defer listener.Close()
	if client, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		return nil, nil, nil, err
	}
	if server, err = listener.Accept(); err != nil {
		return nil, nil, nil, errors.Join(err, client.Close())
	}
	return direct(client), direct(server), func() { _, _ = client.Close(), server.Close() }, nil
}

func TestADirectSocketIsANetConn(t *testing.T) { nettest.TestConn(t, directPair) }

func TestAWriteAfterCloseReachesNoOtherSocket(t *testing.T) {
	closed, _, stop, err := directPair()
	if err != nil {
		t.Fatal(err)
	}
	stop()
	for range 4 { // one of these is given the closed one's descriptor
		_, _, stop, err := directPair()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(stop)
	}
	if n, err := closed.Write([]byte("secret")); n != 0 || !errors.Is(err, net.ErrClosed) {
		t.Fatalf("it wrote %d bytes: %v", n, err)
	}
}
