package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

func TestABanForATime(t *testing.T) {
	t.Parallel()
	a := start(t)
	ada := a.player("ada")
	ada.tower(time.Second)
	term := ada.open("")
	a.admin("ban", "ada", "--for", "2d", "--message", "Cool off.", "--reason", "a script")
	term.ends(1, "until 2026-12-27 10:01 UTC. Cool off.")
	lacks(t, ada.run("me").errors, "a script")
	contains(t, a.admin("bans"), "2026-12-27 10:01 UTC", "a script")
	contains(t, a.admin("players", "AD"), "(banned)")
	lacks(t, a.admin("players", "bob"), "ada")
	a.clock.jump(2*day + time.Minute)
	equal(t, "the table afterwards", ada.ranking("hanoi-3"), "ada:1000")
	contains(t, a.admin("players", "--json"), `"last_seen":"2026-12-27T10:01:`)
	term = ada.open("")
	a.admin("kick", "ada", "--message", "Lunch.")
	term.ends(1, "Lunch.")
	for _, args := range [][]string{{"ban", "-hugo"}, {"ban", "ada", "--for", "0"}, {"ban", "ada", "--for", "7"}} {
		_, err := a.tryAdmin(args...)
		equal(t, fmt.Sprint("the status of ", args), sshapp.ExitStatus(err), 2)
	}
	a.admin("ban", "192.0.2.7")
	_, err := a.tryAdmin("ban", "192.0.2.7", "--for", "1h")
	contains(t, fmt.Sprint(err), "banned for longer")
	ada.fails("name -- -hugo", 1, "begin with a dash")
}

func TestABackupThroughPipes(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada").tower(time.Second)
	var notices string
	a.config.Notice = func(text string) { notices += text }
	backup, other := a.admin("backup", "-"), start(t)
	equal(t, "what is said beside the backup", notices, "backed up 1 player and 1 run of "+a.path("arcade.db"))
	contains(t, a.admin("backup", filepath.Join(t.TempDir(), "b")), "1 player and 1 run of "+a.path("arcade.db"))
	other.stop()
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	must(io.WriteString(zip, backup))
	check(t, zip.Close())
	for content, want := range map[string]string{packed.String(): "compressed with gzip", backup[:len(backup)/8]: "cut short", "": "empty"} {
		for _, command := range []string{"check", "restore"} {
			other.config.Input = strings.NewReader(content)
			_, err := other.tryAdmin(command, "-")
			contains(t, fmt.Sprint(err), want)
		}
	}
	other.config.Input = strings.NewReader(backup)
	contains(t, other.admin("check", "-"), "1 player, 1 run and 3 host keys")
	contains(t, other.admin("check"), "0 players")
	other.config.Input = strings.NewReader(backup)
	other.admin("restore", "-")
	other.open()
	equal(t, "the restored table", other.guest().ranking("hanoi-3"), "ada:1000")
}

func TestChecksProbesAndReloads(t *testing.T) {
	t.Parallel()
	blocked, motd := filepath.Join(t.TempDir(), "blocked"), filepath.Join(t.TempDir(), "motd")
	check(t, os.WriteFile(blocked, []byte("word,severity\r\nvillain,1\r\n"), 0o600))
	check(t, os.WriteFile(motd, []byte("caf\xe9"), 0o600))
	a := start(t, adminKeys(t, "ada"), func(c *sshapp.Config) {
		c.BlockedNames, c.MOTD, c.PublicHost, c.KeepBackups = blocked, motd, "arcade.example.com", 2
	})
	contains(t, a.log.String(), "not UTF-8", "table's headings", "arcade.example.com:22 if")
	a.player("alice").ok("name swordfish")
	a.key("bob").fails("name v1llain", 1, "does not allow")
	contains(t, a.admin("health")+a.admin("status")+a.get("/metrics"), "ok\n", "version           "+sshapp.Version(), "arcade_build_info{")
	contains(t, must(a.config.Check(&net.TCPAddr{Port: 22})), "1 admin key")

	check(t, os.WriteFile(a.config.AdminKeys, []byte("nonsense"), 0o600))
	_, err := a.config.Check(&net.TCPAddr{Port: 22})
	contains(t, fmt.Sprint(err), "--admin-keys", "line 1")
	for _, command := range []string{"reload", "health"} {
		_, err := a.tryAdmin(command)
		contains(t, fmt.Sprint(err), "line 1")
	}
	check(t, os.WriteFile(a.config.AdminKeys, nil, 0o600))
	contains(t, a.admin("reload"), "0 admin keys")
	for range 4 {
		a.clock.jump(day)
	}
	equal(t, "backups", len(must(os.ReadDir(filepath.Join(a.config.Data, "backups")))), 2)
	a.stop()
	_, err = a.tryAdmin("health")
	contains(t, fmt.Sprint(err), "no server answers")
	fresh := a.config
	fresh.Data = filepath.Join(t.TempDir(), "new", "data")
	must(fresh.Check(&net.TCPAddr{Port: 22}))
	_, err = os.Stat(filepath.Dir(fresh.Data))
	equal(t, "a check made no folder", os.IsNotExist(err), true)
}

func TestTheSiteUnderAPathAndBehindRelays(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		c.PublicURL, c.Contact = "https://example.com/arcade/", `<b> href="/ops@example.com`
		c.WebProxyFrom = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32"), netip.MustParsePrefix("10.0.0.0/8")}
	})
	a.player("ada").tower(time.Second)
	s := a.site()
	for _, page := range []string{"", "/top/hanoi-3", "/run/" + a.guest().top("hanoi-3")[0].Run, "/player/ada", "/season"} {
		_, body, _ := s.fetch("/arcade" + page)
		_, stripped, _ := s.fetch(page + "/")
		contains(t, body, "&lt;b&gt; href=&#34;/ops@", `content="https://example.com/arcade/static/card.png"`)
		equal(t, "the page as a proxy has stripped it", stripped, body)
		for _, link := range regexp.MustCompile(`="(/[^"]*)"`).FindAllStringSubmatch(body, -1) {
			equal(t, link[1]+" is under the path", strings.HasPrefix(link[1], "/arcade/"), true)
		}
	}
	for _, file := range []string{"/favicon.ico", "/apple-touch-icon.png", "/static/card.png"} {
		status, _, header := s.fetch(file, "Range", "bytes=0-9")
		equal(t, file, fmt.Sprint(status, header.Get("Content-Type")[:5]), "200image")
	}
	_, _, header := s.fetch("/arcade/api/nothing")
	equal(t, "who may read the API", header.Get("Access-Control-Allow-Origin"), "*")
	status := 200
	for n := 0; status == 200 && n < 200; n++ {
		status, _, _ = s.fetch("/robots.txt", "X-Forwarded-For", fmt.Sprintf("203.0.113.%d, 192.0.2.7:%d, 10.0.0.%d", n, 1000+n, n))
	}
	other, _, _ := s.fetch("/robots.txt", "X-Forwarded-For", "[2001:db8::1]:443, 10.0.0.1")
	equal(t, "one visitor through two relays, and another", fmt.Sprint(status, other), "429 200")
	contains(t, a.get("/metrics"), `arcade_web_requests_total{code="429"} 1`)

	direct := start(t)
	direct.site().fetch("/", "X-Forwarded-For", "192.0.2.7")
	contains(t, direct.log.String(), "--web-proxy-from does not list")
}

func TestAHintWorksWithOpenSSH(t *testing.T) {
	t.Parallel()
	a := start(t)
	_, port, _ := net.SplitHostPort(a.address)
	for _, mistake := range []string{"bogus", "club bogus"} {
		hint := regexp.MustCompile(`localhost (.*) lists them`).FindStringSubmatch(a.guest().run(mistake).errors)[1]
		args := strings.Fields("-F none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -p " + port + " 127.0.0.1 " + hint)
		contains(t, string(must(exec.Command(program(t, "ssh"), args...).Output())), "ist your clubs")
	}
}
