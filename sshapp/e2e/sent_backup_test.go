package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/arcade/arcade/sshapp"
)

func TestABackupIsSentToACommandAndStatusKnowsHowThatWent(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "ada"))
	ada, sent := a.player("ada"), filepath.Join(t.TempDir(), "sent")
	ada.tower(time.Second)
	ada.fails("admin backup --to 'cat > "+sent+"'", 1, "only on the host")
	equal(t, "the command ran over SSH", exists(sent), false)
	contains(t, a.admin("status"), "last sent backup  none yet\n")
	lacks(t, a.admin("status", "--json"), "sent_backup")

	contains(t, a.admin("backup", "--to", "cat > "+sent), "Sent a backup: 1 player and 1 run")
	contains(t, a.admin("check", sent), "3 host keys")
	last := `"last_sent_backup":"` + a.clock.Now().UTC().Format(time.RFC3339) + `"`
	a.clock.advance(time.Minute)
	for command, cause := range map[string]string{"cat > /dev/null; exit 3": "exit status 3", "true": "without reading the whole backup"} {
		_, err := a.tryAdmin("backup", "--to", "PASSWORD=s3cret; "+command)
		contains(t, fmt.Sprint(err), "no backup was sent", cause)
		contains(t, a.admin("status", "--json"), last, `"sent_backup_error":"`, cause, `"healthy":true`)
		contains(t, ada.ok("admin status"), "ago; the latest try FAILED", cause)
		lacks(t, string(must(os.ReadFile(a.path("sent-backup.json")))), "s3cret")
	}
	for _, args := range [][]string{{"backup"}, {"backup", "--to", " "}, {"backup", "--to", "restic", "backup"}} {
		_, err := a.tryAdmin(args...)
		equal(t, fmt.Sprint("the status of ", args), sshapp.ExitStatus(err), 2)
	}
	a.stop()
	a.admin("backup", "--to", "cat > /dev/null")
	lacks(t, a.admin("status", "--json"), last, "sent_backup_error")

	check(t, os.RemoveAll(a.path("keys")))
	_, err := a.tryAdmin("backup", "--to", "rm "+sent)
	contains(t, fmt.Sprint(err), "host keys are missing")
	equal(t, "the command was spared a backup that is not whole", exists(sent), true)
	contains(t, a.admin("status"), "FAILED: host keys are missing")
}

func TestAnInterruptedSendIsRecordedAsAFailure(t *testing.T) {
	t.Parallel()
	a, begun := start(t), filepath.Join(t.TempDir(), "begun")
	cmd := exec.Command(binary(), "admin", "--data", a.config.Data, "backup", "--to", "touch "+begun+"; exec sleep 60")
	check(t, cmd.Start())
	eventually(t, "the command's start", func() bool { return exists(begun) })
	check(t, cmd.Process.Signal(syscall.SIGTERM))
	equal(t, "the status", exitCode(cmd.Wait()), 1)
	contains(t, a.admin("status"), "FAILED: it was interrupted")
}

func TestRootRecordsASentBackupForTheFoldersOwner(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can work in another user's folder")
	}
	const service = 4321
	a, elsewhere := start(t), filepath.Join(t.TempDir(), "elsewhere")
	const content = `{"failure":"private"}`
	check(t, os.WriteFile(elsewhere, []byte(content), 0o600))
	check(t, os.Chown(a.config.Data, service, service))
	check(t, os.Symlink(elsewhere, a.path("sent-backup.json")))
	lacks(t, a.admin("status"), "private")
	a.admin("backup", "--to", "cat > /dev/null")
	equal(t, "the file that the link led to", string(must(os.ReadFile(elsewhere))), content)
	equal(t, "the record's owner", must(os.Lstat(a.path("sent-backup.json"))).Sys().(*syscall.Stat_t).Uid, service)
}
