package setup

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/sshapp"
)

// answers are what the operator has chosen. An empty value leaves that matter as it is.
type answers struct {
	host, zone string
	admins     string // the text of a key file
}

// gatherAnswers takes the answers from the flags. On a first install it asks for the rest, or takes the usual ones.
func (m *Machine) gatherAnswers(ctx context.Context, o Options, first bool) (a answers, err error) {
	now := m.currentSettings()
	a.host, a.zone = o.Host, o.TimeZone
	if err := cmp.Or(checkHost(a.host), checkZone(a.zone), checkKeys(o.AdminKeys)); err != nil {
		return a, err
	}
	if a.host == "" && first && now.host() == "" {
		a.host, err = m.askFor(ctx, o, "The host name that players will type", m.publicAddress(ctx), checkHost)
	}
	if err == nil && a.zone == "" && first && now.get(zoneVariable) == "" {
		a.zone, err = m.askFor(ctx, o, "The players' time zone, such as Europe/Berlin", m.timeZone(), checkZone)
	}
	if err != nil {
		return a, err
	}
	if o.AdminKeys != "" {
		content, err := os.ReadFile(o.AdminKeys)
		a.admins = string(content)
		return a, err
	}
	if keys := m.ownKeys(ctx); first && now.get(adminsVariable) == "" && keys != nil {
		question := fmt.Sprintf("Make the SSH keys of %s (%d found) the arcade's admins?", m.User, len(keys))
		if agreed, failure := m.agrees(ctx, o, question); agreed {
			a.admins = strings.Join(keys, "")
		} else {
			err = failure
		}
	}
	return a, err
}

// askFor repeats a question until the answer passes a check. An empty answer, --yes or the lack of a terminal gives the usual one.
func (m *Machine) askFor(ctx context.Context, o Options, question, usual string, check func(string) error) (string, error) {
	for m.Ask != nil && !o.Yes {
		answer, err := m.Ask(ctx, fmt.Sprintf("%s [%s]:", question, cmp.Or(usual, "none yet")))
		if err != nil || check(answer) == nil {
			return cmp.Or(answer, usual), err
		}
		m.say("  " + strings.TrimPrefix(check(answer).Error(), "--timezone: "))
	}
	return usual, nil
}

var hostName = regexp.MustCompile(`^[[:alnum:]]([[:alnum:].-]*[[:alnum:]])?$`)

func checkHost(host string) error {
	if _, err := netip.ParseAddr(host); err == nil || host == "" || hostName.MatchString(host) {
		return nil
	}
	return fmt.Errorf("%.60q is no host name; write only the name or the address, such as arcade.example.com", host)
}

func checkZone(zone string) error { return checkConfig(func(c *sshapp.Config) { c.TimeZone = zone }) }

func checkKeys(file string) error {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() { // the check would use a pipe up
		return fmt.Errorf("--admin-keys takes an ordinary file, and %s is none", file)
	}
	return checkConfig(func(c *sshapp.Config) { c.AdminKeys = file })
}

// checkConfig returns the error with which a server would refuse a setting.
func checkConfig(set func(*sshapp.Config)) error {
	c := sshapp.DefaultConfig()
	c.Data = filepath.Join(os.TempDir(), "arcade-"+rand.Text()) // the check makes no folder
	set(&c)
	_, err := c.Check(&net.TCPAddr{Port: sshPort})
	return err
}

// publicAddress returns the address at which the operator has logged in, if that can be reached from the internet.
func (m *Machine) publicAddress(ctx context.Context) string {
	if at := m.login(ctx).local.Addr(); at.IsGlobalUnicast() && !at.IsPrivate() {
		return at.String()
	}
	return ""
}

func (m *Machine) timeZone() string {
	link, _ := os.Readlink(m.Root + "/etc/localtime")
	if _, zone, _ := strings.Cut(link, "zoneinfo/"); zone != "" && zone != "Etc/UTC" && checkZone(zone) == nil {
		return zone
	}
	return "UTC"
}

// ownKeys returns the lines of the keys with which the operator can log in. It leaves out a key that has options, since such a key is
// meant for less than a full login.
func (m *Machine) ownKeys(ctx context.Context) (lines []string) {
	entry, _ := m.Run(ctx, "getent", "passwd", m.User) // an unknown user has no keys
	fields := strings.Split(entry, ":")
	if len(fields) < 6 {
		return nil
	}
	for line := range strings.Lines(m.read(fields[5] + "/.ssh/authorized_keys")) {
		if _, _, options, _, err := gossh.ParseAuthorizedKey([]byte(line)); err == nil && options == nil {
			lines = append(lines, strings.TrimSpace(line)+"\n")
		}
	}
	return lines
}
