package e2e

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp"
)

// notifySocket plays systemd's part. It returns the variable that a service is given, and a function that waits for its next message.
func notifySocket(t *testing.T) (variable string, next func() string) {
	path := filepath.Join(must(os.MkdirTemp(scratch, "")), "notify") // The test's own folder may have too long a name for a socket.
	socket := must(net.ListenPacket("unixgram", path))
	t.Cleanup(func() { _ = socket.Close() })
	return "NOTIFY_SOCKET=" + path, func() string {
		message := make([]byte, 4096)
		check(t, socket.SetReadDeadline(time.Now().Add(waitTimeout)))
		n, _, err := socket.ReadFrom(message)
		check(t, err)
		return string(message[:n])
	}
}

// runBinary runs the binary to its end, with only the given environment.
func runBinary(t *testing.T, environ []string, args ...string) reply {
	path := binary()
	ctx, cancel := context.WithTimeout(t.Context(), waitTimeout)
	defer cancel()
	var out, complaints syncBuffer
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append([]string{"PATH=" + os.Getenv("PATH")}, environ...), &out, &complaints
	status := exitCode(cmd.Run())
	return reply{out.String(), complaints.String(), status}
}

func TestSystemdHearsOfAStartAndOfWhyOneFailed(t *testing.T) {
	t.Parallel()
	variable, next := notifySocket(t)
	r := runBinary(t, []string{variable, "ARCADE_MOTD=/missing/motd", "ARCADE_ADMIN_KEYS=/missing/keys"}, serveOn(t.TempDir())...)
	equal(t, "the status", r.status, 1)
	message := next()
	contains(t, message, "STATUS=--admin-keys /missing/keys: no such file", "--motd")
	lacks(t, message, "READY", "\n")

	p := spawn(t, dataFolder(t), variable)
	equal(t, "the message", next(), "READY=1")
	p.guest().ok("who")
}

func TestATakenPortNamesSSHDAndIsNotRetried(t *testing.T) {
	t.Parallel()
	variable, next := notifySocket(t)
	for greeting, says := range map[string]string{
		"SSH-2.0-OpenSSH_9.2p1": "by sshd, the machine's own login; to move sshd safely and give the arcade port 22, run sudo arcade setup",
		"SSH-2.0-arcade":        "by another arcade; stop",
		"220 mail":              "already in use; stop",
	} {
		holder := loopback()
		t.Cleanup(func() { _ = holder.Close() })
		go func() {
			for conn, err := holder.Accept(); err == nil; conn, err = holder.Accept() {
				_, _ = io.WriteString(conn, greeting+"\r\n")
				_ = conn.Close()
			}
		}()
		args := []string{"serve", "--listen", holder.Addr().String(), "--data", t.TempDir()}
		equal(t, "the status under systemd", runBinary(t, []string{variable}, args...).status, 78)
		contains(t, next(), "STATUS=cannot listen", says)
		refused(t, args, says)
	}
}

func TestSeveralAddressesShareTheLimitsAndNameTheFirst(t *testing.T) {
	t.Parallel()
	p := spawn(t, dataFolder(t), "ARCADE_MAX_SESSIONS=1", "ARCADE_LISTEN=127.0.0.1:0,127.0.0.1:0")
	second := &arcade{t: t, address: regexp.MustCompile(`listen=[\d.:]+,(\S+)`).FindStringSubmatch(p.log.String())[1]}
	_, port, _ := net.SplitHostPort(p.address)
	second.guest().fails("bogus", 2, "ssh -p "+port+" localhost help")
	eventually(t, "the session's end", func() bool { return strings.Contains(p.admin("status", "--json"), `"sessions":0`) })
	p.key("ada").open("").see("Hanoi")
	second.guest().fails("who", 1, "full")
	check(t, p.cmd.Process.Signal(syscall.SIGTERM))
	check(t, p.cmd.Wait())

	for _, flags := range []string{"--listen=", "--listen 127.0.0.1:0,", "--listen 2222 --listen 127.0.0.1:0", "--listen 127.0.0.1:0,2222"} {
		r := runBinary(t, nil, append([]string{"serve", "--check", "--data", t.TempDir()}, strings.Fields(flags)...)...)
		equal(t, "the status of "+flags, r.status, 2)
	}
}

func TestEveryPlaceShowsTheSameVersionOfTheBuild(t *testing.T) {
	t.Parallel()
	version := strings.Fields(runBinary(t, nil, "version").out)[1]
	equal(t, version+" names a build", regexp.MustCompile(`^\d+\.\d+\.\d+\+\d+\.\w{7,}$`).MatchString(version), true)
	p := spawn(t, dataFolder(t), "ARCADE_METRICS=127.0.0.1:0")
	contains(t, p.log.String(), "version="+version+" ")
	contains(t, p.admin("status", "--json"), `"version":"`+version+`"`)
	response, err := http.Get("http://" + regexp.MustCompile(`metrics=(\S+)`).FindStringSubmatch(p.log.String())[1] + "/metrics")
	check(t, err)
	defer response.Body.Close()
	contains(t, string(must(io.ReadAll(response.Body))), `arcade_build_info{version="`+version+`"}`)
	equal(t, "another program with the arcade in it has the same version", sshapp.Version() == version, false)
}

func TestTheJournalIsToldEachLinesPriority(t *testing.T) {
	t.Parallel()
	journal, motd := must(os.Create(filepath.Join(t.TempDir(), "journal"))), filepath.Join(t.TempDir(), "motd")
	defer journal.Close()
	stream := must(journal.Stat()).Sys().(*syscall.Stat_t)
	environ := []string{fmt.Sprintf("JOURNAL_STREAM=%d:%d", stream.Dev, stream.Ino), "ARCADE_TITEL=Ours", "ARCADE_MOTD=" + motd}
	serve := func(flags ...string) *exec.Cmd {
		cmd := exec.Command(binary(), append(serveOn(t.TempDir()), flags...)...)
		cmd.Env, cmd.Stderr = environ, journal
		return cmd
	}
	see := func(line string) {
		eventually(t, line, func() bool { return regexp.MustCompile(`(?m)^` + line).Match(must(os.ReadFile(journal.Name()))) })
	}
	equal(t, "the status", exitCode(serve("--admin-keys", "/missing", "--log-format", "json").Run()), 1)
	see(`<4>\{.*"WARN".*ARCADE_TITEL.*\n<3>arcade: --admin-keys .*\n<3>--motd `)

	check(t, os.WriteFile(motd, nil, 0o600))
	cmd := serve()
	check(t, cmd.Start())
	defer killAndWait(cmd)
	see(`<6>time=\S+ level=INFO msg=started version=`)
	check(t, os.Remove(motd))
	check(t, cmd.Process.Signal(syscall.SIGHUP))
	see(`<3>time=\S+ level=ERROR`)
	lacks(t, runBinary(t, environ, serveOn(t.TempDir())...).errors, "<3>", "<4>") // This inherits the variable, but not the stream.
}

func TestAFileThatTheSandboxHidesIsExplained(t *testing.T) {
	t.Parallel()
	variable, _ := notifySocket(t)
	for path, hidden := range map[string]bool{"/home/no-such-user/keys": true, "/var/tmp/no-such-folder/keys": true, "/homely/keys": false} {
		args := append(serveOn(t.TempDir()), "--check", "--admin-keys", path)
		said := runBinary(t, []string{variable}, args...).errors
		equal(t, said, strings.Contains(said, "systemd's sandbox hides") && strings.Contains(said, "belong in /etc/arcade"), hidden)
		lacks(t, runBinary(t, nil, args...).errors, "sandbox")
	}
}

func TestAFolderThatTheSandboxMakesReadOnlyIsExplained(t *testing.T) {
	t.Parallel()
	used := start(t)
	used.stop()
	// The folder is read-only in a mount namespace of the command's own, as it is under ProtectSystem=strict.
	const script = `mount --bind -o ro "$0" "$0" && SYSTEMD_EXEC_PID=$$ exec "$@"`
	sandboxed := func(data string, command ...string) ([]byte, error) {
		ctx, cancel := context.WithTimeout(t.Context(), waitTimeout)
		defer cancel()
		return exec.CommandContext(ctx, "unshare", append([]string{"-rm", "sh", "-c", script, data}, command...)...).CombinedOutput()
	}
	if out, err := sandboxed(t.TempDir(), "true"); err != nil {
		t.Skipf("this machine gives no mount namespace: %v: %s", err, out)
	}
	for _, data := range []string{t.TempDir(), used.config.Data} {
		out, err := sandboxed(data, append([]string{binary()}, serveOn(data)...)...)
		equal(t, "the status", exitCode(err), 1)
		contains(t, string(out), "sandbox makes it read-only", "sudo arcade setup opens the sandbox for ARCADE_DATA")
		lacks(t, string(out), "owner")
	}
}

func TestSomeoneWhoWantedTheMachinesLoginIsToldWhereTheyAre(t *testing.T) {
	t.Parallel()
	a := start(t)
	_, port, _ := net.SplitHostPort(a.address)
	options := "-F none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o IdentityAgent=none -o IdentityFile=none -o Port=" + port
	for _, line := range []string{
		"ssh root@127.0.0.1 uptime", "scp doc_test.go root@127.0.0.1:", "scp -O doc_test.go root@127.0.0.1:", "sftp root@127.0.0.1",
	} {
		name, args, _ := strings.Cut(line, " ")
		out, err := exec.Command(program(t, name), strings.Fields(options+" "+args)...).CombinedOutput()
		equal(t, line+" failed", err != nil, true)
		contains(t, string(out), "there is no command", "This is the arcade, not the machine's login")
	}
}

func TestAStopDuringTheFirstBackupLeavesNoErrorAndNoAge(t *testing.T) {
	t.Parallel()
	// A backup replays each run, so a game that is slow to load holds the backup up until the server has stopped.
	var slow atomic.Bool
	backingUp, stopping := make(chan struct{}, 1), make(chan struct{})
	a := &arcade{t: t, config: sshapp.DefaultConfig(), clock: newClock()} // Unlike start, this makes no check of the store at the end.
	a.config.Data, a.config.Clock, a.config.Log = dataFolder(t), a.clock, slog.New(slog.NewTextHandler(&a.log, nil))
	for _, mode := range a.config.Games[1].Modes {
		load := mode.Load
		mode.Load = func(position []byte, seed games.Seed) (games.State, error) {
			if slow.CompareAndSwap(true, false) {
				backingUp <- struct{}{}
				<-stopping
			}
			return load(position, seed)
		}
	}
	pinSecret(t, a.config.Data)
	a.open()
	a.player("ada").tower(time.Second)
	lacks(t, a.get("/metrics")+a.admin("status")+a.admin("status", "--json"), "backup_age", "ago", "last_backup")
	slow.Store(true)
	var work sync.WaitGroup
	work.Go(func() { a.clock.advance(10 * time.Minute) })
	receive(t, backingUp)
	a.stop() // This gives up waiting for the backup after a moment, and leaves the store open.
	close(stopping)
	work.Wait()
	contains(t, a.log.String(), "cut the daily backup short")
	lacks(t, a.log.String(), "ERROR")
}
