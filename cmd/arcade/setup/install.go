package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/arcade/arcade/deploy"
)

// Install installs or upgrades the arcade, starts it, and says how to reach it.
func (m *Machine) Install(ctx context.Context, o Options) error {
	data, p := m.dataFolder(ctx), &plan{Machine: m}
	a, err := m.gatherAnswers(ctx, o, !m.exists(data+"/arcade.db"))
	if err != nil {
		return err
	}
	if err := p.installProgram(ctx, data); err != nil {
		return err
	}
	p.prepareData(ctx, data)
	to := m.currentSettings().withHost(a.host).with(zoneVariable, a.zone)
	if a.admins != "" {
		p.file("make admins of the keys that it puts in "+adminsPath, adminsPath, a.admins, 0o644)
		to = to.with(adminsVariable, adminsPath)
	}
	p.changeSettings(to)
	running := m.is(ctx, "active", service)
	if len(p.steps) > 0 || !running || m.settingsAreNewer(data) {
		p.restart(running)
	}
	if !m.is(ctx, "enabled", service) {
		p.command("start the arcade at every boot", "systemctl", "enable", "--quiet", service)
	}
	for _, address := range to.listens() {
		if host, _, _ := net.SplitHostPort(address); host == "" && portOf(address) != sshPort { // port 22 may still be sshd's
			p.openPort(ctx, portOf(address))
		}
	}
	earlier := m.read(backupScript)
	p.scheduleBackup(ctx, data, o.Backup)
	if done, err := p.carryOut(ctx, o); !done {
		return err
	}
	if err := m.welcome(ctx); err != nil {
		return err
	}
	if o.Backup != "" {
		return m.tryBackup(ctx, earlier)
	}
	m.suggestNext()
	return nil
}

// installProgram adds the steps that install the binary and the unit. It leaves both alone if they belong to the package.
func (p *plan) installProgram(ctx context.Context, data string) error {
	self := p.read(p.Self)
	if self == "" {
		return fmt.Errorf("cannot read this program at %s", p.Self)
	}
	same := self == p.read(binaryPath)
	if p.succeeds(ctx, "dpkg-query", "--search", binaryPath) {
		if !same {
			return errors.New("the package arcade has installed another " + binaryPath + ", so nothing was changed; run that one's setup, " +
				"or upgrade it with apt, or run apt remove arcade (which keeps the data and the settings) and then this again")
		}
		return nil
	}
	if !same && p.exists(binaryPath) {
		installed, _ := p.Run(ctx, binaryPath, "version") // a binary that does not run is older than any
		if installed = versionIn.FindString(installed); isNewer(installed, p.Version) {
			return fmt.Errorf("%s is installed, which is newer than this %s, so nothing was changed; "+
				"docs/hosting.md says how to go back", installed, p.Version)
		}
		if p.exists(data + "/arcade.db") {
			p.backUp(data, "/var/backups/arcade-"+cmp.Or(installed, "unknown")+".db")
		}
	}
	if p.file("install arcade "+p.Version+" as "+binaryPath, binaryPath, self, 0o755) {
		p.keepOnceStarted(len(p.steps) - 1)
	}
	if p.file("install the service "+unitPath, unitPath, deploy.Unit, 0o644) {
		p.keepOnceStarted(len(p.steps) - 1)
	}
	return nil
}

// backUp adds a step that makes a backup with the installed binary, or with this one if the installed one is at fault.
func (p *plan) backUp(data, file string) {
	p.add("back the arcade up to "+file, func(ctx context.Context) (err error) {
		for _, binary := range []string{binaryPath, p.Self} {
			if _, err = p.Run(ctx, binary, "admin", "--data", data, "backup", file); err == nil {
				break
			}
		}
		return err
	})
}

var versionIn = regexp.MustCompile(`\d+\.\d+\.\d+(\+\d+)?`)

// isNewer reports whether one version is later than another. The times of their commits count only if both builds know theirs.
func isNewer(version, than string) bool {
	a, b := numbersOf(version), numbersOf(than)
	known := min(len(a), len(b))
	if known == 4 && min(a[3], b[3]) == 0 {
		known = 3
	}
	return slices.Compare(a[:known], b[:known]) > 0
}

// numbersOf returns the three numbers of a version, followed by the time of its commit if it has one.
func numbersOf(version string) (numbers []int) {
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(versionIn.FindString(version), -1) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n)
	}
	return numbers
}

// keepOnceStarted has a step stay done if the new binary has been started, since that may have upgraded the database.
func (p *plan) keepOnceStarted(i int) {
	undo := p.steps[i].undo
	p.steps[i].undo = func(ctx context.Context) error {
		if p.started {
			return nil
		}
		return undo(ctx)
	}
}

// prepareData adds the steps that make the service's user, and that let the service use a data folder other than the usual one.
func (p *plan) prepareData(ctx context.Context, data string) {
	if !p.succeeds(ctx, "getent", "passwd", serviceUser) {
		p.command("add the user "+serviceUser+", who cannot log in", "useradd", "--system", "--user-group", "--home-dir", defaultData,
			"--no-create-home", "--shell", "/usr/sbin/nologin", serviceUser)
	}
	if !p.exists(data) {
		p.command("make the data folder "+data, "install", "-d", "-o", serviceUser, "-g", serviceUser, "-m", "0700", data)
	}
	if data != defaultData {
		// A folder under /home is hidden unless /home is an empty file system, into which the folder is then mounted.
		p.file("let the service write to "+data, dataDropIn, fmt.Sprintf("[Service]\nProtectHome=tmpfs\nBindPaths=%q\n", data), 0o644)
	} else {
		p.file("remove "+dataDropIn+", which names a data folder that is no longer used", dataDropIn, "", 0o644)
	}
}

// restart adds the steps that check the settings and start the arcade with them. If a later step fails, an arcade that was running
// runs again with its old settings.
func (p *plan) restart(running bool) {
	p.add("check the settings as the service sees them", func(ctx context.Context) error {
		if !running {
			// A service that keeps failing would start by itself during the check. Stopping fails for a unit that is new, which is fine.
			_ = p.systemctl(ctx, "stop", service)
		}
		return cmp.Or(p.systemctl(ctx, "daemon-reload"), p.checkInSandbox(ctx))
	})
	says := "start the arcade"
	if running {
		says = "restart the arcade, which disconnects its players and keeps their runs"
	}
	p.add(says, func(ctx context.Context) error {
		p.started = true
		return p.startArcade(ctx)
	})
	p.recover = func(ctx context.Context) error {
		err := p.systemctl(ctx, "daemon-reload")
		if p.started && running {
			return cmp.Or(err, p.startArcade(ctx))
		}
		if p.started {
			return cmp.Or(err, p.systemctl(ctx, "stop", service))
		}
		return err
	}
}

// startArcade starts the service anew, and returns once players can connect. Its error has the server's own words.
func (m *Machine) startArcade(ctx context.Context) error {
	_ = m.systemctl(ctx, "reset-failed", service) // this fails for a unit that has never run
	if err := m.systemctl(ctx, "restart", service); err != nil {
		cause, _ := m.Run(ctx, "systemctl", "show", "--value", "--property=StatusText", service)
		return errors.New(cmp.Or(strings.TrimSpace(cause), "journalctl -u arcade says why"))
	}
	return nil
}

// fingerprint connects to the arcade on each of its addresses, and returns the fingerprint of its host key.
func (m *Machine) fingerprint(ctx context.Context) (key string, err error) {
	for _, address := range m.currentSettings().listens() {
		if owner := m.ownerOf(ctx, portOf(address)); owner != serviceUser {
			return "", fmt.Errorf("port %d belongs to %s, and not to the arcade", portOf(address), cmp.Or(owner, "nobody"))
		}
		if m.currentSettings().get("ARCADE_PROXY_FROM") != "" { // it may refuse a connection that no relay has passed on
			continue
		}
		if key, err = m.Greet(ctx, address); err != nil {
			return "", fmt.Errorf("the arcade does not answer on %s: %w", address, err)
		}
	}
	return cmp.Or(key, "see journalctl -u arcade"), nil
}

// welcome connects to the arcade, and prints the line to send to friends.
func (m *Machine) welcome(ctx context.Context) error {
	key, err := m.fingerprint(ctx)
	if err == nil {
		_, err = m.Run(ctx, binaryPath, "admin", "--data", m.dataFolder(ctx), "health")
	}
	if err != nil {
		return fmt.Errorf("%w\nTo find out more, run: sudo arcade setup --check", err)
	}
	now := m.currentSettings()
	m.say("", "The arcade is running. Send your friends this line:", "", "  "+now.connectLine(), "", "Its host key: "+key,
		fmt.Sprintf("If your provider has a firewall of its own, let port %d in there.", now.ports()[0]))
	return nil
}

func (m *Machine) suggestNext() {
	next := []string{"", "You may also want:"}
	now := m.currentSettings()
	next = append(next, "  sudo arcade admin --help             to look after players, bans and backups")
	if now.host() == "" {
		next = append(next, "  sudo arcade setup --host NAME        to name the address that players type")
	}
	if !slices.Contains(now.ports(), sshPort) {
		next = append(next, "  sudo arcade setup --port 22          so that players need no -p")
	}
	if !m.exists(backupScript) {
		next = append(next, "  sudo arcade setup --backup COMMAND   to send a daily backup off this machine")
	}
	m.say(append(next, "  sudo arcade setup --check            whenever something seems wrong")...)
}
