// Package ui is the arcade's screens: one Bubble Tea model for each session.
//
// Screens paint every frame whole, by role, and package term sends what has
// changed. So a screen keeps no drawing state, and a resize is only another frame.
package ui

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
	"github.com/arcade/arcade/sshapp/internal/live/race"
)

// Options describe a session.
type Options struct {
	Backend *backend.Backend
	Visitor *accounts.Visitor
	// Whoever changes the device's Window must notify the client's Resized, and for Ready its Signal.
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
	Racer     *race.Racer
	Wall      *race.Wall
	Challenge *scores.Replay
}

// Exit says how a session ended.
type Exit struct {
	Farewell string // for the player, if they did not leave by choice
	Panic    error  // for the log
	// Room is the last word on a race that they were in, should the server be stopping.
	Room string
}

// resizePause turns a storm of resizes, each a full frame, into a few.
const resizePause = 30 * time.Millisecond

// Run plays a session until the player leaves, the input ends or ctx does. It
// restores the terminal. A read of the input may still be pending afterwards.
func Run(ctx context.Context, o Options) Exit {
	ctx, cancel := context.WithCancel(ctx)
	client, window := o.Visitor.Client, o.Device.Window()
	m := newModel(ctx, o, window)
	program := tea.NewProgram(m,
		tea.WithContext(ctx), tea.WithoutSignalHandler(),
		tea.WithInput(nil),                                                // package term reads the keys
		tea.WithOutput(io.Discard), tea.WithoutRenderer(), tea.WithFPS(1), // and draws the frames
		tea.WithEnvironment([]string{}), tea.WithColorProfile(o.Device.Abilities.Colours), tea.WithWindowSize(window.W, window.H))
	m.program = program

	go sendInput(program, o.Device.Input, o.InputRate)
	client.Stepped.Listen(func() { program.Send(steppedMsg{}) })
	client.Signal.Listen(func() { program.Send(changedMsg{}) })
	client.Resized.Listen(resizeSender(program, o.Device.Window, window))
	defer client.DropListeners()
	_, _ = program.Run() // its error only says that ctx ended

	cancel()
	m.stop()
	return m.exit
}

func sendInput(program *tea.Program, input io.Reader, rate int) {
	term.ReadEvents(input, rate, func(events []term.Event) {
		if len(events) == 1 {
			program.Send(events[0])
		} else {
			program.Send(burstMsg(slices.Clone(events)))
		}
	})
	program.Send(tea.Quit()) // unlike Quit, this waits for the program to start
}

// resizeSender returns the listener for resizes, which also hears when another program has had the terminal.
func resizeSender(program *tea.Program, window func() games.Size, last games.Size) func() {
	return func() {
		if size := window(); size != last {
			last = size
			program.Send(resizedMsg(size))
		}
		program.Send(changedMsg{})
		time.Sleep(resizePause)
	}
}
