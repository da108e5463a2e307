// Package ui runs the arcade's screens, as one Bubble Tea program for each session.
//
// This package holds the model, which is the only code that knows every screen. The screens are in a package for
// each family: lobby, play, rankings, together and settings. They are built from packages screen (their contract
// with the model), widget (components), dialog, field (a running game) and player.
//
// To open a new screen from another family, add a message to screen/open.go, and a case for it to screenFor.
//
// A screen paints every frame whole, as cells with roles, and package term sends the cells that have changed. So a screen keeps no drawing
// state, and a resize is only another frame.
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
	// Device is the player's terminal. When the size of its window changes, the caller must notify Visitor.Client.Resized. When the device
	// becomes ready for frames again, the caller must notify Visitor.Client.Signal.
	Device      term.Device
	Destination Destination

	Title       string
	Address     words.Address
	IdleTimeout time.Duration
	InputRate   int // bytes a second
}

// Destination is the screen that a session starts on, on top of the lobby. At most one field is set. The session takes over the watch, the
// racer or the wall, and ends it when the screen closes.
type Destination struct {
	Mode      *games.Mode
	Replay    *scores.Replay
	Watch     *runs.Watch
	Racer     *race.Racer
	Wall      *race.Wall
	Challenge *scores.Replay
	PastDaily *scores.PastDaily
}

// Exit says how a session ended.
type Exit struct {
	Farewell string // for the player: why the session has ended, or their day if they chose to leave
	Panic    error  // for the log
	// Room has the standings of a race that the player was in, to be printed if the server is stopping.
	Room string
}

// resizePause is the least time between two resizes. Dragging a window's edge sends many, and each costs a whole frame.
const resizePause = 30 * time.Millisecond

// Run plays a session until the player leaves, the input ends or ctx ends, and then restores the terminal. A read of
// the input may still be pending afterwards.
func Run(ctx context.Context, o Options) Exit {
	ctx, cancel := context.WithCancel(ctx)
	client, window := o.Visitor.Client, o.Device.Window()
	m := newModel(ctx, o, window)
	program := tea.NewProgram(m,
		tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFilter(m.takeStep),
		tea.WithInput(nil),                                                // package term reads the keys
		tea.WithOutput(io.Discard), tea.WithoutRenderer(), tea.WithFPS(1), // package term draws the frames too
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

// sendInput decodes the player's input and sends it to the program, which it ends when the input ends.
func sendInput(program *tea.Program, input io.Reader, rate int) {
	term.ReadEvents(input, rate, func(events []term.Event) {
		if len(events) == 1 {
			program.Send(events[0])
		} else {
			program.Send(burstMsg(slices.Clone(events)))
		}
	})
	program.Send(tea.Quit()) // unlike program.Quit, Send waits for the program to start
}

// resizeSender returns the listener for Client.Resized. That signal also fires when another program has used the terminal, so the listener
// sends a changedMsg even if the size is the same.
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
