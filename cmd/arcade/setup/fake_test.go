package setup_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/arcade/arcade/cmd/arcade/setup"
)

// vps is a Debian machine whose files are in a folder, and whose programs are played by its run method.
type vps struct {
	*setup.Machine
	t   *testing.T
	out strings.Builder

	owners         map[int]string // the program that listens on each port
	units          map[string]bool
	allowed        []string // ufw's rules, or nil if ufw is off
	hasUser        bool
	login          string // the local and the peer address of the login that runs setup
	installed      string // what the installed binary says of its version
	packaged       bool
	changes        []string // the commands that have changed something
	beforeAChange  func() error
	sandboxRefuses error
}

const open22 = "22/tcp ALLOW IN Anywhere"

const ownKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDV2T5xvyBHfLvL0cCEjDDOLfDBz5+2nZEp1mMP9VLlT ada\n"

func newVPS(t *testing.T) *vps {
	v := &vps{t: t, owners: map[int]string{22: "sshd"}, units: map[string]bool{}, login: "203.0.113.5:22 198.51.100.9:50000"}
	v.Machine = &setup.Machine{Root: t.TempDir(), Run: v.run, Self: "/root/arcade", Version: "0.4.0+200", Pid: 30, User: "ada", Out: &v.out}
	v.Greet = func(context.Context, string) (string, error) { return "SHA256:key", nil }
	v.put("/root/arcade", "the binary")
	v.put("/etc/ssh/sshd_config", "Include /etc/ssh/sshd_config.d/*.conf\nUsePAM yes\n")
	v.put("/home/ada/.ssh/authorized_keys", ownKey+`command="backup" `+strings.Replace(ownKey, "ada", "robot", 1))
	v.put("/proc/30/status", "Name:\tarcade\nPPid:\t20\n")
	v.put("/proc/20/status", "Name:\tsudo\nPPid:\t10\n")
	return v
}

func (v *vps) put(path, content string) {
	v.t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(v.Root+path), 0o755), os.WriteFile(v.Root+path, []byte(content), 0o644)); err != nil {
		v.t.Fatal(err)
	}
}

func (v *vps) get(path string) string {
	content, _ := os.ReadFile(v.Root + path)
	return string(content)
}

// files returns every file of the machine, as one text.
func (v *vps) files() (all string) {
	_ = filepath.WalkDir(v.Root, func(path string, entry fs.DirEntry, _ error) error {
		if name := strings.TrimPrefix(path, v.Root); !entry.IsDir() {
			all += name + "\n" + v.get(name) + "\n"
		}
		return nil
	})
	return all
}

func numbersAfter(pattern, text string) (ports []int) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		port, _ := strconv.Atoi(match[1])
		ports = append(ports, port)
	}
	return ports
}

// sshdPorts returns the ports that sshd would take if it started now.
func (v *vps) sshdPorts() []int {
	ports := numbersAfter(`(?m)^Port (\d+)`, v.get("/etc/ssh/sshd_config.d/00-arcade.conf")+v.get("/etc/ssh/sshd_config"))
	if v.units["ssh.socket"] {
		ports = numbersAfter(`ListenStream=.*:(\d+)`, v.get("/etc/systemd/system/ssh.socket.d/zz-arcade.conf"))
	}
	if ports == nil {
		return []int{22}
	}
	return ports
}

// restart has a program let go of its ports, and take others. It fails if one of those is taken.
func (v *vps) restart(program string, ports []int) error {
	maps.DeleteFunc(v.owners, func(_ int, owner string) bool { return owner == program })
	if slices.ContainsFunc(ports, func(port int) bool { return v.owners[port] != "" }) {
		return errors.New("the port is taken")
	}
	for _, port := range ports {
		v.owners[port] = program
	}
	return nil
}

func (v *vps) run(_ context.Context, name string, args ...string) (string, error) {
	line := name + " " + strings.Join(args, " ")
	if out, known, err := v.look(line, args[len(args)-1]); known {
		return out, err
	}
	if v.beforeAChange != nil {
		if err := v.beforeAChange(); err != nil {
			return "", err
		}
	}
	v.changes = append(v.changes, line)
	return "", v.change(line, args[len(args)-1])
}

var errNo = errors.New("no")

func unless(yes bool) error {
	if yes {
		return nil
	}
	return errNo
}

// look plays the programs that change nothing.
func (v *vps) look(line, last string) (out string, known bool, err error) {
	switch has := func(part string) bool { return strings.Contains(line, part) }; {
	case has("state listening"):
		for port, owner := range v.owners {
			out += fmt.Sprintf("0 128 *:%d *:* users:((%q,pid=5,fd=3))\n", port, owner)
		}
	case has("state established"):
		out = "0 0 " + v.login + ` users:(("sshd",pid=10,fd=4))`
	case has("list-clients"):
		out = "100 99\n200 20\n"
	case has("sshd -T"), has("--property=Listen"):
		for _, port := range v.sshdPorts() {
			out += map[bool]string{true: "listenaddress [::]:%d\n", false: "[::]:%d (Stream)\n"}[has("sshd -T")]
			out = strings.Replace(out, "%d", strconv.Itoa(port), 1)
		}
	case has("is-active") && last == "arcade.service":
		err = unless(slices.Contains(slices.Collect(maps.Values(v.owners)), "arcade"))
	case has("systemctl is-"):
		err = unless(v.units[last])
	case has("ufw status"):
		if v.allowed != nil {
			out = "Status: active\n" + strings.Join(v.allowed, "\n") + "\n"
		}
	case has("ufw show"):
		err = unless(v.allowed != nil)
	case has("getent passwd ada"):
		out = "ada:x:1000:1000::/home/ada:/bin/bash"
	case has("getent"):
		err = unless(v.hasUser)
	case has("dpkg-query"):
		err = unless(v.packaged)
	case has("arcade version"):
		out = v.installed
	case has("status --json"):
		out = v.get("/status.json")
	case has("--check"):
		err = v.sandboxRefuses
	default:
		return "", has("systemctl show") || has("systemctl cat") || has("reset-failed") || has(" health") || has("find "), nil
	}
	return out, true, err
}

// change plays the programs that change the machine.
func (v *vps) change(line, last string) error {
	switch has := func(part string) bool { return strings.Contains(line, part) }; {
	case has("useradd"):
		v.hasUser = true
	case has("install -d"):
		return os.MkdirAll(v.Root+last, 0o700)
	case has("ufw delete"):
		v.allowed = slices.DeleteFunc(v.allowed, func(rule string) bool { return rule == open22 })
	case has("ufw "):
		words := strings.Fields(line)
		rule := last + "/tcp " + strings.ToUpper(words[1]) + " IN " + strings.Replace(words[5], "any", "Anywhere", 1)
		if !slices.Contains(v.allowed, rule) {
			v.allowed = append(v.allowed, rule)
		}
	case has("systemctl enable"):
		v.units[last] = true
	case has("systemd-run"), has("stop arcade-port-rescue"):
		v.units["arcade-port-rescue.timer"] = has("systemd-run")
	case has("restart ssh."):
		return v.restart("sshd", v.sshdPorts())
	case has("stop arcade.service"):
		return v.restart("arcade", nil)
	case has("restart arcade.service"):
		v.put("/var/lib/arcade/arcade.db", "the players")
		v.put("/var/lib/arcade/admin.sock", "")
		return v.restart("arcade", numbersAfter(`:(\d+)`, regexp.MustCompile(`(?m)^ARCADE_LISTEN=.*`).FindString(v.get(settingsFile))))
	}
	return nil
}
