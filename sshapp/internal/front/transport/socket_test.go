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
