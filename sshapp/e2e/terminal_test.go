package e2e

import (
	"cmp"
	"io"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	gossh "golang.org/x/crypto/ssh"
)

const (
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	enter, ctrlC, ctrlL   = "\r", "\x03", "\x0c"
	home, tab             = "\x1b[H", "\t"
	wipe                  = "\x1b[2J"
)

// terminal is a terminal emulator that is attached to an SSH session or to a process.
type terminal struct {
	t       *testing.T
	clock   *fakeClock
	keys    io.WriteCloser
	client  *gossh.Client
	session *gossh.Session
	exited  chan int

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      strings.Builder
	modes    map[ansi.Mode]bool
	changed  chan struct{}
}

func newTerminal(t *testing.T, width, height int) *terminal {
	term := &terminal{
		t: t, emulator: vt.NewEmulator(width, height), modes: map[ansi.Mode]bool{},
		changed: make(chan struct{}, 1), exited: make(chan int, 1),
	}
	term.emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(m ansi.Mode) { term.modes[m] = true },
		DisableMode: func(m ansi.Mode) { term.modes[m] = false },
	})
	return term
}

func (term *terminal) Write(p []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.raw.Write(p)
	select {
	case term.changed <- struct{}{}:
	default:
	}
	return term.emulator.Write(p)
}

// window describes a client's terminal.
type window struct {
	width, height int
	term          string
	environ       []string
}

var (
	wide   = window{width: 80, height: 24}
	narrow = window{width: 40, height: 20}
)

func (u user) open(command string) *terminal { return u.openIn(wide, command) }

func (u user) openIn(w window, command string) *terminal { return u.openOn(u.connect(), w, command) }

func (u user) openOn(client *gossh.Client, w window, command string) *terminal {
	term := newTerminal(u.t, min(cmp.Or(w.width, 80), 250), min(cmp.Or(w.height, 24), 100))
	term.clock, term.client, term.session = u.clock, client, must(client.NewSession())
	term.session.Stdout, term.session.Stderr, term.keys = term, term, must(term.session.StdinPipe())
	for _, variable := range w.environ {
		name, value, _ := strings.Cut(variable, "=")
		check(u.t, term.session.Setenv(name, value))
	}
	check(u.t, term.session.RequestPty(cmp.Or(w.term, "xterm-256color"), w.height, w.width, nil))
	if command == "" {
		check(u.t, term.session.Shell())
	} else {
		check(u.t, term.session.Start(command))
	}
	go func() { term.exited <- statusOf(term.session.Wait()) }()
	term.until("any output", func() bool { return term.output() != "" })
	return term
}

// cells returns the screen with one rune for each column. The second column of a wide character is 0.
func (term *terminal) cells() (rows [][]rune) {
	term.mu.Lock()
	defer term.mu.Unlock()
	for y := range term.emulator.Height() {
		row := make([]rune, term.emulator.Width())
		for x := range row {
			if cell := term.emulator.CellAt(x, y); cell != nil && cell.Content != "" {
				row[x] = []rune(cell.Content)[0]
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func (term *terminal) screen() string {
	var text strings.Builder
	for _, row := range term.cells() {
		text.WriteString(strings.ReplaceAll(string(row), "\x00", "") + "\n")
	}
	return text.String()
}

func (term *terminal) output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.raw.String()
}

func (term *terminal) mode(m ansi.Mode) bool {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.modes[m]
}

func (term *terminal) until(what string, holds func() bool) {
	term.t.Helper()
	for deadline := time.After(waitTimeout); !holds(); {
		select {
		case <-term.changed:
		case <-deadline:
			term.t.Fatalf("never saw %s on:\n%s", what, term.screen())
		}
	}
}

// see waits until the screen has shown each of the texts.
func (term *terminal) see(texts ...string) *terminal {
	term.t.Helper()
	for _, text := range texts {
		term.until(text, func() bool { return strings.Contains(term.screen(), text) })
	}
	return term
}

func (term *terminal) send(keys string) *terminal {
	_, _ = io.WriteString(term.keys, keys) // if the session has ended, the test's next check fails
	return term
}

// press sends keys, and returns once they have been handled. It knows that by sending Ctrl+L after them, and waiting for the redraw. Ctrl+L
// also clears any note that the keys caused, so use send to see a note.
func (term *terminal) press(keys string) *terminal {
	term.t.Helper()
	seen := len(term.output())
	term.send(keys + ctrlL)
	term.until("a redraw", func() bool { return strings.Contains(term.output()[seen:], wipe) })
	return term
}

func (term *terminal) resize(width, height int) {
	term.mu.Lock()
	term.emulator.Resize(width, height)
	term.mu.Unlock()
	check(term.t, term.session.WindowChange(height, width))
}

// choose reaches a line or a button with the arrows, and presses Enter.
func (term *terminal) choose(label string) *terminal {
	term.t.Helper()
	term.leaveGroup(label)
	beside := term.matches(`(?m)[▸>] .*\[` + label + `|\[` + label + `.*[▸>] |[▸>] .*\].*\n.*\[` + label)
	return term.repeat(func() {
		if beside() {
			term.press(right)
		} else {
			term.press(down)
		}
	}, term.matches("[▸>] "+label)).press(enter)
}

// leaveGroup goes back to the lobby's menu, if a group is unfolded that lacks a label.
func (term *terminal) leaveGroup(label string) {
	term.t.Helper()
	if term.matches(`(?s)online.*(Season.*Scores.*News|Profile.*Settings.*Quit)`)() && !term.matches(`Together|[ ▸>] `+label)() {
		term.press(left)
	}
}

// visit opens an entry of the lobby, through its group if it is in one.
func (term *terminal) visit(label string) *terminal {
	term.t.Helper()
	term.leaveGroup("Together")
	switch label {
	case "Season", "Scores", "News":
		term.choose("Rankings")
	case "Profile", "Settings":
		term.choose("More")
	}
	return term.choose(label)
}

// button presses a button in a screen's last row.
func (term *terminal) button(label string) *terminal {
	term.t.Helper()
	return term.press("\x1b[F").pressUntil(right, "[▸>] "+label).press(enter)
}

func (term *terminal) wait() (status int) {
	term.t.Helper()
	select {
	case status = <-term.exited:
	case <-time.After(waitTimeout):
		term.t.Fatalf("the session did not end:\n%s", term.screen())
	}
	return status
}

// ends waits for the session to end with the given status and texts, and checks that the terminal's modes were restored.
func (term *terminal) ends(status int, says ...string) {
	term.t.Helper()
	equal(term.t, "exit status", term.wait(), status)
	term.see(says...)
	for _, m := range []ansi.Mode{ansi.ModeAltScreenSaveCursor, ansi.ModeMouseNormal, ansi.ModeMouseButtonEvent,
		ansi.ModeMouseAnyEvent, ansi.ModeMouseExtSgr, ansi.ModeBracketedPaste} {
		equal(term.t, "a mode left on", term.mode(m), false)
	}
	term.mu.Lock()
	defer term.mu.Unlock()
	equal(term.t, "cursor hidden", term.emulator.CursorHidden(), false)
}

func (term *terminal) quit() {
	term.t.Helper()
	term.send(ctrlC).ends(0)
	_ = term.client.Close()
}

// repeat does something until a condition holds, and fails if that takes too many rounds.
func (term *terminal) repeat(do func(), until func() bool) *terminal {
	term.t.Helper()
	for round := 0; !until(); round++ {
		if round == 500 {
			term.t.Fatalf("got nowhere in %d rounds:\n%s", round, term.screen())
		}
		do()
	}
	return term
}

// pressUntil presses keys until the screen matches a pattern.
func (term *terminal) pressUntil(keys, pattern string) *terminal {
	term.t.Helper()
	return term.repeat(func() { term.press(keys) }, term.matches(pattern))
}

func (term *terminal) matches(pattern string) func() bool {
	wanted := regexp.MustCompile(pattern)
	return func() bool { return wanted.MatchString(term.screen()) }
}

// pick chooses a game and a mode on a screen that has tabs for both.
func (term *terminal) pick(game, mode string) *terminal {
	term.t.Helper()
	return term.press(home).pressUntil(right, `[\[‹] ?`+game).press(down).pressUntil(right, `[\[‹] ?`+mode)
}
