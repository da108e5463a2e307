package setup

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	sshPort         = 22
	defaultSSHDPort = 2200

	sshdConfig     = "/etc/ssh/sshd_config"
	sshdDropIn     = "/etc/ssh/sshd_config.d/00-arcade.conf"
	sshSocket      = "ssh.socket"
	socketDropIn   = "/etc/systemd/system/ssh.socket.d/zz-arcade.conf" // it must come after the one that Ubuntu generates
	writtenBySetup = "# Written by arcade setup --port 22.\n"
	givenAway      = "#arcade has this port: "
)

var (
	port22Line     = regexp.MustCompile(`(?mi)^[ \t]*Port[ \t=]+"?22"?[ \t]*(#.*)?\r?$`)
	portLine       = regexp.MustCompile(`(?mi)^port (\d+)$`)
	includesDropIn = regexp.MustCompile(`(?mi)^[ \t]*Include[ \t]+(/etc/ssh/)?sshd_config\.d/\*\.conf`)
	listensOn22    = regexp.MustCompile(`(?mi)^listenaddress \S+:22\b`)
)

// sshdPort returns the port that an earlier run has given sshd, or 0.
func (m *Machine) sshdPort() (port int) {
	if line := portLine.FindStringSubmatch(m.read(sshdDropIn)); line != nil {
		port, _ = strconv.Atoi(line[1])
	}
	return port
}

// sshdWants22 reports whether sshd would take port 22 at its next start.
func (m *Machine) sshdWants22(ctx context.Context) (bool, error) {
	if m.usesSocket(ctx) {
		return slices.ContainsFunc(m.socketAddresses(ctx), func(at string) bool { return portOf(at) == sshPort }), nil
	}
	config, err := m.sshdSettings(ctx)
	return listensOn22.MatchString(config), err
}

// sshdSettings has sshd read its files, and returns the settings that follow from them.
func (m *Machine) sshdSettings(ctx context.Context) (string, error) {
	if err := os.MkdirAll(m.Root+"/run/sshd", 0o755); err != nil { // sshd needs this folder, which is gone while its service is stopped
		return "", err
	}
	return m.Run(ctx, "sshd", "-T")
}

// usesSocket reports whether systemd listens for sshd, now or after the next boot.
func (m *Machine) usesSocket(ctx context.Context) bool {
	return m.is(ctx, "active", sshSocket) || m.is(ctx, "enabled", sshSocket)
}

// socketAddresses returns the addresses that ssh.socket is set to listen on.
func (m *Machine) socketAddresses(ctx context.Context) (addresses []string) {
	listed, _ := m.Run(ctx, "systemctl", "show", "--value", "--property=Listen", sshSocket) // a missing unit has none
	for line := range strings.Lines(listed) {
		if address, isStream := strings.CutSuffix(strings.TrimSpace(line), " (Stream)"); isStream {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// configureSSHD adds the steps that give sshd a port of its own, with port 22 or without. Any other port that sshd has stays.
func (p *plan) configureSSHD(ctx context.Context, own int, with22 bool) error {
	if !includesDropIn.MatchString(p.read(sshdConfig)) {
		return errors.New(sshdConfig + " does not include sshd_config.d, so nothing was changed; " + byHand)
	}
	ports, verb, named22 := []int{own}, "put a comment sign before", false
	if with22 {
		ports, verb = []int{own, sshPort}, "restore"
	}
	for _, path := range append(p.glob("/etc/ssh/sshd_config.d/*.conf"), sshdConfig) {
		text := port22Line.ReplaceAllString(p.read(path), givenAway+"$0")
		if with22 {
			text = strings.ReplaceAll(text, givenAway, "")
		}
		if path != sshdDropIn {
			named22 = named22 || port22Line.MatchString(text)
			p.file(verb+" the line Port 22 in "+path, path, text, 0o644)
		}
	}
	text, which := writtenBySetup+fmt.Sprintf("Port %d\n", own), fmt.Sprintf("port %d, and no longer 22", own)
	if with22 {
		which = fmt.Sprintf("port %d beside 22", own)
	}
	if with22 && !named22 {
		text += "Port 22\n"
	}
	p.file("give sshd "+which+", in "+sshdDropIn, sshdDropIn, text, 0o644)
	if p.usesSocket(ctx) || p.exists(socketDropIn) {
		p.file("give ssh.socket "+which+", in "+socketDropIn, socketDropIn, p.socketText(ctx, ports), 0o644)
	}
	return nil
}

// socketText returns the settings that make ssh.socket listen on some ports, at each address where it now has port 22 or setup's port.
func (m *Machine) socketText(ctx context.Context, ports []int) string {
	var addresses []string
	for _, address := range m.socketAddresses(ctx) {
		host, _, _ := net.SplitHostPort(address)
		if port := portOf(address); port != sshPort && port != ports[0] && (port != m.sshdPort() || port == 0) {
			addresses = append(addresses, address)
			continue
		}
		for _, port := range ports {
			addresses = append(addresses, net.JoinHostPort(host, strconv.Itoa(port)))
		}
	}
	slices.Sort(addresses)
	return writtenBySetup + "[Socket]\nListenStream=\nListenStream=" + strings.Join(slices.Compact(addresses), "\nListenStream=") + "\n"
}

// restartSSHD restarts sshd, and makes sure that it answers on some ports. Logins that are open stay open.
func (m *Machine) restartSSHD(ctx context.Context, ports ...int) error {
	if _, err := m.sshdSettings(ctx); err != nil {
		return err
	}
	commands := [][]string{{"daemon-reload"}, {"restart", "ssh.service"}}
	if m.usesSocket(ctx) {
		commands = [][]string{{"daemon-reload"}, {"stop", "ssh.service"}, {"restart", sshSocket}}
	}
	_ = m.systemctl(ctx, "reset-failed", "ssh.service", sshSocket) // this fails for a unit that is not loaded
	for _, args := range commands {
		if err := m.systemctl(ctx, args...); err != nil {
			return err
		}
	}
	for _, port := range ports {
		if _, err := m.sshdKey(ctx, port); err != nil {
			return err
		}
	}
	return nil
}

// sshdKey connects to sshd on a port, and returns the fingerprint of its host key.
func (m *Machine) sshdKey(ctx context.Context, port int) (string, error) {
	if m.ownerOf(ctx, port) != "sshd" {
		return "", fmt.Errorf("sshd does not listen on port %d; a ListenAddress or an option in /etc/default/ssh may override its ports", port)
	}
	return m.Greet(ctx, m.listener(ctx, port).local.String())
}
