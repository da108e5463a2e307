package setup_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/cmd/arcade/setup"
	"github.com/arcade/arcade/deploy"
)

const settingsFile = "/etc/arcade/arcade.env"

var yes = setup.Options{Yes: true}

func (v *vps) must(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatalf("%v, after:\n%s", err, &v.out)
	}
}

func (v *vps) expect(text string, parts ...string) {
	v.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			v.t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// changesNothing returns the error of a command, and fails if the command has changed the machine.
func (v *vps) changesNothing(command func() error) string {
	v.t.Helper()
	files, changes := v.files(), len(v.changes)
	err := command()
	if v.files() != files || len(v.changes) > changes {
		v.t.Errorf("the machine was changed, by %q or in its files", v.changes[changes:])
	}
	return fmt.Sprint(err)
}

func installed(t *testing.T) *vps {
	v := newVPS(t)
	v.must(v.Install(t.Context(), setup.Options{Yes: true, Host: "arcade.example.com"}))
	return v
}

func TestAFirstRunAsksAndInstallsAndASecondChangesNothing(t *testing.T) {
	v := newVPS(t)
	v.allowed = []string{open22}
	v.changesNothing(func() error { return v.Install(t.Context(), setup.Options{DryRun: true}) })
	v.expect(v.changesNothing(func() error { return v.Install(t.Context(), setup.Options{}) }), "add --yes")
	typed := []string{"https://arcade.example.com", "arcade.example.com", "PST", "Europe/Berlin", "yse", "", "y"}
	v.Ask = func(context.Context, string) (answer string, _ error) {
		answer, typed = typed[0], typed[1:]
		return answer, nil
	}
	v.must(v.Install(t.Context(), setup.Options{}))
	v.expect(v.out.String(), "is no host name", "no time zone", "let port 2222 through", "  ssh -p 2222 arcade.example.com\n")
	v.expect(v.get(settingsFile), "\nARCADE_PUBLIC_HOST=arcade.example.com:2222\n", "\nARCADE_TIMEZONE=Europe/Berlin\n")
	if keys, unit := v.get("/etc/arcade/admin_keys"), v.get("/usr/lib/systemd/system/arcade.service"); keys != ownKey || unit != deploy.Unit {
		t.Errorf("the admins are %q, and the unit is %q", keys, unit)
	}
	v.expect(v.changesNothing(func() error { return v.Install(t.Context(), setup.Options{}) }), "<nil>")
}

func TestBadAnswersAndBadSettingsLeaveTheArcadeAsItWas(t *testing.T) {
	v := installed(t)
	v.put("/private", "-----BEGIN OPENSSH PRIVATE KEY-----\n")
	for says, o := range map[string]setup.Options{
		"no host name": {Host: "a b"}, "no time zone": {TimeZone: "EST"}, "private": {AdminKeys: v.Root + "/private"},
	} {
		v.expect(v.changesNothing(func() error { return v.Install(t.Context(), o) }), says)
	}
	before := v.files()
	v.sandboxRefuses = errors.New("cannot read /home/ada/motd")
	v.expect(fmt.Sprint(v.Install(t.Context(), setup.Options{Yes: true, Host: "other.example.com"})), "/home/ada/motd", "as they were")
	if v.files() != before || v.owners[2222] != "arcade" {
		t.Errorf("the files have changed, or the ports are %v", v.owners)
	}
}

func TestOnlyANewerBinaryUpgradesAndItBacksUpFirst(t *testing.T) {
	v := installed(t)
	v.put("/root/arcade", "another binary")
	v.installed = "arcade 0.4.0+1000.abc (go1.26)"
	v.expect(v.changesNothing(func() error { return v.Install(t.Context(), yes) }), "is newer than this")
	v.installed, v.packaged = "arcade 0.3.0 (go1.26)", true
	v.expect(v.changesNothing(func() error { return v.Install(t.Context(), yes) }), "upgrade it with apt")
	v.installed, v.Version = "arcade 0.4.0+1000.abc (go1.26)", "0.4.0+0.dev12" // a build that does not know its commit
	v.packaged, v.changes = false, nil
	v.must(v.Install(t.Context(), yes))
	v.expect(v.changes[0]+v.get("/usr/bin/arcade"), "backup /var/backups/", "another binary")
}

// machines returns a VPS of each kind of sshd, with an arcade on it, after the first of the two runs that move sshd.
func machines(t *testing.T, test func(t *testing.T, fresh func() *vps)) {
	for name, prepare := range map[string]func(*vps){
		"plain":      func(*vps) {},
		"ssh.socket": func(v *vps) { v.units["ssh.socket"] = true },
		"Port 22":    func(v *vps) { v.put("/etc/ssh/sshd_config", v.get("/etc/ssh/sshd_config")+"Port 22\n") },
		"ufw":        func(v *vps) { v.allowed = []string{open22} },
	} {
		t.Run(name, func(t *testing.T) {
			test(t, func() *vps {
				v := installed(t)
				prepare(v)
				v.must(v.TakePort22(t.Context(), yes))
				v.hasPorts("map[22:sshd 2200:sshd 2222:arcade]")
				v.login = "203.0.113.5:2200 198.51.100.9:50001"
				return v
			})
		})
	}
}

func (v *vps) hasPorts(want string) {
	v.t.Helper()
	walled := v.allowed != nil && !slices.Contains(v.allowed, "2200/tcp ALLOW IN Anywhere")
	if got := fmt.Sprint(v.owners); got != want || v.units["arcade-port-rescue.timer"] || walled {
		v.t.Fatalf("the ports are %s, want %s; ufw allows %v, the units are %v; after:\n%s", got, want, v.allowed, v.units, &v.out)
	}
}

func TestSSHDGivesUp22OnlyForALoginOnItsNewPortAndUndoGivesItBack(t *testing.T) {
	machines(t, func(t *testing.T, fresh func() *vps) {
		v := fresh()
		proof, before := v.login, v.files()
		for _, v.login = range []string{
			"203.0.113.5:22 198.51.100.9:50000", "127.0.0.1:2200 127.0.0.1:4000", "203.0.113.5:2200 203.0.113.5:4000", "",
		} {
			v.expect(v.changesNothing(func() error { return v.TakePort22(t.Context(), yes) }), "sshd keeps port 22")
		}
		v.login = proof
		v.must(v.TakePort22(t.Context(), yes))
		v.hasPorts("map[22:arcade 2200:sshd 2222:arcade]")
		v.expect(v.out.String(), "  ssh arcade.example.com\n", "    Port 2200\n    User ada\n", "provider")
		v.expect(v.changesNothing(func() error { return v.TakePort22(t.Context(), yes) }), "<nil>")
		v.must(v.Undo(t.Context(), yes))
		v.hasPorts("map[22:sshd 2200:sshd 2222:arcade]")
		if v.files() != before {
			t.Errorf("the files after undoing:\n%s\nand before:\n%s", v.files(), before)
		}
		v.expect(v.changesNothing(func() error { return v.Undo(t.Context(), yes) }), "<nil>")
	})
}

func TestSSHDHas22AgainWhicheverStepFailsOrIsInterrupted(t *testing.T) {
	machines(t, func(t *testing.T, fresh func() *vps) {
		whole := fresh()
		earlier := len(whole.changes)
		whole.must(whole.TakePort22(t.Context(), yes))
		for n := range 2 * (len(whole.changes) - earlier - 1) { // the last change only calls the rescue off
			v, left := fresh(), n/2
			before := v.files()
			ctx, interrupt := context.WithCancel(t.Context())
			v.beforeAChange = func() error {
				if left--; left == -1 && n%2 == 0 {
					interrupt()
				}
				return unless(left != -1 || n%2 == 0)
			}
			if err := v.TakePort22(ctx, yes); err == nil || v.files() != before {
				t.Errorf("trouble at %q gave %v, or left the files changed", whole.changes[earlier+n/2], err)
			}
			interrupt()
			v.hasPorts("map[22:sshd 2200:sshd 2222:arcade]")
		}
	})
}

func TestALoginIsFoundThroughTmuxByTheClientThatLastTyped(t *testing.T) {
	v := installed(t)
	v.must(v.TakePort22(t.Context(), yes))
	v.put("/proc/30/status", "Name:\tarcade\nPPid:\t25\n")
	v.put("/proc/25/status", "Name:\tbash\nPPid:\t24\n")
	v.put("/proc/25/environ", "SSH_CONNECTION=198.51.100.9 1 203.0.113.5 22\x00TMUX=/tmp/tmux-0/default,24,0\x00TMUX_PANE=%0\x00")
	v.put("/proc/24/status", "Name:\ttmux: server\nPPid:\t1\n")
	v.login = "203.0.113.5:2200 198.51.100.9:50001"
	v.must(v.TakePort22(t.Context(), yes))
	v.hasPorts("map[22:arcade 2200:sshd 2222:arcade]")
}

func TestTheCheckGivesEachFindingItsCommand(t *testing.T) {
	v := installed(t)
	v.put("/status.json", `{"problems":[]}`)
	v.expect(v.changesNothing(func() error { return v.Check(t.Context()) }), "<nil>")
	v.must(v.Install(t.Context(), setup.Options{Yes: true, Backup: "restic backup --stdin"}))
	v.put("/status.json", `{"problems":["writes are failing"],"sent_backup_error":"status 1"}`)
	v.put("/root/.local/share/arcade/arcade.db", "a trial")
	v.must(os.Chmod(v.Root+settingsFile, 0o644))
	v.sandboxRefuses, v.allowed = errors.New("cannot read /home/ada/motd"), []string{open22}
	v.expect(v.changesNothing(func() error { return v.Check(t.Context()) }), "found 6")
	v.expect(v.out.String(), "/home/ada/motd", "sudo ufw allow 2222/tcp", "sudo chmod 640 "+settingsFile,
		"sudo mv /root/.local/share/arcade ", "writes are failing", "was not sent: status 1")
}

func TestSSHDIsNeverOpenToMorePeopleThanBefore(t *testing.T) {
	v := installed(t)
	v.allowed = []string{"22/tcp ALLOW IN 198.51.100.9"}
	v.must(v.TakePort22(t.Context(), yes))
	v.login = "203.0.113.5:2200 198.51.100.9:50001"
	v.must(v.TakePort22(t.Context(), yes))
	v.expect(fmt.Sprint(v.allowed), "2200/tcp ALLOW IN 198.51.100.9 "+open22)
	v.must(v.Undo(t.Context(), yes))
	if got := fmt.Sprint(v.allowed); got != "[22/tcp ALLOW IN 198.51.100.9 2200/tcp ALLOW IN 198.51.100.9]" {
		t.Errorf("after undoing, ufw has %s", got)
	}
	v.owners[22] = "nginx"
	v.expect(v.changesNothing(func() error { return v.Undo(t.Context(), yes) }), "belongs to nginx")
}

func TestABackupCommandThatFailsLeavesTheOneThatWorked(t *testing.T) {
	v := installed(t)
	v.must(v.Install(t.Context(), setup.Options{Yes: true, Backup: "restic backup --stdin"}))
	v.beforeAChange = func() error { return errNo }
	v.expect(v.changesNothing(func() error { return v.Install(t.Context(), setup.Options{Yes: true, Backup: "restik"}) }), "stays in use")
}

func TestSettingsThatAreNotInForceAreFoundAndApplied(t *testing.T) {
	v := installed(t)
	v.put("/status.json", "{}")
	v.put(settingsFile, v.get(settingsFile)+"ARCADE_NO_GUESTS=true\n")
	earlier := time.Now().Add(-time.Minute)
	v.must(os.Chtimes(v.Root+"/var/lib/arcade/admin.sock", earlier, earlier))
	v.expect(fmt.Sprint(v.Check(t.Context()))+v.out.String(), "to mend", "they are not in force")
	v.must(v.Install(t.Context(), yes))
	v.expect(v.out.String(), "restart the arcade")
	v.expect(v.changesNothing(func() error { return v.Install(t.Context(), yes) }), "<nil>")
}
