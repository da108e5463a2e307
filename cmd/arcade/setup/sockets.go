package setup

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// socket is a TCP socket of this machine, as the program ss lists it.
type socket struct {
	local, peer netip.AddrPort
	program     string
	pids        []int
}

var socketHolder = regexp.MustCompile(`\("([^"]*)",pid=(\d+)`)

// sockets returns the sockets that are in a state: "listening" or "established".
func (m *Machine) sockets(ctx context.Context, state string) (all []socket) {
	listed, _ := m.Run(ctx, "ss", "--no-header", "--tcp", "--numeric", "--processes", "state", state) // without ss, nothing is known to listen
	for line := range strings.Lines(listed) {
		fields := strings.Fields(line)
		if len(fields) < 4 {
			continue
		}
		s := socket{local: parseAddress(fields[2]), peer: parseAddress(fields[3])}
		for _, holder := range socketHolder.FindAllStringSubmatch(line, -1) {
			pid, _ := strconv.Atoi(holder[2])
			s.program, s.pids = cmp.Or(s.program, holder[1]), append(s.pids, pid)
		}
		all = append(all, s)
	}
	return all
}

// parseAddress reads an address as ss writes it, such as *:22, [::1]:22 or 127.0.0.53%lo:53.
func parseAddress(text string) netip.AddrPort {
	text = regexp.MustCompile(`%[^:\]]*`).ReplaceAllString(strings.Replace(text, "*", "0.0.0.0", 1), "")
	at, _ := netip.ParseAddrPort(text) // a listening socket's peer has no port, and so stays zero
	return netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
}

// listener returns a socket that listens on a port, or the zero socket.
func (m *Machine) listener(ctx context.Context, port int) socket {
	for _, s := range m.sockets(ctx, "listening") {
		if int(s.local.Port()) == port {
			return s
		}
	}
	return socket{}
}

// ownerOf returns the name of the program that listens on a port, or "". A port of ssh.socket counts as sshd's.
func (m *Machine) ownerOf(ctx context.Context, port int) string {
	s := m.listener(ctx, port)
	if s.program == "systemd" && slices.ContainsFunc(m.socketAddresses(ctx), func(at string) bool { return portOf(at) == port }) {
		return "sshd"
	}
	if s.local.IsValid() {
		return cmp.Or(s.program, "another program")
	}
	return ""
}

// login returns the connection of the SSH login in which setup was typed, or the zero socket. It goes by the processes, since sudo
// drops the variable SSH_CONNECTION, and tmux keeps that of an earlier login.
func (m *Machine) login(ctx context.Context) socket {
	connections, pid := m.sockets(ctx, "established"), m.Pid
	var tmux, pane string
	for range 100 { // a bound, since a tmux that is attached to itself would be a loop
		for _, s := range connections {
			if strings.HasPrefix(s.program, "sshd") && slices.Contains(s.pids, pid) {
				return s
			}
		}
		folder := "/proc/" + strconv.Itoa(pid)
		status := settings(strings.ReplaceAll(m.read(folder+"/status"), ":", "="))
		if strings.HasPrefix(status.get("Name"), "tmux= server") {
			pid = m.tmuxClient(ctx, tmux, pane)
			continue
		}
		if variables := settings(strings.ReplaceAll(m.read(folder+"/environ"), "\x00", "\n")); variables.get("TMUX") != "" {
			tmux, pane = variables.get("TMUX"), variables.get("TMUX_PANE")
		}
		if pid, _ = strconv.Atoi(status.get("PPid")); pid <= 1 {
			break
		}
	}
	return socket{}
}

// tmuxClient returns the process id of the client that last typed into a pane's session, or 0.
func (m *Machine) tmuxClient(ctx context.Context, variable, pane string) (pid int) {
	server, _, _ := strings.Cut(variable, ",")
	clients, _ := m.Run(ctx, "tmux", "-S", server, "list-clients", "-t", pane, "-F", "#{client_activity} #{client_pid}") // none if it fails
	latest := -1
	for line := range strings.Lines(clients) {
		var at, client int
		if _, err := fmt.Sscan(line, &at, &client); err == nil && at >= latest {
			latest, pid = at, client
		}
	}
	return pid
}
