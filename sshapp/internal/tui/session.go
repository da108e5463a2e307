package tui

import (
	"context"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/live"
	"github.com/arcade/arcade/sshapp/internal/runs"
	"github.com/arcade/arcade/sshapp/internal/scores"
	"github.com/arcade/arcade/sshapp/internal/term"
)

// Options describe a session.
type Options struct {
	Backend     *backend.Backend
	Visitor     *accounts.Visitor
	Destination Destination

	Title       string
	Connect     string // the command that reaches this arcade; empty if there is none
	IdleTimeout time.Duration
	InputRate   int // bytes a second

	// Whoever changes the device's Window or Ready must notify the visitor's client.
	term.Device
}

// Destination is where a session starts, above the lobby. At most one field is
// set, and the session takes over what it holds.
type Destination struct {
	Mode   *games.Mode
	Replay *scores.Replay
	Watch  *runs.Watch
	Racer  *live.Racer
}

// Exit says how a session ended.
type Exit struct {
	Farewell string // for the player, if they did not leave by choice
	Panic    error  // for the log
}

type resized games.Size

// resizePause turns a storm of resizes, each a full frame, into a few.
const resizePause = 30 * time.Millisecond

// Run plays a session until the player leaves, the input ends or ctx does. It
// restores the terminal. A read of the input may still be pending afterwards.
func Run(ctx context.Context, o Options) Exit {
	ctx, cancel := context.WithCancel(ctx)
	window := o.Window()
	m := &model{Options: o, ctx: ctx, screen: term.NewScreen(o.Output, window), now: o.Backend.Clock.Now()}
	m.lastKey = m.now
	m.guard(m.start)

	program := tea.NewProgram(m,
		tea.WithContext(ctx), tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithEnvironment([]string{}),
		tea.WithColorProfile(o.Abilities.Colours), tea.WithWindowSize(window.W, window.H),
		tea.WithoutRenderer(), tea.WithFPS(1), tea.WithoutSignalHandler(), tea.WithFilter(shortcut))
	go func() {
		term.ReadEvents(o.Input, o.InputRate, func(e term.Event) { program.Send(e) })
		program.Send(tea.Quit()) // unlike Quit, this waits for the program to start
	}()
	go forward(ctx, o, program, window)
	defer o.Visitor.Client.Signal.Notify() // so that it sees the end
	defer cancel()
	_, _ = program.Run() // its error only says that ctx ended

	if m.timer != nil {
		m.timer.Stop()
	}
	for len(m.stack) > 0 {
		m.guard(m.drop)
	}
	_ = m.screen.Restore() // the line may be gone
	return m.exit
}

// shortcut takes keys and steps straight through Update and View. Bubble Tea
// would do the same, and then wake two more goroutines with nothing to do.
func shortcut(m tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case changed, term.Event:
		_, cmd := m.Update(msg)
		if m.View(); cmd != nil {
			return tea.BatchMsg{cmd}
		}
		return nil
	case tea.ColorProfileMsg, tea.WindowSizeMsg, tea.EnvMsg: // the model knows, and each would cost a frame
		return nil
	default:
		return msg
	}
}

// forward is the only one who waits when this session's line is slow.
func forward(ctx context.Context, o Options, program *tea.Program, window games.Size) {
	for range o.Visitor.Client.Signal {
		if ctx.Err() != nil {
			return
		}
		if size := o.Window(); size != window {
			window = size
			program.Send(resized(size))
			time.Sleep(resizePause)
		}
		program.Send(changed{})
	}
}

func (m *model) start() {
	m.refreshPlayer()
	if m.Visitor.Fingerprint != "" {
		m.appear()
	}
	m.stack = []screen{newLobbyScreen(m)}
	switch d := m.Destination; {
	case d.Mode != nil:
		m.stack = append(m.stack, m.screenFor(d.Mode))
	case d.Replay != nil:
		m.stack = append(m.stack, newReplayScreen(m, d.Replay))
	case d.Watch != nil:
		m.stack = append(m.stack, &watchScreen{model: m, watch: d.Watch})
	case d.Racer != nil:
		m.stack = append(m.stack, &raceScreen{model: m, racer: d.Racer})
	}
	m.top().shown()
}

func (m *model) screenFor(mode *games.Mode) screen {
	if mode.Shared() {
		return newRoomScreen(m, mode)
	}
	return newPlayScreen(m, mode, nil)
}
