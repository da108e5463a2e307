// Package tui is the arcade's screens: one Bubble Tea model for each session.
//
// Screens paint every frame whole, by role, and package term sends what has
// changed. So a screen keeps no drawing state, and a resize is only another frame.
package tui

import (
	"context"
	"io"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/scores"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Options describe a session.
type Options struct {
	Backend *backend.Backend
	Visitor *accounts.Visitor
	// Whoever changes the device's Window or Ready must notify the visitor's client.
	Device      term.Device
	Destination Destination

	Title       string
	Address     words.Address
	IdleTimeout time.Duration
	InputRate   int // bytes a second
}

// Destination is where a session starts, above the lobby. At most one field is
// set, and the session takes over what it holds.
type Destination struct {
	Mode      *games.Mode
	Replay    *scores.Replay
	Watch     *runs.Watch
	Racer     *live.Racer
	Challenge *scores.Replay
}

// Exit says how a session ended.
type Exit struct {
	Farewell string // for the player, if they did not leave by choice
	Panic    error  // for the log
}

// resizePause turns a storm of resizes, each a full frame, into a few.
const resizePause = 30 * time.Millisecond

// Run plays a session until the player leaves, the input ends or ctx does. It
// restores the terminal. A read of the input may still be pending afterwards.
func Run(ctx context.Context, o Options) Exit {
	ctx, cancel := context.WithCancel(ctx)
	signal, window, tasks := o.Visitor.Client.Signal, o.Device.Window(), &tasks{ctx: ctx}
	m := newModel(o, window, tasks)
	program := tea.NewProgram(m,
		tea.WithContext(ctx), tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithEnvironment([]string{}),
		tea.WithColorProfile(o.Device.Abilities.Colours), tea.WithWindowSize(window.W, window.H),
		tea.WithoutRenderer(), tea.WithFPS(1), tea.WithoutSignalHandler(), tea.WithFilter(shortcut))
	tasks.send = program.Send
	began := time.Now()
	m.contain(func() { m.start(o.Destination) })
	o.Visitor.Budget.Charge(time.Since(began))
	go func() {
		term.ReadEvents(o.Device.Input, o.InputRate, func(events []term.Event) {
			if len(events) == 1 {
				program.Send(events[0])
			} else {
				program.Send(burst(slices.Clone(events)))
			}
		})
		program.Send(tea.Quit()) // unlike Quit, this waits for the program to start
	}()
	go follow(m, signal, program, window)
	_, _ = program.Run() // its error only says that ctx ended

	cancel()
	m.stop()
	signal.Notify() // so that follow sees the end
	tasks.running.Wait()
	return m.exit
}

// shortcut takes keys straight through Update and View. Bubble Tea
// would do the same, and then wake two more goroutines with nothing to do. It
// does not document this use of a filter, so TestBubbleTeaLetsUsDraw pins it.
func shortcut(m tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case term.Event, burst:
		if !m.(*model).deliver(msg) {
			return tea.Quit()
		}
		return nil
	case tea.ColorProfileMsg, tea.WindowSizeMsg, tea.EnvMsg: // the model knows, and each would cost a frame
		return nil
	default:
		return msg
	}
}

// follow draws whatever has changed. It does so itself, since handing each step
// to the program would cost a sixth of a player's processor time.
func follow(m *model, signal live.Signal, program *tea.Program, last games.Size) {
	for range signal {
		if size := m.device.Window(); size != last {
			last = size
			program.Send(resized(size))
			time.Sleep(resizePause)
		}
		if !m.deliver(changed{}) {
			program.Send(tea.Quit())
			return
		}
	}
}
