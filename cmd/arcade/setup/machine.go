// Package setup installs the arcade as a systemd service on Debian or Ubuntu, moves it to port 22, and examines it.
//
// Each command first looks at the machine, and makes a plan of only those steps that would change something. It shows the plan, and
// carries it out once the operator agrees.
package setup

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/google/renameio/v2"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/term"
)

// These are the files and folders that setup looks after.
const (
	binaryPath   = "/usr/bin/arcade"
	unitPath     = "/usr/lib/systemd/system/arcade.service"
	ownUnitPath  = "/etc/systemd/system/arcade.service" // a unit that the operator has put here hides the one at unitPath
	dataDropIn   = "/etc/systemd/system/arcade.service.d/data.conf"
	settingsPath = "/etc/arcade/arcade.env"
	adminsPath   = "/etc/arcade/admin_keys"
	defaultData  = "/var/lib/arcade"
	service      = "arcade.service"
	serviceUser  = "arcade"
)

// Machine is the computer that setup works on. Local returns the real one, and a test can supply its own.
type Machine struct {
	Root string // the folder under which all paths lie; "" on a real machine
	// Run runs a program, and returns its standard output. Its error has what the program wrote to standard error.
	Run func(ctx context.Context, name string, args ...string) (string, error)
	// Greet connects to an SSH server on this machine, and returns the fingerprint of its host key.
	Greet func(ctx context.Context, address string) (fingerprint string, err error)

	Self, Version string // the path and the version of the running binary
	Pid           int
	User          string // who ran sudo, or root

	Out io.Writer
	// Ask puts a question to the operator, and returns the answer. It is nil if there is no terminal.
	Ask func(ctx context.Context, question string) (string, error)
}

// Local returns the machine that the program runs on.
func Local(version string) (*Machine, error) {
	self, err := os.Executable()
	m := &Machine{Run: run, Greet: greet, Self: self, Version: version, Pid: os.Getpid(), Out: os.Stdout}
	m.User = cmp.Or(os.Getenv("SUDO_USER"), "root")
	if term.IsTerminal(int(os.Stdin.Fd())) {
		m.Ask = asker(bufio.NewReader(os.Stdin))
	}
	if err = cmp.Or(m.known(), err); err == nil && os.Geteuid() != 0 {
		err = errors.New("setup must run as root, so put sudo before it; nothing was changed")
	}
	// After a plain su, PATH lacks the folders of useradd, sshd and ufw.
	return m, cmp.Or(err, os.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin:/sbin"))
}

func run(ctx context.Context, name string, args ...string) (string, error) {
	var complaint strings.Builder
	c := exec.CommandContext(ctx, name, args...)
	c.Env, c.Stderr = append(os.Environ(), "LC_ALL=C.UTF-8", "LANGUAGE="), &complaint // some of the output is parsed
	// A second Ctrl+C must not cut short the undoing of a step.
	c.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	out, err := c.Output()
	if err != nil {
		said := strings.TrimPrefix(strings.TrimSpace(complaint.String()), "arcade: ")
		err = fmt.Errorf("%s: %s", filepath.Base(name), cmp.Or(said, err.Error()))
	}
	return string(out), err
}

func greet(ctx context.Context, address string) (fingerprint string, err error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_, _, _, err = gossh.NewClientConn(conn, address, &gossh.ClientConfig{
		HostKeyAlgorithms: []string{gossh.KeyAlgoED25519, gossh.KeyAlgoECDSA256, gossh.KeyAlgoRSASHA512},
		HostKeyCallback: func(_ string, _ net.Addr, key gossh.PublicKey) error {
			fingerprint = gossh.FingerprintSHA256(key)
			return errors.New("the key is all that is wanted")
		},
	})
	if fingerprint != "" {
		return fingerprint, nil
	}
	return "", err
}

// asker returns a Machine.Ask that reads from a terminal.
func asker(in *bufio.Reader) func(context.Context, string) (string, error) {
	return func(ctx context.Context, question string) (string, error) {
		fmt.Print(question, " ")
		lines := make(chan string, 1)
		go func() {
			if line, err := in.ReadString('\n'); err == nil {
				lines <- strings.TrimSpace(line)
			}
			close(lines)
		}()
		select {
		case line, answered := <-lines:
			if answered {
				return line, nil
			}
		case <-ctx.Done():
		}
		fmt.Println()
		return "", errDeclined
	}
}

// known returns an error unless the machine runs Debian, Ubuntu or a relative of theirs, under systemd.
func (m *Machine) known() error {
	release := settings(m.read("/etc/os-release"))
	family := strings.Fields(release.get("ID") + " " + release.get("ID_LIKE"))
	if !slices.Contains(family, "debian") && !slices.Contains(family, "ubuntu") || !m.exists("/run/systemd/system") {
		return errors.New("setup knows only Debian and Ubuntu with systemd running, so nothing was changed; " + byHand)
	}
	return nil
}

const byHand = `the steps by hand are in docs/hosting.md, under "By hand"`

func (m *Machine) say(lines ...string) { fmt.Fprintln(m.Out, strings.Join(lines, "\n")) }

// succeeds reports whether a program ends with status 0.
func (m *Machine) succeeds(ctx context.Context, name string, args ...string) bool {
	_, err := m.Run(ctx, name, args...)
	return err == nil
}

func (m *Machine) systemctl(ctx context.Context, args ...string) error {
	_, err := m.Run(ctx, "systemctl", args...)
	return err
}

// is reports whether a unit is "active" or "enabled".
func (m *Machine) is(ctx context.Context, state, unit string) bool {
	return m.systemctl(ctx, "is-"+state, "--quiet", unit) == nil
}

// read returns what a file holds, or "" if it cannot be read.
func (m *Machine) read(path string) string {
	content, _ := os.ReadFile(m.Root + path)
	return string(content)
}

func (m *Machine) exists(path string) bool {
	_, err := os.Stat(m.Root + path)
	return err == nil
}

func (m *Machine) glob(pattern string) []string {
	paths, _ := filepath.Glob(m.Root + pattern) // the patterns are well formed
	for i, path := range paths {
		paths[i] = strings.TrimPrefix(path, m.Root)
	}
	return paths
}

// write replaces a file in one step, so that a power cut leaves either the old file or the whole new one. A file that exists keeps its
// mode and its owner, and a link to it stays a link. Empty content removes the file.
func (m *Machine) write(path, content string, mode fs.FileMode) error {
	path = m.Root + path
	if content == "" {
		return os.RemoveAll(path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	defer syscall.Umask(syscall.Umask(0o022)) // the service must be able to enter the folders, whatever root's umask is
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(mode),
		renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }() // this has nothing to do once the file is in place
	if _, err := file.WriteString(content); err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		owner := old.Sys().(*syscall.Stat_t)
		if err := file.Chown(int(owner.Uid), int(owner.Gid)); err != nil {
			return err
		}
	}
	return file.CloseAtomicallyReplace()
}

// Lock waits until no other run of setup is changing the machine. The lock is held until the returned file is closed.
func (m *Machine) Lock(ctx context.Context) (io.Closer, error) {
	file, err := os.OpenFile(m.Root+"/run/arcade-setup.lock", os.O_CREATE|os.O_RDONLY, 0o600)
	for told := false; err == nil && syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil; told = true {
		if !told {
			m.say("Waiting for another run of setup to end.")
		}
		select {
		case <-ctx.Done():
			return nil, errors.Join(errDeclined, file.Close())
		case <-time.After(time.Second):
		}
	}
	return file, err
}
