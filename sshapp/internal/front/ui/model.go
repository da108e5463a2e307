package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

const (
	announcementLife = 30 * time.Second
	watchingPatience = 4 // times the idle timeout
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
	session
	budget   limit.Budget
	device   term.Device
	armed    time.Time   // when the timer asks for a frame
	page     widget.Page // the last whole frame
	terminal term.Screen

	pageOf screen
	timer  clock.Timer
	styled persist.Settings // what the terminal's style follows

	destination Destination
	idleTimeout time.Duration
	lastKey     time.Time
	online      bool
	clicked     lastClick
	exit        Exit
	program     *tea.Program // nil in a test that drives the model itself
}

func newModel(ctx context.Context, o Options, window games.Size) *model {
	b, now := o.Backend, o.Backend.Clock.Now()
	m := &model{
		destination: o.Destination, device: o.Device, terminal: *term.NewScreen(o.Device.Output, window),
		budget: o.Visitor.Budget, idleTimeout: o.IdleTimeout, lastKey: now,
	}
	m.session = session{
		catalogue: b.Catalogue, clock: b.Clock, accounts: b.Accounts, clubs: b.Clubs, runs: b.Runs, answers: b.Answers,
		scores: b.Scores, news: b.News, season: b.Season, calendar: b.Calendar, coaches: b.Coaches,
		visitor: o.Visitor, title: o.Title, address: o.Address,
		ctx: ctx, doubt: o.Device.Doubt,
		now: now, layout: widget.NewLayout(m.terminal.Size()),
	}
	m.terminal.Serve("With a screen reader, play by text: " + o.Address.ByText())
	m.readPlayer()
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
			skip = skip && m.skipFrame
		}
		m.skipFrame = skip
	case term.Event, changedMsg, steppedMsg, resizedMsg, finishedMsg, panicMsg:
		m.take(msg)
	default: // Bubble Tea's own messages describe a terminal that it does not have
		m.skipFrame = true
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
	if m.visitor.Fingerprint != "" {
		m.appear()
	}
	s := &m.session
	m.screens = []screen{newLobbyScreen(s, d.Mode)}
	switch {
	case d.Mode != nil:
		m.screens = append(m.screens, s.screenFor(d.Mode))
	case d.Replay != nil:
		m.screens = append(m.screens, newReplayScreen(s, d.Replay))
	case d.Watch != nil:
		m.screens = append(m.screens, &watchScreen{session: s, watch: d.Watch})
	case d.Racer != nil:
		m.screens = append(m.screens, newRaceScreen(s, d.Racer))
	case d.Wall != nil:
		m.screens = append(m.screens, &wallScreen{session: s, wall: d.Wall})
	case d.Challenge != nil:
		m.screens = append(m.screens, newPlayScreen(s, d.Challenge.Mode, d.Challenge))
	}
	m.top().shown()
	m.top().refresh()
}

// stop follows the program's end.
func (m *model) stop() {
	m.quit = true
	if m.timer != nil {
		m.timer.Stop()
	}
	for len(m.screens) > 0 {
		if room, is := m.top().(interface{ lastWord() string }); is {
			m.exit.Room = room.lastWord()
		}
		m.contain(m.pop)
	}
	_ = m.terminal.Restore() // the connection may be gone
	m.finishBackground()
}

// take handles one message, and charges the visitor for it.
func (m *model) take(msg tea.Msg) {
	if m.quit {
		return
	}
	defer m.spend(time.Now())
	m.now, m.skipFrame = m.clock.Now(), false
	m.contain(func() { m.update(msg) })
}

func (m *model) update(msg tea.Msg) {
	if _, step := msg.(steppedMsg); step {
		if m.patchable() && m.patch.followsOwnStep() {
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
		m.skipFrame = true // unless it makes a move
		if !m.layout.TooSmall() {
			m.top().handle(msg)
		}
		if !m.skipFrame {
			m.lastKey = m.now
		}
	case term.Key:
		_, typing := m.top().(typist)
		if meant, changed := m.keys.Translate(msg); changed && !typing {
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
		if wall, is := m.top().(*wallScreen); is && wall.view.Gone == "" {
			m.lastKey = m.now // the room's players keep it up
		}
		if m.idleTimeout > 0 && !m.now.Before(m.idleDeadline()) {
			m.leave("Disconnected, since no key was pressed for a while.")
		}
	}
	m.top().refresh()
	if _, changed := msg.(changedMsg); (!changed || m.patch.own) && !m.skipFrame {
		m.page.Moving = nil
	}
	if m.settings != m.styled {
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
	m.layout = widget.NewLayout(m.terminal.Size())
	if m.layout.TooSmall() {
		m.top().hidden()
	} else {
		m.top().shown()
	}
}

func (m *model) restyle() {
	m.styled, m.keys = m.settings, widget.NewKeymap(m.settings.Steering)
	m.terminal.Style(widget.StyleFor(m.settings, m.device.Abilities))
}

// doubleClickTime is the longest gap within a double click.
const doubleClickTime = 500 * time.Millisecond

// lastClick is where and when the mouse was pressed, and on which screen.
type lastClick struct {
	term.Click
	at time.Time
	on screen
}

// leftOver reports whether a click is the rest of a double click whose start has led to another screen.
func (m *model) leftOver(c term.Click) bool {
	last := &m.clicked
	near := max(c.X-last.X, last.X-c.X, c.Y-last.Y, last.Y-c.Y) <= 1
	if near && m.now.Sub(last.at) < doubleClickTime && last.on != m.top() {
		last.at = m.now
		return true
	}
	*last = lastClick{c, m.now, m.top()}
	return false
}

// click goes by the frame that the player saw.
func (m *model) click(c term.Click) {
	if m.leftOver(c) {
		return
	}
	target, hit := m.page.TargetAt(c)
	if !hit || c.Right || c.Middle || m.pageOf != m.top() {
		m.input(c)
		return
	}
	if target.Line != widget.NoLine {
		m.input(widget.Pick{Line: target.Line})
		m.top().refresh()
	}
	if target.Key != 0 {
		m.input(term.Key{Code: target.Key})
	}
}

func (m *model) input(e term.Event) {
	m.lastKey, m.note = m.now, widget.Blank
	m.visitor.Client.SetLastKey(m.now)
	m.appear()
	key, _ := e.(term.Key)
	_, typing := m.top().(typist)
	_, helping := m.top().(*helpScreen)
	if key.Code != term.Enter && key.Code != term.CtrlL {
		m.idleEnters = 0
	}
	switch {
	case key.Code == term.CtrlC:
		m.leave("")
	case key.Code == term.CtrlL:
		m.terminal.Invalidate()
	case m.layout.TooSmall() && !key.GoesBack():
	case asksForHelp(key) && !typing && !helping:
		m.push(&helpScreen{session: &m.session, topic: m.top().help()})
	default:
		m.top().handle(e)
	}
}

// asksForHelp knows that on a Russian layout the key that has ? types a comma.
func asksForHelp(key term.Key) bool { return key.Code == '?' || key.Code == ',' && key.Typed == ',' }

func (m *model) appear() {
	if !m.online {
		m.online = true
		m.visitor.Appear()
	}
}

func (m *model) idleDeadline() time.Time {
	switch m.top().(type) {
	case *watchScreen, *replayScreen, *raceScreen:
		return m.lastKey.Add(watchingPatience * m.idleTimeout)
	default:
		return m.lastKey.Add(m.idleTimeout)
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
