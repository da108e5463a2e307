package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestABackupIsReadFromAnyPipe(t *testing.T) {
	t.Parallel()
	a, work := start(t), t.TempDir()
	a.player("ada").tower(time.Second)
	a.admin("backup", filepath.Join(work, "b"))
	for line, want := range map[string]string{
		`cat b | arcade admin check /dev/stdin`:                                  "can be restored",
		`arcade admin check /dev/stdin < b`:                                      "can be restored",
		`mkfifo named; cat b > named & arcade admin check named`:                 "can be restored",
		`gzip -k b; arcade admin restore <(gzip -dc b.gz) && arcade admin check`: "ok: 1 player, 1 run",
		`arcade admin check <(gzip < b)`:                                         "compressed with gzip",
		`arcade admin check <(head -c 20000 b)`:                                  "cut short",
		`arcade admin check .`:                                                   "is a folder",
		`arcade admin check /dev/null`:                                           "a device",
		`mkfifo out; arcade admin backup out`:                                    "write backup -",
	} {
		shell := exec.Command("bash", "-c", line)
		shell.Dir = work
		shell.Env = []string{"PATH=" + filepath.Dir(binary()) + ":" + os.Getenv("PATH"), "ARCADE_DATA=" + t.TempDir()}
		out, _ := shell.CombinedOutput() // the output shows whether it succeeded
		contains(t, string(out), want)
	}
}

func TestACheckThatWaitsForItsPipeCanBeInterrupted(t *testing.T) {
	t.Parallel()
	temp, pipe := t.TempDir(), filepath.Join(t.TempDir(), "pipe")
	check(t, syscall.Mkfifo(pipe, 0o600))
	for _, file := range []string{pipe, "-"} {
		var said strings.Builder
		cmd := exec.Command(binary(), "admin", "check", file)
		cmd.Env, cmd.Stderr = []string{"TMPDIR=" + temp}, &said
		must(cmd.StdinPipe())
		check(t, cmd.Start())
		ended := make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		t.Cleanup(func() { _ = cmd.Process.Kill() })
		eventually(t, "the copy's folder", func() bool { return len(must(os.ReadDir(temp))) == 1 })
		check(t, cmd.Process.Signal(os.Interrupt))
		equal(t, "the status", exitCode(receive(t, ended)), 1)
		contains(t, said.String(), "interrupted")
		equal(t, "files left", len(must(os.ReadDir(temp))), 0)
	}
}
