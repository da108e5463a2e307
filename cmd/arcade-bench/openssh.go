//go:build linux

package main

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/creack/pty"
	gossh "golang.org/x/crypto/ssh"
)

// openSSH measures the cost of players who use real OpenSSH clients. Since version 9.5 those hide the timing of keys among pings, which the
// server must answer.
func (b *bench) openSSH() error {
	version, _ := exec.Command("ssh", "-V").CombinedOutput()
	if !regexp.MustCompile(`^OpenSSH_\d\d\.`).Match(version) {
		return fmt.Errorf("this needs OpenSSH 10 or later as ssh, not %q", bytes.TrimSpace(version))
	}
	ours, bare := b.snakes(arcade, 100, b.window), b.snakes(floor, 100, b.window)
	ours.openSSH, bare.openSSH = true, true
	c, err := each(b.measure, ours, bare)
	if err != nil {
		return err
	}
	b.report.versus("100 OpenSSH players: CPU each", "µs/s", c[0].cpu, "floor", c[1].cpu, 1.25)
	return nil
}

type sshProcess struct {
	*exec.Cmd
	terminal *os.File
}

func (p sshProcess) Close() error { return errors.Join(p.Process.Kill(), p.Wait(), p.terminal.Close()) }

func (b *bench) connectOpenSSH(address, command string) (*client, error) {
	public, private, _ := ed25519.GenerateKey(nil) // it never fails
	block, err := gossh.MarshalPrivateKey(private, "")
	key := filepath.Join(b.dir, hex.EncodeToString(public))
	if err := errors.Join(err, os.WriteFile(key, pem.EncodeToMemory(block), 0o600)); err != nil {
		return nil, err
	}
	cmd := child("ssh", "-q", "-t", "-F", "none", "-i", key, "-o", "StrictHostKeyChecking=no",
		"-o", "UserKnownHostsFile=/dev/null", "ssh://"+address, command)
	cmd.Env, cmd.SysProcAttr.Setsid, cmd.SysProcAttr.Setctty = []string{"TERM=xterm-256color"}, true, true
	terminal, err := pty.StartWithAttrs(cmd, &pty.Winsize{Rows: 24, Cols: 80}, cmd.SysProcAttr)
	if err != nil {
		return nil, err
	}
	c := &client{socket: sshProcess{cmd, terminal}, keys: terminal, output: terminal}
	_, err = terminal.Read(make([]byte, 1)) // wait for output, since keys count only once the session is running
	return c, err
}
