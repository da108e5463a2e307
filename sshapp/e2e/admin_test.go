package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

func TestTheOperatorHasTheLastWord(t *testing.T) {
	t.Parallel()
	for _, running := range []bool{true, false} {
		a := start(t)
		admin := func(args ...string) string {
			if !running {
				a.stop()
				defer a.open()
			}
			return a.admin(args...)
		}
		ranking := func() string { return a.guest().ranking("hanoi-3") }
		a.player("ada").tower(5 * time.Second)
		cheat := a.key("ada").tower(time.Second)
		a.player("bob").tower(3 * time.Second)

		contains(t, admin("runs", "ADA"), cheat, "1.000s", fingerprintOf("ada"))
		admin("void", cheat)
		equal(t, "after void", ranking(), "bob:3000 ada:5000")
		contains(t, admin("runs", fingerprintOf("ada"), "--json"), `"status":"void"`)

		admin("ban", "bob")
		equal(t, "after ban", ranking(), "ada:5000")
		a.key("bob").fails("me", 1, "banned")
		contains(t, admin("bans"), "bob", fingerprintOf("bob"))
		admin("unban", fingerprintOf("bob"))
		admin("rename", "bob", "robert")
		equal(t, "after unban and rename", ranking(), "robert:3000 ada:5000")

		admin("link", "ada", publicKeyOf("replacement"))
		admin("link", "ada", fingerprintOf("spare"))
		equal(t, "the new keys", a.key("replacement").me().Name+a.key("spare").me().Name, "adaada")
		admin("delete", "robert")
		equal(t, "after delete", ranking(), "ada:5000")
		contains(t, admin("check"), "1 player, 2 runs")
		contains(t, admin("status", "--json"), fmt.Sprintf(`"running":%t`, running))
	}
}

func TestAdminMistakesAreNamed(t *testing.T) {
	t.Parallel()
	a := start(t)
	for line, want := range map[string]string{
		"bna x": `2 did you mean "ban"`, "ban": "2 missing", "ban nobody": "1 no player named", "ban SHA256:short": "1 43 characters",
		"unban 192.0.2.1": "1 not banned", "void zzzz": "1 no run", "kick nobody": "1 no session", "link nobody junk": "2 fingerprint",
	} {
		_, err := a.tryAdmin(strings.Fields(line)...)
		equal(t, line, fmt.Sprint(sshapp.ExitStatus(err)), want[:1])
		contains(t, err.Error(), want[2:])
	}
	equal(t, "the socket's mode", must(os.Stat(filepath.Join(a.config.Data, "admin.sock"))).Mode().Perm(), 0o600)

	nowhere := sshapp.DefaultConfig()
	nowhere.Data = t.TempDir()
	contains(t, sshapp.Admin(nowhere, []string{"status"}, os.Stdout).Error(), "--data")
	equal(t, "files made", len(must(os.ReadDir(nowhere.Data))), 0)
}

func TestAdminOverSSH(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "boss"))
	term := a.player("ada").open("play hanoi").press(enter)
	a.key("ada").fails("admin status", 1, "refused")
	a.guest().fails("admin status", 1, "refused")
	a.key("boss").fails("admin backup "+filepath.Join(t.TempDir(), "x"), 1, "only on the host")
	a.key("boss").ok("admin announce 'Back in \x1b[2Jfive'")
	term.see("Back in [2Jfive")
	a.clock.advance(30 * time.Second)
	lacks(t, term.press("").screen(), "Back in")
	a.key("boss").ok("admin ban ada")
	term.ends(1, "banned")
	closes(t, term.client.Wait)
}

func TestAPrivateArcade(t *testing.T) {
	t.Parallel()
	allowed := keyFile(t, "ada")
	a := start(t, adminKeys(t, "boss"), func(c *sshapp.Config) { c.AllowKeys = allowed })
	term := a.key("ada").open("")
	a.key("boss").ok("who")
	a.key("bob").fails("who", 1, "private", fingerprintOf("bob"))
	a.guest().fails("who", 1, "no guests")

	check(t, os.WriteFile(allowed, []byte(publicKeyOf("bob")+"\nnonsense\n"), 0o600))
	contains(t, a.server.Reload().Error(), allowed, "line 3")
	check(t, os.Remove(allowed))
	contains(t, a.server.Reload().Error(), "no such file")
	a.key("bob").fails("who", 1, "private")
	contains(t, a.get("/healthz"), "503", "reload failed", "no such file")
	contains(t, a.admin("status"), "NOT HEALTHY", "reload failed")

	check(t, os.WriteFile(allowed, []byte(publicKeyOf("bob")), 0o600))
	check(t, a.server.Reload())
	equal(t, "health", a.get("/healthz"), "200 ok\n")
	a.key("bob").ok("who")
	term.ends(1, "no longer")
	start(t, func(c *sshapp.Config) { c.NoGuests = true }).guest().fails("who", 1, "ssh-keygen")
}

func TestAKeyWithAMistypedOptionIsNoAdminAndTheOthersAre(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "admins")
	check(t, os.WriteFile(file, []byte(`form="10.0.0.1" `+publicKeyOf("typo")+publicKeyOf("boss")), 0o600))
	a := start(t, func(c *sshapp.Config) { c.AdminKeys = file })
	contains(t, a.log.String(), "admits nobody", `\"form\"`, "line=1")
	contains(t, a.server.Access(), "1 admin key")
	a.key("typo").fails("admin status", 1, "admin")
	a.key("boss").ok("admin status")
}

func TestABackupMovesAnArcade(t *testing.T) {
	t.Parallel()
	old := start(t)
	old.player("ada").tower(2 * time.Second)
	playing := old.player("bob").open("play hanoi").press(enter)
	file := filepath.Join(t.TempDir(), "backup")
	old.admin("backup", file)
	old.admin("backup", file)
	playing.press("13").see("1/31")
	_, err := old.tryAdmin("backup", filepath.Join(old.config.Data, "arcade.db"))
	contains(t, err.Error(), "not a backup")

	moved := start(t, func(c *sshapp.Config) {
		c.Data = t.TempDir()
		check(t, os.WriteFile(filepath.Join(c.Data, "make-new-keys"), nil, 0o600))
	})
	moved.player("cyd")
	_, err = moved.tryAdmin("restore", file)
	contains(t, err.Error(), "a server is running")
	moved.stop()
	database := filepath.Join(moved.config.Data, "arcade.db")
	replaced, content := must(os.ReadFile(database)), must(os.ReadFile(file))

	check(t, os.WriteFile(file+"-cut", content[:len(content)/3], 0o600))
	_, err = moved.tryAdmin("restore", file+"-cut")
	contains(t, err.Error(), "nothing was changed")
	moved.admin("restore", file)
	kept := must(filepath.Glob(filepath.Join(moved.config.Data, "replaced-*", "arcade.db")))
	equal(t, "what was replaced is kept", string(must(os.ReadFile(kept[0]))) == string(replaced), true)
	moved.open()
	equal(t, "table", moved.guest().ranking("hanoi-3"), "ada:2000")
	for i, key := range old.server.HostKeys() {
		equal(t, key.Type(), string(moved.server.HostKeys()[i].Marshal()), string(key.Marshal()))
	}
}

func TestSevenDailyBackupsAreKept(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.clock.advance(time.Minute)
	mine := filepath.Join(a.config.Data, "backups", "before-upgrade.db")
	a.admin("backup", mine)
	for range 9 {
		a.clock.jump(24 * time.Hour)
	}
	var names []string
	for _, file := range must(os.ReadDir(filepath.Dir(mine))) {
		names = append(names, file.Name())
	}
	equal(t, "backups", fmt.Sprint(len(names), names[0], names[6], names[7]), "8arcade-2026-12-28.dbarcade-2027-01-03.dbbefore-upgrade.db")
}

func TestLogsAndMetrics(t *testing.T) {
	t.Parallel()
	a := start(t)
	run := a.player("ada").tower(time.Second)
	equal(t, "connection lines", strings.Count(a.log.String(), "msg=connection"), 2)
	eventually(t, "the result's line", func() bool { return strings.Contains(a.log.String(), "msg=result player=ada run="+run) })
	contains(t, a.get("/metrics"), `arcade_results_total{mode="hanoi-3",status="ranked"} 1`)
	equal(t, "health", a.get("/healthz"), "200 ok\n")
	contains(t, a.get("/debug/pprof/"), "404") // the recorder's client is not on loopback
}
