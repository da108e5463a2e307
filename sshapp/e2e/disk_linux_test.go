package e2e

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// limitFiles makes every write of the process beyond an offset fail, as on a full disk.
func (p *process) limitFiles(size uint64) {
	check(p.t, unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

func TestOnAFullDiskPlayGoesOnAndSavesAreRetried(t *testing.T) {
	t.Parallel()
	p := spawn(t, dataFolder(t))
	ada := p.player("ada")
	p.limitFiles(1)
	term := ada.open("play hanoi-3").towerInRealTime().see("Not saved")
	contains(t, p.admin("status"), "writes are failing")
	ada.open("play daily-hanoi").send(enter).see("Not dealt")
	ada.fails("name other", 1, "too large")
	p.key("newcomer").open("play snake").send(up).see("Hit the wall", "Not saved").quit()

	p.limitFiles(unix.RLIM_INFINITY)
	term.see("1st of 1").saved()
	eventually(t, "the save of someone who has left", func() bool { return len(ada.top("snake")) == 1 })
	equal(t, "check", strings.HasPrefix(p.admin("check"), "ok"), true)
}

func TestAStopOnAFullDiskSaysWhatIsLost(t *testing.T) {
	t.Parallel()
	p := spawn(t, dataFolder(t))
	term := p.player("ada").open("play hanoi").press(enter + "13")
	p.limitFiles(1)
	contains(t, p.admin("backup", filepath.Join(t.TempDir(), "elsewhere")), "Backed up")
	check(t, p.cmd.Process.Signal(syscall.SIGTERM))
	term.ends(0, "cannot write to its disk")
	lacks(t, term.screen(), "are kept")
	equal(t, "the server's exit", exitCode(p.cmd.Wait()), 1)
}
