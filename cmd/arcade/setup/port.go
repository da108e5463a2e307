package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
)

// TakePort22 moves sshd to another port, and gives port 22 to the arcade. That takes two runs. The first has sshd listen on both ports.
// The second, which must be typed in a login on the new port, takes port 22 from sshd.
func (m *Machine) TakePort22(ctx context.Context, o Options) error {
	if !m.exists(binaryPath) || !m.exists(settingsPath) {
		return errors.New("the arcade is not installed yet; first run this without --port")
	}
	if m.read(m.Self) != m.read(binaryPath) { // the installed binary is the one that must be able to take port 22, and to give it back
		return errors.New("another build is installed as " + binaryPath + "; first run this without --port, to upgrade it")
	}
	own, owner := cmp.Or(o.SSHDPort, m.sshdPort(), defaultSSHDPort), m.ownerOf(ctx, sshPort)
	wanted, err := m.sshdWants22(ctx)
	switch holder := m.ownerOf(ctx, own); {
	case err != nil:
		return fmt.Errorf("cannot tell which ports sshd has, so nothing was changed: %w", err)
	case owner != "" && owner != "sshd" && owner != serviceUser:
		return fmt.Errorf("port 22 belongs to %s, which setup cannot move, so nothing was changed", owner)
	case owner != "sshd" && !wanted:
		return m.moveArcade(ctx, o, &plan{Machine: m}, m.otherSSHDPort(ctx, own))
	case holder != "" && holder != "sshd":
		return fmt.Errorf("port %d belongs to %s, so nothing was changed; choose another with --sshd-port", own, holder)
	case holder == "":
		return m.addSSHDPort(ctx, o, own)
	}
	// A login that comes from this machine, through one on port 22, would not show that the firewalls let the new port in.
	if login := m.login(ctx); int(login.local.Port()) != own || login.peer.Addr() == login.local.Addr() || login.peer.Addr().IsLoopback() {
		p := &plan{Machine: m}
		if p.openSSHDPort(ctx, own); p.steps != nil {
			return m.addSSHDPort(ctx, o, own)
		}
		m.sayHowToGoOn(own)
		return fmt.Errorf("this login did not come in on port %d from another computer, so sshd keeps port 22", own)
	}
	p := &plan{Machine: m}
	p.guardAgainstAKill()
	p.openSSHDPort(ctx, own)
	if err := p.configureSSHD(ctx, own, false); err != nil {
		return err
	}
	p.add("restart sshd; logins that are open stay open", func(ctx context.Context) error {
		err := m.restartSSHD(ctx, own)
		if wanted, _ := m.sshdWants22(ctx); err == nil && wanted {
			err = errors.New("something else in sshd's settings, such as a ListenAddress, still names port 22")
		}
		return err
	})
	return m.moveArcade(ctx, o, p, own)
}

// otherSSHDPort returns a port on which sshd listens, preferring the given one, or 0.
func (m *Machine) otherSSHDPort(ctx context.Context, preferred int) int {
	for _, port := range []int{preferred, int(m.login(ctx).local.Port())} {
		if m.ownerOf(ctx, port) == "sshd" {
			return port
		}
	}
	return 0
}

func (m *Machine) addSSHDPort(ctx context.Context, o Options, own int) error {
	if m.ownerOf(ctx, sshPort) == serviceUser {
		return errors.New("the arcade has port 22, but sshd is set to take it too; first run: sudo arcade setup --undo")
	}
	p := &plan{Machine: m, recover: func(ctx context.Context) error { return m.restartSSHD(ctx, sshPort) }}
	p.openSSHDPort(ctx, own)
	if err := p.configureSSHD(ctx, own, true); err != nil {
		return err
	}
	p.add("restart sshd; logins that are open stay open", func(ctx context.Context) error { return m.restartSSHD(ctx, own, sshPort) })
	done, err := p.carryOut(ctx, o)
	if done {
		m.sayHowToGoOn(own)
	}
	return err
}

func (m *Machine) sayHowToGoOn(own int) {
	host := cmp.Or(m.currentSettings().host(), unknownAddress)
	m.say("", fmt.Sprintf("sshd listens on port %d, and still on 22. To finish:", own), "",
		fmt.Sprintf("  1. If your provider has a firewall of its own, let port %d in there.", own),
		fmt.Sprintf("  2. From your own computer, log in again:  ssh -p %d %s@%s", own, m.User, host),
		"  3. In that login, run:  sudo arcade setup --port 22"+sshdPortFlag(own, m.sshdPort()), "")
}

// sshdPortFlag returns the flag that a later run needs in order to mean the same port.
func sshdPortFlag(own, remembered int) string {
	if own == cmp.Or(remembered, defaultSSHDPort) {
		return ""
	}
	return fmt.Sprint(" --sshd-port ", own)
}

// rescue is the name of the timer that gives port 22 back if setup is killed before it can do so itself.
const rescue = "arcade-port-rescue"

func (p *plan) guardAgainstAKill() {
	p.finish = p.callOffRescue
	p.add("set a timer that gives sshd port 22 again, should this be killed", func(ctx context.Context) error {
		err := p.callOffRescue(ctx) // an earlier run may have left one
		_, failure := p.Run(ctx, "systemd-run", "--quiet", "--collect", "--unit", rescue, "--on-active=120", "--timer-property=AccuracySec=1",
			binaryPath, "setup", "--undo", "--yes")
		return cmp.Or(err, failure)
	})
}

func (m *Machine) callOffRescue(ctx context.Context) (err error) {
	for _, unit := range []string{rescue + ".timer", rescue + ".service"} { // if the timer has gone off, its service waits for this run
		if m.is(ctx, "active", unit) {
			err = errors.Join(err, m.systemctl(ctx, "stop", unit))
		}
	}
	return err
}

// moveArcade completes a plan with the steps that give the arcade port 22, and carries it out. Own is the port that sshd has, or 0.
func (m *Machine) moveArcade(ctx context.Context, o Options, p *plan, own int) error {
	now, movesSSHD := m.currentSettings(), p.steps != nil
	to := now
	if !slices.Contains(now.ports(), sshPort) { // the old port stays, so that the lines that players have been sent still work
		host, _, _ := net.SplitHostPort(now.listens()[0])
		to = now.with(listenVariable, strings.Join(append([]string{net.JoinHostPort(host, "22")}, now.listens()...), ",")).withHost(now.host())
	}
	running := m.is(ctx, "active", service)
	if p.changeSettings(to) || movesSSHD || m.ownerOf(ctx, sshPort) != serviceUser {
		p.restart(running)
		p.add("connect to the arcade on port 22", func(ctx context.Context) error {
			_, err := m.fingerprint(ctx)
			return err
		})
	}
	p.openPort(ctx, sshPort)
	if restoreArcade := p.recover; movesSSHD {
		p.recover = func(ctx context.Context) (err error) {
			if p.started { // the arcade may have port 22
				err = m.systemctl(ctx, "stop", service)
			}
			return errors.Join(err, m.restartSSHD(ctx, sshPort), restoreArcade(ctx))
		}
	}
	if done, err := p.carryOut(ctx, o); !done {
		return err
	}
	// This run may have completed one that was killed, whose timer is still set.
	err := m.callOffRescue(ctx)
	if own != 0 {
		err = cmp.Or(err, m.sayHowToLogIn(ctx, own))
	}
	return cmp.Or(err, m.welcome(ctx))
}

func (m *Machine) sayHowToLogIn(ctx context.Context, own int) error {
	key, err := m.sshdKey(ctx, own)
	host := cmp.Or(m.currentSettings().host(), unknownAddress)
	m.say("", fmt.Sprintf("This machine's own login is on port %d.", own),
		`Put this in ~/.ssh/config on your computer, and log in with "ssh arcade-admin":`,
		"", "  Host arcade-admin", "    HostName "+host, fmt.Sprint("    Port ", own), "    User "+m.User, "",
		"That login's host key: "+key,
		"Your computer remembers that key for port 22, so it will warn you when you first play. Run this there, and check both keys when asked:",
		"", "  ssh-keygen -R "+host, "", "To give port 22 back: sudo arcade setup --undo")
	return err
}

// Undo gives port 22 back to sshd, which also keeps the port that setup gave it. It never touches the data.
func (m *Machine) Undo(ctx context.Context, o Options) error {
	if owner := m.ownerOf(ctx, sshPort); owner != "" && owner != "sshd" && owner != serviceUser {
		return fmt.Errorf("port 22 belongs to %s, so sshd cannot have it; nothing was changed", owner)
	}
	now, p := m.currentSettings(), &plan{Machine: m, oneWay: true}
	moves := slices.Contains(now.ports(), sshPort)
	running := m.is(ctx, "active", service) || m.is(ctx, "enabled", service)
	if moves {
		others := slices.DeleteFunc(now.listens(), func(address string) bool { return portOf(address) == sshPort })
		p.changeSettings(now.with(listenVariable, cmp.Or(strings.Join(others, ","), ":2222")).withHost(now.host()))
	}
	if moves || m.ownerOf(ctx, sshPort) == serviceUser {
		p.command("stop the arcade, which disconnects its players and keeps their runs", "systemctl", "stop", service)
	}
	wanted, err := m.sshdWants22(ctx)
	own := cmp.Or(m.sshdPort(), m.otherSSHDPort(ctx, defaultSSHDPort))
	if err == nil && own != 0 && own != sshPort && (p.steps != nil || m.exists(sshdDropIn)) {
		err, wanted = p.configureSSHD(ctx, own, true), true
	}
	if err != nil {
		return err
	}
	if wanted && (p.steps != nil || m.ownerOf(ctx, sshPort) != "sshd") {
		p.add("restart sshd; logins that are open stay open", func(ctx context.Context) error { return m.restartSSHD(ctx, sshPort) })
	}
	if moves {
		p.narrowPort22(ctx, own)
	}
	if p.steps != nil && running {
		p.add("start the arcade", m.startArcade)
	}
	done, err := p.carryOut(ctx, o)
	if done && wanted {
		m.say("", "sshd has port 22. Players need this line: "+m.currentSettings().connectLine(),
			"Whoever has played on port 22 will be warned there of a changed host key. This mends it: ssh-keygen -R "+
				cmp.Or(m.currentSettings().host(), unknownAddress))
	}
	if done && m.exists(sshdDropIn) {
		m.say(fmt.Sprintf("sshd keeps port %d too, since you may depend on it. docs/hosting.md says how to close it.", own))
	}
	return err
}
