package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/arcade/arcade/sshapp"
)

func TestDamageIsFoundAfterTheStartAndSaidEverywhere(t *testing.T) {
	t.Parallel()
	a := &arcade{t: t, config: sshapp.DefaultConfig()}
	a.config.Data, a.config.Log = dataFolder(t), slog.New(slog.NewTextHandler(&a.log, nil))
	pinSecret(t, a.config.Data)
	a.open()
	for i := range 40 {
		a.player(fmt.Sprint("player", i))
	}
	a.stop()
	path := filepath.Join(a.config.Data, "arcade.db")
	content, page := must(os.ReadFile(path)), os.Getpagesize()
	for at := 0; at < len(content); at += page {
		if bytes.Contains(content[at:at+page], []byte(`"player39"`)) {
			clear(content[at : at+page])
		}
	}
	check(t, os.WriteFile(path, content, 0o600))

	a.open()
	defer a.stop()
	eventually(t, "the log's error", func() bool { return strings.Contains(a.log.String(), `level=ERROR msg="the database is damaged`) })
	contains(t, a.get("/healthz"), "503", "damaged")
	contains(t, a.get("/metrics"), "arcade_healthy 0")
	contains(t, a.admin("status", "--json"), `"healthy":false`, "restore")
	out, err := a.tryAdmin("repair")
	contains(t, out+fmt.Sprint(err), "Cannot be mended", "still fails the check", "restore")
	said := a.key("player39").run("me").errors
	contains(t, said, "has a fault")
	lacks(t, said, "assertion", "page")
}

// tamper changes a stopped arcade's database directly, with bbolt.
func (a *arcade) tamper(change func(*bolt.Tx) error) {
	db := must(bolt.Open(filepath.Join(a.config.Data, "arcade.db"), 0o600, nil))
	check(a.t, errors.Join(db.Update(change), db.Close()))
}

func TestARepairWhilePeoplePlayMakesTheArcadeHealthyAgain(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) {
		c.Clock.(*fakeClock).jump(7*24*time.Hour + 10*time.Minute)
		c.Data = folderWith(t, "schema-2.db")
	})
	ada := a.key("ada")
	before := ada.ok("season 2026-12") + ada.ok("top fifteen-3x3") + ada.ok("me")
	a.stop()
	a.tamper(func(tx *bolt.Tx) error {
		medals := tx.Bucket([]byte("medals"))
		return errors.Join(tx.Bucket([]byte("tables")).DeleteBucket([]byte("all/fifteen-3x3/1")),
			tx.Bucket([]byte("names")).Delete([]byte("bob")),
			medals.Put([]byte("2026-12"), bytes.Replace(medals.Get([]byte("2026-12")), []byte(":67"), []byte(":99"), 1)))
	})
	a.open()
	eventually(t, "the damage is found", func() bool { return strings.Contains(a.get("/healthz"), "arcade admin repair") })

	contains(t, a.admin("repair", "--reason", "a drill"), "1 change to the medals, 1 change to the names", "to the tables", "passes the check")
	equal(t, "health", a.get("/healthz"), "200 ok\n")
	equal(t, "what a player sees", ada.ok("season 2026-12")+ada.ok("top fifteen-3x3")+ada.ok("me"), before)
	contains(t, a.admin("log"), "repair", "a drill")
	contains(t, a.admin("repair"), "made no changes")
}

func TestWithItsFileMovedAwayTheArcadeSavesNothingAndSaysSo(t *testing.T) {
	t.Parallel()
	a := start(t, realTime)
	ada, path := a.player("ada"), filepath.Join(a.config.Data, "arcade.db")
	check(t, os.Rename(path, path+".away"))
	contains(t, a.get("/healthz"), "503", "removed or replaced", "not saved")
	contains(t, a.admin("status"), "NOT HEALTHY", "removed or replaced")
	ada.fails("name other", 1, "cannot save")
	term := ada.open("play hanoi-3").towerInRealTime().see("Not saved")
	contains(t, a.admin("backup", filepath.Join(t.TempDir(), "rescued")), "Backed up")

	check(t, os.Rename(path+".away", path))
	term.see("1st of 1").saved()
	eventually(t, "health", func() bool { return a.get("/healthz") == "200 ok\n" })
}

func TestLittleAddressSpaceIsNoDamage(t *testing.T) {
	t.Parallel()
	data := dataFolder(t)
	check(t, os.WriteFile(filepath.Join(data, "arcade.db"), must(os.ReadFile("testdata/schema-1.db")), 0o600))
	out, err := exec.Command("sh", "-c", `ulimit -v 8000000; exec "$@"`, "sh", binary(), "admin", "check", "--data", data).CombinedOutput()
	contains(t, string(out), "ok: ")
	check(t, err)
}

func TestTheBackupsAgeAndFailureAreKnown(t *testing.T) {
	t.Parallel()
	a := start(t)
	contains(t, a.admin("status"), "none yet")
	a.clock.advance(time.Minute)
	a.clock.jump(2 * time.Hour)
	contains(t, a.admin("status", "--json"), `"backup_age_s":7200`, `"healthy":true`)
	contains(t, a.get("/metrics"), "arcade_backup_age_seconds 7200\n")

	folder := filepath.Join(a.config.Data, "backups")
	check(t, os.Rename(folder, folder+"-aside"))
	check(t, os.WriteFile(folder, nil, 0o600))
	a.clock.jump(24 * time.Hour)
	contains(t, a.get("/healthz"), "503", "backup failed")
	check(t, os.Remove(folder))
	a.clock.jump(time.Hour)
	equal(t, "health", a.get("/healthz"), "200 ok\n")
}

func TestAnInterruptedBackupLeavesNothing(t *testing.T) {
	t.Parallel()
	a, target := start(t), t.TempDir()
	a.player("ada")
	before := must(os.ReadDir(a.config.Data))
	c := a.config
	c.Progress = func(string) error { return errors.New("interrupted") }
	contains(t, sshapp.Admin(c, []string{"backup", filepath.Join(target, "b")}, io.Discard).Error(), "interrupted")
	equal(t, "files left", len(must(os.ReadDir(target)))+len(must(os.ReadDir(a.config.Data)))-len(before), 0)
}

func TestAMistypedVariableIsNamedAndTheStartSaysWhoMayGetIn(t *testing.T) {
	t.Parallel()
	p := spawn(t, dataFolder(t), "ARCADE_WEBHOK=secret", "ARCADE_PORT=tcp://10.0.0.1:2222")
	contains(t, p.log.String(), "ARCADE_WEBHOK", "ARCADE_WEBHOOK")
	lacks(t, p.log.String(), "secret", "ARCADE_MAX_PER_IP", "ARCADE_PORT")
	contains(t, p.out.String(), "open to anyone")
	contains(t, spawn(t, dataFolder(t), "ARCADE_ALLOW_KEYS="+keyFile(t, "ada", "bob")).out.String(), "only the 2 listed keys")
}

func TestProfilesAreNotServedThroughAProxy(t *testing.T) {
	t.Parallel()
	direct := httptest.NewServer(start(t).server.MetricsHandler())
	defer direct.Close()
	proxy := httptest.NewServer(httputil.NewSingleHostReverseProxy(must(url.Parse(direct.URL))))
	defer proxy.Close()
	for base, want := range map[string]int{direct.URL: http.StatusOK, proxy.URL: http.StatusNotFound} {
		response, err := http.Get(base + "/debug/pprof/")
		check(t, err)
		check(t, response.Body.Close())
		equal(t, "status", response.StatusCode, want)
	}
}

func TestABlankHeaderPageIsNotPassedOver(t *testing.T) {
	t.Parallel()
	a := start(t)
	a.player("ada")
	a.stop()
	file := must(os.OpenFile(filepath.Join(a.config.Data, "arcade.db"), os.O_WRONLY, 0))
	must(file.WriteAt(make([]byte, os.Getpagesize()), int64(os.Getpagesize())))
	check(t, file.Close())
	a.open()
	eventually(t, "the log's error", func() bool { return strings.Contains(a.log.String(), "last change may be lost") })
	a.player("bob").tower(time.Second)
}
