package setup

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/arcade/arcade/deploy"
)

// settings is the text of a file of variables, as systemd's EnvironmentFile reads it.
type settings string

// These are the variables that setup reads and writes.
const (
	dataVariable   = "ARCADE_DATA"
	listenVariable = "ARCADE_LISTEN"
	hostVariable   = "ARCADE_PUBLIC_HOST"
	zoneVariable   = "ARCADE_TIMEZONE"
	adminsVariable = "ARCADE_ADMIN_KEYS"
)

// lastLine returns where the last line that sets a variable begins and ends, and where its value does. The line must begin with prefix.
func (s settings) lastLine(prefix, name string) []int {
	all := regexp.MustCompile(`(?m)^[ \t]*`+prefix+name+`[ \t]*=([^\r\n]*)`).FindAllStringSubmatchIndex(string(s), -1)
	if all == nil {
		return nil
	}
	return all[len(all)-1]
}

func (s settings) get(name string) string {
	if at := s.lastLine("", name); at != nil {
		return strings.Trim(string(s[at[2]:at[3]]), " \t\"'")
	}
	return ""
}

// with returns the settings with a variable set, in place of its old line or of its sample in a comment. An empty value changes nothing.
func (s settings) with(name, value string) settings {
	if value == "" || s.get(name) == value {
		return s
	}
	line := settings(name + "=" + value)
	for _, prefix := range []string{"", "#"} {
		if at := s.lastLine(prefix, name); at != nil {
			return s[:at[0]] + line + s[at[1]:]
		}
	}
	return settings(strings.TrimRight(string(s), "\n")) + "\n" + line + "\n"
}

// changesFrom lists the variables that setup looks after, and that have another value than in old.
func (s settings) changesFrom(old settings) (changes []string) {
	for _, name := range []string{listenVariable, hostVariable, zoneVariable, adminsVariable} {
		if s.get(name) != old.get(name) {
			changes = append(changes, name+"="+s.get(name))
		}
	}
	return changes
}

// listens returns the addresses on which the arcade listens. Players are told of the first.
func (s settings) listens() []string {
	return strings.Split(strings.ReplaceAll(cmp.Or(s.get(listenVariable), ":2222"), " ", ""), ",")
}

func (s settings) ports() (ports []int) {
	for _, address := range s.listens() {
		ports = append(ports, portOf(address))
	}
	return ports
}

// host returns the name that players type, without its port.
func (s settings) host() string {
	if host, _, err := net.SplitHostPort(s.get(hostVariable)); err == nil {
		return host
	}
	return strings.Trim(s.get(hostVariable), "[]")
}

// withHost returns the settings with a public host at the first port on which the arcade listens.
func (s settings) withHost(host string) settings {
	switch port := s.ports()[0]; {
	case host == "":
		return s
	case port == sshPort && !strings.Contains(host, ":"):
		return s.with(hostVariable, host)
	default:
		return s.with(hostVariable, net.JoinHostPort(host, strconv.Itoa(port)))
	}
}

// connectLine returns the command with which players reach the arcade.
func (s settings) connectLine() string {
	port := s.ports()[0]
	if s.host() != "" {
		port = cmp.Or(portOf(s.get(hostVariable)), sshPort)
	}
	if port == sshPort {
		return "ssh " + cmp.Or(s.host(), unknownAddress)
	}
	return fmt.Sprintf("ssh -p %d %s", port, cmp.Or(s.host(), unknownAddress))
}

const unknownAddress = "YOUR-ADDRESS"

// portOf returns the port of an address, or 0 if it has none.
func portOf(address string) int {
	_, text, _ := net.SplitHostPort(address)
	port, _ := strconv.Atoi(text)
	return port
}

// currentSettings returns the service's settings, or the sample if it has none yet.
func (m *Machine) currentSettings() settings {
	return settings(cmp.Or(m.read(settingsPath), deploy.Settings))
}

// changeSettings adds a step that writes the service's settings, if they differ. It reports whether it added the step.
func (p *plan) changeSettings(to settings) bool {
	says := "write " + settingsPath
	if changes := to.changesFrom(settings(p.read(settingsPath))); changes != nil {
		says += ", with " + strings.Join(changes, " ")
	}
	return p.file(says, settingsPath, string(to), 0o640) // it may hold a webhook's secret, and systemd reads it as root
}

// dataFolder returns the folder that the service uses.
func (m *Machine) dataFolder(ctx context.Context) string {
	inUnit, _ := m.Run(ctx, "systemctl", "show", "--value", "--property=Environment", service) // a missing unit has no variables
	return cmp.Or(m.currentSettings().get(dataVariable), settings(strings.ReplaceAll(inUnit, " ", "\n")).get(dataVariable), defaultData)
}

// settingsAreNewer reports whether the settings have been written since the arcade started, which is when it made its socket.
func (m *Machine) settingsAreNewer(data string) bool {
	file, err := os.Stat(m.Root + settingsPath)
	socket, failure := os.Stat(m.Root + data + "/admin.sock")
	return err == nil && failure == nil && file.ModTime().After(socket.ModTime())
}
