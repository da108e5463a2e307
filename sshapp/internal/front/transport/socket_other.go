//go:build !linux

package transport

import "net"

func direct(socket net.Conn) net.Conn { return socket }
