package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp"
)

type footprint struct{ goroutines, descriptors, heap int }

func measure() footprint {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return footprint{runtime.NumGoroutine(), len(must(os.ReadDir("/dev/fd"))), int(memory.HeapAlloc)}
}

// underAbuse runs abuse while a bystander plays, and checks that the bystander can go on. It then checks that the goroutines, file
// descriptors and memory are given back. It measures the whole process, so it cannot run in parallel with other tests.
func underAbuse(t *testing.T, abuse func(*arcade), options ...option) {
	a := start(t, options...)
	bystander := a.key("bystander").open("play hanoi-3").press(enter + "13")
	before := measure()
	t.Run("abuse", func(t *testing.T) { // its clients are closed when it ends
		outer := a.t
		defer func() { a.t = outer }()
		a.t = t
		abuse(a)
		bystander.t = t
		bystander.press("12").see("2/7")
	})
	bystander.t = t
	eventually(t, fmt.Sprintf("a return to %+v", before), func() bool {
		now := measure()
		return now.goroutines <= before.goroutines && now.descriptors <= before.descriptors && now.heap <= before.heap+4<<20
	})
	bystander.press("32").see("3/7")
}

func closes(t *testing.T, wait func() error) {
	t.Helper()
	closed := make(chan struct{})
	go func() {
		_ = wait() // it does not matter how the connection ends
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(waitTimeout):
		t.Fatal("the server did not close the connection")
	}
}

func TestHugeWindowsAndAStormOfResizes(t *testing.T) {
	underAbuse(t, func(a *arcade) {
		term := a.guest().openIn(window{width: 10000, height: 10000}, "play fifteen").press(enter)
		for i := range 3000 {
			check(a.t, term.session.WindowChange(i*7919%20000, i*104729%20000))
		}
		term.resize(30, 10)
		term.see("The window is 30x10").quit()

		// Nothing listens for resizes on a terminal that has no shell yet, or while a command runs.
		client := a.guest().connect()
		session := must(client.NewSession())
		check(a.t, session.RequestPty("xterm", 24, 80, nil))
		for range 100 {
			check(a.t, session.WindowChange(25, 81))
		}
		contains(a.t, string(must(session.Output("who"))), "online\r\n")
	})
}

func TestAPasteAndAFloodOfKeys(t *testing.T) {
	underAbuse(t, func(a *arcade) {
		term := a.guest().open("play hanoi").press(enter)
		term.send("\x1b[200~" + strings.Repeat("1331", 2<<10) + "\x1b[201~").send("13").see("1/31")
		term.send("\x1b[200~never closed" + ctrlC).ends(0)

		for _, command := range []string{"play hanoi", "text"} {
			term = a.key("ada").open(command)
			term.send(strings.Repeat("x", 200<<10)) // small enough for the socket's rate limit to allow in one burst
			term.ends(1, "Disconnected, since your client")
			closes(a.t, term.client.Wait)
		}

		session := must(a.guest().connect().NewSession())
		must(must(session.StdinPipe()).Write(make([]byte, 128<<10))) // a command that reads nothing does not mind
		contains(a.t, string(must(session.Output("who"))), "online")
	})
}

func TestInputBeyondTheRateIsDropped(t *testing.T) {
	t.Parallel()
	ada := start(t, func(c *sshapp.Config) { c.Limits.InputRate = 200 }).key("ada")
	term := ada.open("play hanoi").press(enter)
	term.send(strings.Repeat("1221", 2000) + ctrlC).ends(0)
	if moves := ada.open("play hanoi").see("/31").figure("Moves"); moves < 50 || moves > 2000 {
		t.Fatalf("%d of 4000 moves were made; the first 200 bytes should be, and few after them", moves)
	}
}

func TestAConnectionThatKeepsFloodingIsClosed(t *testing.T) {
	t.Parallel()
	a := start(t)
	term := a.key("ada").open("play hanoi").press(enter + "13")
	go func() {
		for term.session.WindowChange(24, 80) == nil {
			runtime.Gosched()
		}
	}()
	term.ends(1, "far more than anyone can type")
	closes(t, term.client.Wait)
	contains(t, a.get("/metrics"), `{outcome="flooding"} 1`)
	a.key("ada").open("play hanoi").see("1/31")
}

func TestInputIsKeptForALaterCommand(t *testing.T) {
	t.Parallel()
	a := start(t)
	client := a.guest().connect()
	session := must(client.NewSession())
	keys := must(session.StdinPipe())
	must(io.WriteString(keys, "modes\nquit\n"))
	contains(t, string(must(must(client.NewSession()).Output("who"))), "online") // by now the input has arrived
	contains(t, string(must(session.Output("text"))), "hanoi", "Goodbye")
}

func quickTimeouts(c *sshapp.Config) { c.Limits.Handshake, c.Limits.Stall = time.Second, time.Second }

func TestConnectionsThatGoNowhereAreClosedAndCounted(t *testing.T) {
	underAbuse(t, func(a *arcade) {
		silent, halfway := a.guest().dial(), a.guest().dial()
		defer silent.Close()
		defer halfway.Close()
		must(io.WriteString(halfway, "SSH-2.0-slow\r\n"))
		noSession, noShell := a.key("ada").connect(), a.key("ada").connect()
		must(noShell.NewSession())
		for _, conn := range []net.Conn{silent, halfway} {
			closes(a.t, func() error { _, err := io.Copy(io.Discard, conn); return err })
		}
		closes(a.t, noSession.Wait)
		closes(a.t, noShell.Wait)
		eventually(a.t, "the count", func() bool { return strings.Contains(a.get("/metrics"), `{outcome="without_session"} 4`) })
		equal(a.t, "lines about connections", strings.Count(a.log.String(), "connection"), 1)
	}, quickTimeouts)
}

func (a *arcade) get(path string) string {
	recorder := httptest.NewRecorder()
	a.server.MetricsHandler().ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, path, nil))
	return fmt.Sprint(recorder.Code, " ", recorder.Body)
}

func TestAClientThatNeverReadsIsDroppedAndItsRunKept(t *testing.T) {
	underAbuse(t, func(a *arcade) {
		client := a.key("deaf").connect()
		session := must(client.NewSession())
		must(session.StdoutPipe())
		keys := must(session.StdinPipe())
		check(a.t, session.RequestPty("xterm-256color", 24, 80, nil))
		check(a.t, session.Start("play hanoi"))
		must(io.WriteString(keys, enter+"13"))
		go func() { // each key asks for a whole frame, until the connection is closed
			for err := error(nil); err == nil; <-time.After(time.Millisecond) {
				_, err = io.WriteString(keys, ctrlL)
			}
		}()
		closes(a.t, client.Wait)
		a.key("deaf").open("play hanoi").see("1/31")
	}, quickTimeouts)
}

func TestChannelsComeAndGoOnOneConnection(t *testing.T) {
	underAbuse(t, func(a *arcade) {
		ada := a.key("ada")
		client := ada.connect()
		for range 30 {
			term := ada.openOn(client, wide, "play snake")
			check(a.t, term.session.Close())
			term.wait()
		}
		eventually(a.t, "the sessions' end", func() bool { return strings.Contains(a.get("/metrics"), "arcade_sessions 1\n") })
		opened := 0
		eventually(a.t, "room for eight channels", func() bool {
			if _, err := client.NewSession(); err == nil {
				opened++
			}
			return opened == 8
		})
		_, err := client.NewSession()
		contains(a.t, fmt.Sprint(err), "too many channels")
	})
}

func TestNothingButTheArcadeIsOffered(t *testing.T) {
	t.Parallel()
	a := start(t)
	client := a.key("ada").connect()
	_, forwardErr := client.Dial("tcp", a.address)
	_, listenErr := client.Listen("tcp", "127.0.0.1:0")
	session := must(client.NewSession())
	for what, err := range map[string]error{"a local forward": forwardErr,
		"a remote forward": listenErr, "a subsystem": session.RequestSubsystem("netconf")} {
		equal(t, what+" refused", err != nil, true)
	}
	for _, request := range []string{"auth-agent-req@openssh.com", "x11-req"} {
		equal(t, request, must(session.SendRequest(request, true, nil)), false)
	}
	equal(t, "a long variable refused", session.Setenv("A", strings.Repeat("x", 4096)) != nil, true)
	for i := range 33 {
		equal(t, fmt.Sprint("variable ", i, " refused"), session.Setenv(fmt.Sprint("V", i), "x") != nil, i == 32)
	}
}

type (
	brokenView  struct{ games.View }
	brokenState struct{ games.Stepper }
)

func (v brokenView) Handle(s games.State, in games.Input) ([]games.Move, error) {
	if in.Digit == 9 {
		panic("broken view")
	}
	return v.View.Handle(s, in)
}

func (brokenState) Step() { panic("broken step") }

type blindView struct{ games.View }

func (blindView) Paint(games.Canvas, games.State) {}

func breakGames(c *sshapp.Config) {
	fifteen, hanoi, snake := c.Games[0], c.Games[1], c.Games[2]
	fifteen.Modes[0].Cover = func(games.Canvas) { panic("broken cover") }
	fifteen.Modes[2].Deal = func(*games.Rand) []byte { panic("broken deal") }
	hanoiView, snakeView, load := hanoi.NewView, snake.NewView, snake.Modes[0].Load
	hanoi.NewView = func() games.View { return brokenView{hanoiView()} }
	snake.NewView = func() games.View { return blindView{snakeView()} }
	snake.Modes[0].Load = func(position []byte, seed games.Seed) (games.State, error) {
		return brokenState{must(load(position, seed)).(games.Stepper)}, nil
	}
}

func TestAPanicEndsOneGameAlone(t *testing.T) {
	underAbuse(t, func(a *arcade) {
		a.key("ada").open("play fifteen-3x3").ends(1, "something broke")
		a.key("ada").open("play hanoi").send(enter + "9").see("the game failed")
		term := a.key("ada").open("play snake-slow").press(up)
		a.clock.advance(time.Second)
		term.see("the game failed")
		host := a.key("ada").open("race fifteen-5x5")
		a.guest().open("join " + host.raceCode())
		host.see("guest").send(enter).see("Starting")
		a.clock.advance(3 * time.Second)
		contains(a.t, a.log.String(), "broken deal", "broken cover", "broken view", "broken step")
	}, breakGames)
}

func adminKeys(t *testing.T, names ...string) option {
	return func(c *sshapp.Config) { c.AdminKeys = keyFile(t, names...) }
}

func keyFile(t *testing.T, names ...string) string {
	path, content := t.TempDir()+"/keys", ""
	for _, name := range names {
		content += publicKeyOf(name)
	}
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAFullArcadeStillLetsTheOperatorIn(t *testing.T) {
	t.Parallel()
	a := start(t, adminKeys(t, "boss"), func(c *sshapp.Config) { c.Limits.Sessions = 2 })
	a.guest().open("")
	term := a.key("ada").open("")
	a.key("bob").fails("who", 1, "the arcade is full")
	contains(t, a.key("boss").ok("admin status"), "running")
	term.quit()
	a.key("bob").ok("who")
}

func behindRelay(c *sshapp.Config) {
	c.ProxyFrom = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
}

// from returns the user behind a PROXY header that claims an address. The connection itself stays on loopback.
func (u user) from(address string) user {
	u.dial = func() net.Conn {
		conn, header := u.dialDirectly(), "PROXY TCP4 "+address+" 192.0.2.250 4000 22\r\n"
		if strings.Contains(address, ":") {
			header = "PROXY TCP6 " + address + " 2001:db8::250 4000 22\r\n"
		}
		must(io.WriteString(conn, header))
		return conn
	}
	return u
}

func greeting(u user) string {
	conn := u.dial()
	defer conn.Close()
	line, _ := bufio.NewReader(conn).ReadString('\n')
	return line
}

func TestLimitsAndBansSeeTheClientBehindARelay(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay, func(c *sshapp.Config) { c.Limits.PerAddress = 2 })
	first := a.guest().from("2001:db8:0:1::1").open("")
	a.guest().from("2001:db8:0:1::2").open("")
	contains(t, greeting(a.guest().from("2001:db8:0:1::3")), "too many connections")
	a.guest().openOn(first.client, wide, "").ends(1, "too many sessions")
	contains(t, greeting(a.guest().from("2001:db8:0:2::1")), "SSH-2.0")

	term := a.key("ada").from("192.0.2.7").open("")
	contains(t, a.admin("who"), "192.0.2.7")
	a.admin("ban", "192.0.2.0/28")
	term.ends(1, "banned")
	a.key("bob").from("192.0.2.8").fails("who", 1, "banned")
	a.key("ada").from("192.0.2.16").ok("who")
	a.admin("unban", "192.0.2.0/28")
	a.key("bob").from("192.0.2.9").ok("who")
}

func TestAHeaderFromAnywhereElseIsNotBelieved(t *testing.T) {
	t.Parallel()
	a := start(t, func(c *sshapp.Config) { c.ProxyFrom = []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")} })
	a.admin("ban", "127.0.0.1")
	a.key("ada").from("192.0.2.7").fails("who", 1, "banned")
}

func TestAClassroomArrivesTogetherButAFloodDoesNot(t *testing.T) {
	t.Parallel()
	a := start(t)
	var clients []*gossh.Client
	for range 100 {
		clients = append(clients, a.guest().connect())
	}
	contains(t, greeting(a.guest()), "too many")
	for _, client := range clients {
		check(t, client.Close())
	}
	refusals := func(a *arcade) (n int) {
		for range 1000 {
			n += strings.Count(greeting(a.guest()), "too many")
		}
		return n
	}
	equal(t, "a flood is refused", refusals(a) > 100, true)
	equal(t, "refusals with --max-per-ip 0", refusals(start(t, func(c *sshapp.Config) { c.Limits.PerAddress = 0 })), 0)
}

func TestOneAddressMakesOnlySoManyPlayersADay(t *testing.T) {
	t.Parallel()
	a := start(t, behindRelay, func(c *sshapp.Config) { c.Limits.NewPlayersPerDay = 2 })
	at := func(name string) user { return a.key(name).from("192.0.2.1") }
	at("nobody").ok("delete --yes")
	at("ada").ok("name ada")
	at("bob").ok("name bob")
	at("cyd").open("").see("too many players today")
	equal(t, "the third is a guest", at("cyd").me().Guest, true)
	equal(t, "the first is not", at("ada").me().Guest, false)
	equal(t, "nor is another address", a.key("cyd").from("192.0.2.2").me().Guest, false)
	a.clock.jump(24 * time.Hour)
	at("cyd").ok("name cyd")
}

func TestDealsAreRationed(t *testing.T) {
	t.Parallel()
	ada := start(t).key("ada")
	term := ada.open("play hanoi").send(enter + strings.Repeat("r", 60)).see("Too many deals")
	equal(t, "runs", len(ada.runs()), 60)
	term.quit()
	ada.runs() // waits for her leaving to be written
	term = ada.open("play hanoi").send(enter).see("Too many deals")
	ada.clock.advance(time.Second)
	term.press(enter).see("0/31")
}

// panickingState panics in Status once it has taken three steps.
type panickingState struct {
	games.Stepper
	steps int
}

func (s *panickingState) Step() { s.steps++ }

func (s *panickingState) Status() games.Status {
	if s.steps >= 3 {
		panic("broken status")
	}
	return s.Stepper.Status()
}

func TestAPanicInStatusEndsThatRun(t *testing.T) {
	t.Parallel()
	a := start(t, breakGames, func(c *sshapp.Config) {
		fast := c.Games[2].Modes[2]
		load := fast.Load
		fast.Load = func(position []byte, seed games.Seed) (games.State, error) {
			return &panickingState{Stepper: must(load(position, seed)).(games.Stepper)}, nil
		}
	})
	term := a.key("ada").open("play snake-fast").press(up)
	a.clock.advance(time.Second)
	term.see("the game failed").saved()
	contains(t, a.log.String(), "broken status")
	equal(t, "the run", a.key("ada").runs()[0].Status, "abandoned")
}
