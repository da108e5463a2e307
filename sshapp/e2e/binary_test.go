package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp"
)

var binary = sync.OnceValue(func() string {
	path := filepath.Join(scratch, "arcade")
	build := exec.Command("go", "build", "-o", path, "../../cmd/arcade")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as in the release packages
	if out, err := build.CombinedOutput(); err != nil {
		panic(string(out))
	}
	return path
})

// process is the real binary, running as a server with only the environment that the test gives it.
type process struct {
	*arcade
	cmd *exec.Cmd
	out syncBuffer
}

var listening = regexp.MustCompile(`listen"?[=:]"?([\d.:]+)`)

func spawn(t *testing.T, data string, environ ...string) *process {
	p := &process{arcade: &arcade{t: t, config: sshapp.DefaultConfig()}}
	p.config.Data = data
	if exists(p.path("keys")) { // A server would take host keys without a database for an arcade that has lost its database.
		check(t, persist.Create(p.path("arcade.db")))
	}
	p.cmd = exec.Command(binary(), "serve", "--data", data)
	if !strings.Contains(strings.Join(environ, " "), "ARCADE_LISTEN=127.0.0.1:") {
		p.cmd.Args = append(p.cmd.Args, "--listen", "127.0.0.1:0")
	}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append([]string{"ARCADE_MAX_PER_IP=0"}, environ...), &p.out, &p.log
	check(t, p.cmd.Start())
	t.Cleanup(p.kill)
	eventually(t, "the server's start", func() bool {
		return strings.Contains(p.out.String(), "Host key") && listening.MatchString(p.log.String())
	})
	p.address = listening.FindStringSubmatch(p.log.String())[1]
	return p
}

func (p *process) kill() { killAndWait(p.cmd) }

func killAndWait(cmd *exec.Cmd) {
	_ = cmd.Process.Kill() // it may have exited
	_ = cmd.Wait()
}

func exitCode(err error) int {
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return exit.ExitCode()
	}
	return statusOf(err)
}

// refused runs the binary, which must exit with status 1 and a message that contains each of says, without a panic.
func refused(t *testing.T, args []string, says ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), waitTimeout)
	defer cancel()
	out, err := exec.CommandContext(ctx, binary(), args...).CombinedOutput()
	equal(t, "status after "+string(out), exitCode(err), 1)
	contains(t, string(out), says...)
	lacks(t, string(out), "goroutine", "panic")
}

func serveOn(data string) []string {
	return []string{"serve", "--listen", "127.0.0.1:0", "--data", data}
}

func TestTheBinaryStartsAnywhereAndStopsCleanly(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), strings.Repeat("long", 40))
	allowed := keyFile(t, "ada")
	p := spawn(t, data, "ARCADE_TITLE=Зал", "ARCADE_LOG_FORMAT=json", "ARCADE_LISTEN=nonsense", "ARCADE_ALLOW_KEYS="+allowed)
	_, port, _ := strings.Cut(p.address, ":")
	contains(t, p.out.String(), "ssh -p "+port+" localhost", "SHA256:")
	contains(t, p.admin("status", "--json"), `"running":true`)
	refused(t, []string{"serve", "--listen", p.address, "--data", t.TempDir()}, "already in use")
	refused(t, serveOn(data), "another arcade is using it")
	refused(t, serveOn(filepath.Join(allowed, "sub")), "cannot write to the data folder")

	check(t, os.WriteFile(allowed, []byte(publicKeyOf("bob")), 0o600))
	check(t, p.cmd.Process.Signal(syscall.SIGHUP))
	eventually(t, "the reload", func() bool { return p.key("bob").run("who").status == 0 })
	eventually(t, "its count of keys", func() bool { return strings.Count(p.log.String(), "only the 1 listed key") == 2 })
	term := p.key("bob").open("").see("Зал").press("2" + enter + "13")
	defer p.guest().dial().Close() // a handshake that never ends must not hold the exit up
	check(t, p.cmd.Process.Signal(syscall.SIGTERM))
	term.ends(0, "closing")
	check(t, p.cmd.Wait())

	again := spawn(t, data)
	equal(t, "the host key", strings.Split(again.out.String(), "Host key")[1], strings.Split(p.out.String(), "Host key")[1])
	again.key("bob").open("play hanoi").see("1/31")
	again.kill() // a killed server leaves its admin socket behind
	contains(t, spawn(t, data).admin("status", "--json"), `"running":true`)
}

func TestABadDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	whole := must(os.ReadFile("testdata/schema-1.db"))
	for says, content := range map[string][]byte{
		"empty": {}, "not an arcade database": []byte(strings.Repeat("SQLite format 3\x00", 2000)), "cut short": whole[:4*4096],
	} {
		data := t.TempDir()
		path := filepath.Join(data, "arcade.db")
		check(t, os.WriteFile(path, content, 0o600))
		refused(t, serveOn(data), path, says, "restore")
		refused(t, []string{"admin", "check", "--data", data}, path, says)
		equal(t, "the file is as it was", string(must(os.ReadFile(path))) == string(content), true)
	}
}

// finishRuns saves runs one after another until the server is gone, and reports each that was shown as saved.
func finishRuns(u user, saved chan<- string) {
	for {
		conn, err := net.Dial("tcp", u.address)
		if err != nil {
			return
		}
		u.dial = func() net.Conn { return conn }
		client, err := u.tryConnect()
		if err != nil {
			return
		}
		session, err := client.NewSession()
		if err != nil {
			return
		}
		term := newTerminal(u.t, 80, 24)
		keys, output := must(session.StdinPipe()), must(session.StdoutPipe())
		if errors.Join(session.RequestPty("xterm", 24, 80, nil), session.Start("play snake-fast")) != nil {
			return
		}
		_, _ = io.WriteString(keys, up)
		for buffer := make([]byte, 1<<16); !savedAs.MatchString(term.screen()); {
			n, err := output.Read(buffer)
			if err != nil {
				return
			}
			must(term.Write(buffer[:n]))
		}
		saved <- savedAs.FindStringSubmatch(term.screen())[1]
		_ = client.Close()
	}
}

func TestNoSavedResultIsLostToFiftyKills(t *testing.T) {
	t.Parallel()
	const lanes, killsEach, players = 5, 10, 6
	for lane := range uint64(lanes) {
		t.Run(fmt.Sprint(lane), func(t *testing.T) {
			t.Parallel()
			data, random := dataFolder(t), rand.New(rand.NewPCG(lane, 0))
			var shown []string
			for range killsEach {
				p := spawn(t, data)
				saved := make(chan string, 1000)
				var playing sync.WaitGroup
				for i := range players {
					playing.Go(func() { finishRuns(p.key(fmt.Sprint(i)), saved) })
				}
				// The runs finish within moments of each other, so the server is killed in the middle of its commits.
				for range 1 + random.IntN(players) {
					shown = append(shown, receive(t, saved))
				}
				p.kill()
				playing.Wait()
				for len(saved) > 0 {
					shown = append(shown, <-saved)
				}
				contains(t, p.admin("check"), "ok")
			}
			p, ranked := spawn(t, data), map[string]bool{}
			for i := range players {
				for _, run := range p.key(fmt.Sprint(i)).runs() {
					ranked[run.Run] = run.Status == "ranked"
				}
			}
			for _, run := range shown {
				equal(t, "run "+run+" is stored", ranked[run], true)
			}
		})
	}
}

// inTerminal runs a program on a terminal of its own.
func inTerminal(t *testing.T, cmd *exec.Cmd) *terminal {
	cmd.Env = append(cmd.Env, "TERM=xterm-256color", "HOME="+t.TempDir(), "PATH="+os.Getenv("PATH"))
	tty := must(pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80}))
	term := newTerminal(t, 80, 24)
	term.keys = tty
	go func() {
		_, _ = io.Copy(term, tty) // ends with an error when the program does
		term.exited <- exitCode(cmd.Wait())
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = tty.Close()
	})
	return term
}

// towerInRealTime solves three-ring Hanoi on a real clock. It waits for the clock on the screen, and types as a quick person would, so that
// the run is ranked.
func (term *terminal) towerInRealTime() *terminal {
	term.t.Helper()
	term.see("Press Enter").send(enter).see("0:01")
	for moves := 1; moves < 7; moves++ {
		term.send(threeRings[2*moves-2 : 2*moves]).see(fmt.Sprint(moves, "/7"))
		<-time.After(10 * time.Millisecond)
	}
	return term.send(threeRings[12:]).see("Solved!")
}

func TestASiteWithNoPublicAddressSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{"": "link to it once you set --public-url", "https://a.example": "https://a.example\n"} {
		p := spawn(t, dataFolder(t), "ARCADE_WEB=127.0.0.1:0", "ARCADE_PUBLIC_URL="+url)
		eventually(t, want, func() bool { return strings.Contains(p.out.String(), want) })
	}
}

func TestLocalPlayKeepsScoresOfItsOwn(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	term := inTerminal(t, exec.Command(binary(), "play", "hanoi-3", "--data", data))
	term.towerInRealTime().see("1st of 1", "Saved").send("q?").see("Everything stays on this computer").send("qq").ends(0)
	cmd := exec.Command(binary(), "play", "hanoi-3", "--data", data)
	term = inTerminal(t, cmd).see("Your best")
	check(t, cmd.Process.Signal(syscall.SIGTERM))
	term.ends(0)
	refused(t, []string{"play", "--data", data}, "needs a terminal")
}

func TestLocalPlayGoesOnAfterAStop(t *testing.T) {
	t.Parallel()
	term := inTerminal(t, exec.Command("bash", "--norc", "-i"))
	term.send(`sh -c 'echo pid $$; exec "$@"' sh ` + binary() + " play hanoi-3 --data " + t.TempDir() + "\n").see("Press Enter")
	pid := must(strconv.Atoi(regexp.MustCompile(`pid (\d+)`).FindStringSubmatch(term.output())[1]))
	check(t, syscall.Kill(pid, syscall.SIGSTOP))
	term.see("Stopped")
	seen := len(term.output())
	term.send("fg\n").until("a redraw", func() bool { return strings.Contains(term.output()[seen:], wipe) })
	term.send(enter + "13").see("1/7").send(ctrlC)
}
