package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// The messages that Update takes, beside a term.Event and the end of background work.
type (
	// changedMsg says that something on screen may have moved.
	changedMsg struct{}
	// steppedMsg says that the player's own game has moved on, or that a frame is due, and nothing else.
	steppedMsg struct{}
	resizedMsg games.Size
	// burstMsg is input that arrived together. It gets one frame.
	burstMsg []term.Event
)

// model is a session's tea.Model. It takes messages to the top screen, and that
// screen's frames to the terminal.
type model struct {
	window  *screen.Window // the stack of screens, and what else the model shares with them
	player  *player.Player
	dialogs *dialog.Opener
	news    *news.Board
	ctx     context.Context // ends with the program
	families
	program     *tea.Program // nil in a test that drives the model itself
	destination Destination
	budget      limit.Budget

	// Output.
	device    term.Device
	terminal  term.Screen
	styled    persist.Settings // what the terminal's style follows
	page      widget.Page      // the last whole frame
	pageOf    screen.Screen
	clipboard string // to go out with the next frame
	timer     clock.Timer
	armed     time.Time // when the timer asks for a frame

	// Input.
	idleTimeout time.Duration
	lastKey     time.Time
	clicked     lastClick
	online      bool
	followsNews bool

	// Work in the background.
	commands []tea.Cmd // for Update to return
	jobs     []*job    // the work of its commands, until it has finished

	quit bool
	exit Exit
}

func newModel(ctx context.Context, o Options, window games.Size) *model {
	b, now := o.Backend, o.Backend.Clock.Now()
	m := &model{
		destination: o.Destination, device: o.Device, terminal: *term.NewScreen(o.Device.Output, window),
		ctx: ctx, budget: o.Visitor.Budget, idleTimeout: o.IdleTimeout, lastKey: now,
	}
	m.window = &screen.Window{Clock: b.Clock, Now: now, Layout: widget.NewLayout(m.terminal.Size())}
	m.player, m.news = player.New(o.Visitor), b.News
	m.dialogs = dialog.NewOpener(m.window, m.player)
	m.families = newFamilies(ctx, o, m.window, m.player, m.dialogs)
	m.terminal.Serve("With a screen reader, play by text: " + o.Address.ByText())
	m.restyle()
	return m
}

// Init opens the lobby, and the destination above it.
func (m *model) Init() tea.Cmd {
	if m.program != nil {
		// Even with no renderer, Bubble Tea wakes a goroutine after each View. This ends it.
		_ = m.program.ReleaseTerminal() // it has no terminal to fail on
	}
	began := time.Now()
	m.contain(func() { m.start(m.destination) })
	m.destination = Destination{} // a replay goes with its screen
	m.budget.Charge(time.Since(began))
	return m.nextCommand()
}

// Update is the one way in which the model changes.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case burstMsg:
		skip := true
		for _, e := range msg {
			m.take(e)
			skip = skip && m.window.SkipFrame
		}
		m.window.SkipFrame = skip
	case term.Event, changedMsg, steppedMsg, resizedMsg, finishedMsg, panicMsg:
		m.take(msg)
	default: // Bubble Tea's own messages describe a terminal that it does not have
		m.window.SkipFrame = true
	}
	return m, m.nextCommand()
}

func (m *model) nextCommand() tea.Cmd {
	if m.quit {
		return tea.Quit
	}
	commands := m.commands
	m.commands = nil
	return tea.Batch(commands...)
}

func (m *model) start(d Destination) {
	if m.player.Fingerprint != "" {
		m.appear()
	}
	m.window.Start(m.firstScreens(d)...)
	m.refresh()
}

// stop follows the program's end.
func (m *model) stop() {
	m.quit = true
	if m.timer != nil {
		m.timer.Stop()
	}
	for m.window.Depth() > 0 {
		if room, is := m.window.Top().(screen.Room); is {
			m.exit.Room = room.LastWord()
		}
		m.contain(m.window.Pop)
	}
	m.followNews(false)
	_ = m.terminal.Restore() // the connection may be gone
	m.finishBackground()
}

// take handles one message, and charges the visitor for it.
func (m *model) take(msg tea.Msg) {
	if m.quit {
		return
	}
	defer m.spend(time.Now())
	m.window.Now, m.window.SkipFrame = m.window.Clock.Now(), false
	m.contain(func() { m.update(msg) })
}

func (m *model) update(msg tea.Msg) {
	if _, step := msg.(steppedMsg); step {
		if m.patchable() && m.patch().FollowsOwnStep() {
			return // a refresh would find nothing new
		}
		msg = changedMsg{} // no patch will do, or the frame has expired
	}
	event, _ := msg.(term.Event)
	switch msg := msg.(type) {
	case resizedMsg:
		m.resize(games.Size(msg))
	case finishedMsg:
		msg()
	case panicMsg:
		m.fail(msg)
	case term.Click:
		m.click(msg)
	case term.Motion:
		m.window.SkipFrame = true // unless it makes a move
		if !m.window.Layout.TooSmall() {
			m.window.Top().Handle(msg)
		}
		if !m.window.SkipFrame {
			m.lastKey = m.window.Now
		}
	case term.Key:
		if meant, changed := m.window.Keys.Translate(msg); changed && !m.window.Top().Traits().TakesText {
			m.input(meant)
		} else {
			m.input(event)
		}
	case term.Event:
		m.input(msg)
	case changedMsg:
		if m.device.Disturbed != nil && m.device.Disturbed() {
			m.terminal.Reenter()
		}
		if m.window.Top().Traits().KeepsAwake {
			m.lastKey = m.window.Now
		}
		if m.idleTimeout > 0 && !m.window.Now.Before(m.idleDeadline()) {
			m.leave("Disconnected, since no key was pressed for a while.")
		}
	}
	m.refresh()
	if _, changed := msg.(changedMsg); m.patch() != nil && (!changed || m.patch().Own()) && !m.window.SkipFrame {
		m.page.Moving = nil
	}
	if m.player.Settings != m.styled {
		m.restyle()
	}
}

// spend slows a session whose keys or frames take far more work than play does.
func (m *model) spend(since time.Time) {
	if m.quit {
		m.budget.Charge(time.Since(since))
	} else {
		m.budget.Spend(m.ctx, time.Since(since))
	}
}

func (m *model) resize(window games.Size) {
	m.terminal.Resize(window)
	m.window.Layout = widget.NewLayout(m.terminal.Size())
	if m.window.Layout.TooSmall() {
		m.window.Top().Hidden()
	} else {
		m.window.Top().Shown()
	}
}

// contain keeps a panic to this session. Bubble Tea's own would print to the
// server's terminal, and end as if all were well.
func (m *model) contain(do func()) {
	if err := panics.Catch(do); err != nil {
		m.fail(err)
	}
}

func (m *model) fail(cause error) {
	m.leave("")
	m.exit.Panic = cause
}

func (m *model) leave(farewell string) {
	if !m.quit {
		m.quit, m.exit.Farewell = true, farewell
	}
}
