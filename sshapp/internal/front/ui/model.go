package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/answers"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/dialog"
	"github.com/arcade/arcade/sshapp/internal/front/ui/player"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// These are the messages that Run sends to Update. A single key, click or paste arrives as a term.Event.
type (
	// changedMsg says that something on the screen may have changed, such as the news or another player's game.
	changedMsg struct{}
	// steppedMsg says that the player's own game has made a step, or that the timer wants a frame, and that nothing else has changed.
	steppedMsg struct{}
	resizedMsg games.Size
	// burstMsg holds events that arrived together. They are handled in turn, and then a single frame is drawn.
	burstMsg []term.Event
)

// model is a session's tea.Model. Bubble Tea calls Init once, then Update for each message, and View after Init and after each Update. All
// those calls come from one goroutine, so neither the model nor its screens need a lock. Update passes input to the screen on top of the
// stack, and View sends that screen's frame to the terminal.
type model struct {
	window  *screen.Window // the stack of screens, and what else the model shares with them
	player  *player.Player
	dialogs *dialog.Opener
	news    *news.Board
	answers *answers.Desk
	runs    *runs.Manager
	ctx     context.Context // ends with the program
	families
	program     *tea.Program // nil in a test that drives the model itself
	destination Destination
	budget      limit.Budget

	// Output.
	device    term.Device
	terminal  term.Screen
	styled    persist.Settings // the settings that the terminal was last styled for
	page      widget.Page      // the last frame that was painted whole
	pageOf    screen.Screen
	clipboard string               // to go out with the next frame
	announced *accounts.Invitation // the last one for which the bell was rung
	timer     clock.Timer
	timerAt   time.Time // when the timer will ask for a frame

	// Input.
	idleTimeout time.Duration
	lastKey     time.Time
	clicked     lastClick
	online      bool
	followsNews bool

	// Work in the background.
	commands []tea.Cmd // for Update to return
	jobs     []*job    // the work in those commands, until it has finished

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
	m.player, m.news, m.answers, m.runs = player.New(o.Visitor), b.News, b.Answers, b.Runs
	m.dialogs = dialog.NewOpener(m.window, m.player)
	m.families = newFamilies(ctx, o, m.window, m.player, m.dialogs)
	m.terminal.Serve("With a screen reader, play by text: " + o.Address.ByText())
	m.restyle()
	return m
}

// Init opens the lobby, and the destination's screen on top of the lobby.
func (m *model) Init() tea.Cmd {
	if m.program != nil {
		// Even without a renderer, Bubble Tea keeps a goroutine that it wakes after each View. ReleaseTerminal ends that goroutine.
		_ = m.program.ReleaseTerminal() // the program has no terminal, so this cannot fail
	}
	began := time.Now()
	m.containPanic(func() { m.start(m.destination) })
	m.destination = Destination{} // so that a replay's memory is freed when its screen closes
	m.budget.Charge(time.Since(began))
	return m.nextCommand()
}

// Update handles a message, and returns the commands that Bubble Tea should run next. Nothing else changes what the screens show.
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case burstMsg:
		skip := true
		for _, e := range msg {
			m.receive(e)
			skip = skip && m.window.SkipFrame
		}
		m.window.SkipFrame = skip
	case term.Event, changedMsg, steppedMsg, resizedMsg, finishedMsg, panicMsg:
		m.receive(msg)
	default: // Bubble Tea's own messages are about a terminal, and the program was given none
		m.window.SkipFrame = true
	}
	return m, m.nextCommand()
}

// nextCommand returns what Bubble Tea should do after this Update: quit, or run the background work that the screens have asked for.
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

// stop closes the screens and restores the terminal. Run calls it after the program has ended.
func (m *model) stop() {
	m.quit = true
	if m.timer != nil {
		m.timer.Stop()
	}
	for m.window.Depth() > 0 {
		if room, is := m.window.Top().(screen.Room); is {
			m.exit.Room = room.LastWord()
		}
		m.containPanic(m.window.Pop)
	}
	m.followNews(false)
	_ = m.terminal.Restore() // the connection may be gone
	m.finishBackground()
}

// takeStep is the program's filter. It handles and draws a step at once, and passes every other message on. After each Update, Bubble Tea
// wakes a second goroutine to hand it a command, and most messages are steps that have none.
func (m *model) takeStep(_ tea.Model, msg tea.Msg) tea.Msg {
	if _, step := msg.(steppedMsg); !step {
		return msg
	}
	if m.receive(msg); m.quit || m.commands != nil {
		return changedMsg{} // only Update can return a command
	}
	m.View()
	return nil
}

// receive handles one message, contains any panic, and charges the visitor's budget for the time taken.
func (m *model) receive(msg tea.Msg) {
	if m.quit {
		return
	}
	defer m.charge(time.Now())
	m.window.Now, m.window.SkipFrame = m.window.Clock.Now(), false
	m.containPanic(func() { m.update(msg) })
}

// update passes a message to whatever it concerns, and then refreshes the top screen.
func (m *model) update(msg tea.Msg) {
	if _, step := msg.(steppedMsg); step {
		if m.patchable() && m.patch().FollowsOwnStep() {
			return // View will patch the field, and the rest of the screen is unchanged
		}
		msg = changedMsg{} // the step needs a whole frame, or the last frame has expired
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
		m.window.SkipFrame = true // the screen clears this if the motion makes a move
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

// charge charges the visitor's budget for the time since a moment. If the session has used far more time than playing needs, charge also
// waits, which slows the session down. A session that is ending does not wait.
func (m *model) charge(since time.Time) {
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

// containPanic runs do, and ends only this session if do panics. Bubble Tea's own recovery would print to the server's terminal,
// and then end the program as if all were well.
func (m *model) containPanic(do func()) {
	if err := panics.Catch(do); err != nil {
		m.fail(err)
	}
}

func (m *model) fail(cause error) {
	m.leave("")
	m.exit.Panic = cause
}

// sayGoodbye ends the session of a player who has chosen to leave.
func (m *model) sayGoodbye() {
	day, _ := m.answers.Farewell(m.player.Visitor, false) // the store reports damage
	m.leave(day)
}

// leave ends the session once the present message is handled. The farewell is printed afterwards, unless it is "".
func (m *model) leave(farewell string) {
	if !m.quit {
		m.quit, m.exit.Farewell = true, farewell
	}
}
