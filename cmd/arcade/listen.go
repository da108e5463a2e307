package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"syscall"
	"time"
)

// greetingWait is how long the program that has a port is given to say what it is.
const greetingWait = time.Second

// portTakenError says that another program listens on a port that the server needs.
type portTakenError struct{ flag, address, greeting string }

func (e portTakenError) Error() string {
	const moveSSHD = "to move sshd safely and give the arcade port 22, run sudo arcade setup --port 22; or choose another port"
	holder, advice := "", "stop what is there, or choose another"
	_, port, _ := net.SplitHostPort(e.address)
	switch {
	case strings.HasPrefix(e.greeting, "SSH-2.0-arcade"):
		holder = " by another arcade"
	case strings.HasPrefix(e.greeting, "SSH-"):
		holder, advice = " by sshd, the machine's own login", moveSSHD
	case port == "22":
		holder, advice = ", most likely by sshd, the machine's own login", moveSSHD
	}
	return fmt.Sprintf("cannot listen on %s: the port is already in use%s; %s with %s", e.address, holder, advice, e.flag)
}

// greetingAt returns the first line that the program on one of this machine's ports sends, or "" if it sends none.
func greetingAt(address string) string {
	conn, err := net.DialTimeout("tcp", address, greetingWait)
	if err != nil {
		return ""
	}
	defer conn.Close()
	_ = conn.SetReadDeadline(time.Now().Add(greetingWait))
	line, _ := bufio.NewReader(io.LimitReader(conn, 255)).ReadString('\n')
	return line
}

func listen(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address) // with TCP keepalives, by default
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, portTakenError{flag, address, greetingAt(address)}
	case errors.Is(err, syscall.EACCES):
		return nil, fmt.Errorf("cannot listen on %s: a port below 1024 needs CAP_NET_BIND_SERVICE; choose another with %s", address, flag)
	case errors.As(err, new(*net.AddrError)):
		return nil, notAnAddress(flag, address)
	case err != nil:
		return nil, fmt.Errorf("cannot listen on %s: %w; check %s", address, err, flag)
	}
	return listener, nil
}

// listenForPlayers listens on each address of --listen. It also returns the addresses as they were bound, with any port 0 filled in.
func listenForPlayers(addresses []string) (listeners []net.Listener, bound []string, err error) {
	for _, address := range addresses {
		listener, err := listen("--listen", address)
		if err != nil {
			return nil, nil, err
		}
		listeners, bound = append(listeners, listener), append(bound, listener.Addr().String())
	}
	return listeners, bound, nil
}

func notAnAddress(flag, address string) error {
	return usageError(fmt.Sprintf("%s takes an address with a port, such as :PORT or 127.0.0.1:PORT, not %.60q", flag, address))
}
