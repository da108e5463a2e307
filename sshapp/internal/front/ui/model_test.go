package ui

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/charmbracelet/colorprofile"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/backendtest"
	"github.com/arcade/arcade/sshapp/internal/backend/catalogue"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// stillClock always gives the same time, and its timers never fire.
type stillClock struct{}

func (stillClock) Now() time.Time { return time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC) }

func (stillClock) AfterFunc(time.Duration, func()) clock.Timer {
	return time.AfterFunc(time.Hour, func() {})
}

// withTable returns a back end on which twenty players have solved Hanoi with three rings. Player p1 was the quickest.
func withTable(t *testing.T) *backend.Backend {
	b := backendtest.Open(t, stillClock{})
	mode, _ := b.Catalogue.Mode("hanoi-3")
	for i := range uint32(20) {
		record := mode.NewRecord(games.Seed{})
		record.End = 1000 * (i + 1)
		for _, m := range b.Coaches.Of(mode.Game).Solve(t.Context(), record.Position).Moves {
			record.Events = append(record.Events, games.Event{At: record.End, Move: m})
		}
		play, _ := mode.Replay(record)
		data, _ := record.MarshalBinary()
		v := arrive(t, b, fmt.Sprint("key", i))
		_, err := b.Accounts.Rename(v.Own(), fmt.Sprint("p", i+1), accounts.KeepLock)
		err = errors.Join(err, v.Commit(func(tx *persist.Tx, p persist.Player) error {
			run := catalogue.Summary(mode, play.Result())
			run.ID, run.Player, run.Status, run.Began = persist.RunID(i+1), p.ID, persist.Ranked, b.Clock.Now()
			_, err := tx.PutRun(run, data)
			return err
		}, func() {}))
		if err != nil {
			t.Fatal(err)
		}
	}
	return b
}

func arrive(t *testing.T, b *backend.Backend, key string) *accounts.Visitor {
	v, err := b.Accounts.Arrive(accounts.Arrival{Fingerprint: key})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { b.Leave(v) })
	return v
}

func options(t *testing.T, b *backend.Backend, out io.Writer, ready bool) Options {
	return Options{Backend: b, Visitor: arrive(t, b, ""), Title: "Arcade", InputRate: 4096, Device: term.Device{
		Output: out, Abilities: term.Abilities{Colours: colorprofile.ANSI, Unicode: true},
		Ready: func() bool { return ready }, Window: func() games.Size { return widget.WideSize },
	}}
}

// screenAfter presses keys in a new session, with every frame drawn or none, and returns the last screen.
func screenAfter(t *testing.T, b *backend.Backend, drawn bool, keys []rune) string {
	o := options(t, b, io.Discard, drawn)
	o.Destination.Mode, _ = b.Catalogue.Mode("hanoi-3")
	m := newModel(t.Context(), o, widget.WideSize)
	m.Init()
	for _, code := range keys {
		m.Update(term.Key{Code: code})
		m.View()
	}
	if m.exit.Panic != nil {
		t.Fatal(m.exit.Panic)
	}
	defer m.stop()
	m.player.Name = "someone"
	cells := make([]games.Cell, m.window.Layout.W*m.window.Layout.H)
	m.Paint(games.NewCanvas(cells, m.window.Layout.Size, games.Look{}))
	var text strings.Builder
	for i, cell := range cells {
		if i%m.window.Layout.W == 0 {
			text.WriteByte('\n')
		}
		text.WriteRune(cell.Rune())
	}
	return text.String()
}

func TestKeysWorkWhileFramesAreHeldBack(t *testing.T) {
	keys := []rune{'b', term.End, term.Home}
	keys = append(keys, slices.Repeat([]rune{term.Down}, 7)...) // past the table's filters, and then three rows down
	if screen := screenAfter(t, withTable(t), false, append(keys, term.Enter)); !strings.Contains(screen, "by p4 ") {
		t.Fatal(screen)
	}
}

func TestSkippingFramesChangesNothing(t *testing.T) {
	b, random := withTable(t), rand.New(rand.NewPCG(1, 0))
	choices := []rune{
		term.Up, term.Down, term.Down, term.End, term.Home, term.PageDown, term.PageUp,
		term.Tab, term.Enter, term.Escape, 'b', 'g', 'p', '?', '1', '3',
	}
	for range 300 {
		keys := []rune{'b'}
		for range 12 {
			keys = append(keys, choices[random.IntN(len(choices))])
		}
		drawn, skipped := screenAfter(t, b, true, keys), screenAfter(t, b, false, keys)
		// Some screens differ anyway: the lobby counts this test's sessions, and Fifteen and Snake are dealt anew each time.
		if drawn != skipped && !strings.Contains(drawn, "online") && !strings.Contains(drawn, "Fifteen") && !strings.Contains(drawn, "Snake") {
			t.Fatalf("after %q:%s\nbut with no frames:%s", keys, drawn, skipped)
		}
	}
}

// Drawing depends on Bubble Tea calling View at the start and after each message, even though the program has no renderer.
func TestBubbleTeaLetsUsDraw(t *testing.T) {
	var out strings.Builder
	o := options(t, backendtest.Open(t, stillClock{}), &out, true)
	o.Device.Input = strings.NewReader("\x0c")
	Run(t.Context(), o)
	if frames := strings.Count(out.String(), "Together"); frames != 2 {
		t.Fatalf("%d frames, and not one to start with and one for Ctrl+L", frames)
	}
}

func TestAClientThatIsKeptDoesNotKeepItsSession(t *testing.T) {
	out := new(strings.Builder)
	o, session := options(t, backendtest.Open(t, stillClock{}), out, true), weak.Make(out)
	o.Device.Input = strings.NewReader("")
	client := o.Visitor.Client
	Run(t.Context(), o)
	// The session's goroutines may take a moment to end.
	for end := time.Now().Add(10 * time.Second); session.Value() != nil; runtime.GC() {
		if time.Now().After(end) {
			t.Fatal("the session's output is still in memory")
		}
	}
	runtime.KeepAlive(client)
}

// If Bubble Tea's own renderer were left running, every step of every game would wake its goroutine for nothing.
func TestNoRendererRunsBesideOurs(t *testing.T) {
	o := options(t, backendtest.Open(t, stillClock{}), io.Discard, true)
	o.Device.Input = strings.NewReader("\x0c")
	var stacks strings.Builder
	o.Device.Ready = func() bool {
		for range 100 { // a renderer that has been told to end may still be ending
			stacks.Reset()
			_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
			if !strings.Contains(stacks.String(), "startRenderer") {
				break
			}
			runtime.Gosched()
		}
		return true
	}
	Run(t.Context(), o)
	if !strings.Contains(stacks.String(), "/ui.Run") || strings.Contains(stacks.String(), "startRenderer") {
		t.Fatal(stacks.String())
	}
}
