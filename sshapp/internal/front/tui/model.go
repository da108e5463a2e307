package tui

import (
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/clock"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/widget"
)

const (
	announcementLife = 30 * time.Second
	watchingPatience = 4 // times the idle timeout
)

type (
	// changed says that something on screen may have moved, or that a timer is due.
	changed struct{}
	resized games.Size
	// burst is input that arrived together. It gets one frame.
	burst []term.Event
)

// model is a session's tea.Model. It takes messages to the top screen, and that
// screen's frames to the terminal.
type model struct {
	// mu lets a step draw from its own goroutine. It covers all below.
	mu sync.Mutex
	session
	device      term.Device
	terminal    *term.Screen
	idleTimeout time.Duration
	lastKey     time.Time
	spent       time.Time // up to when its time has been charged
	online      bool
	exit        Exit

	styled persist.Settings // what the terminal's style follows
	page   widget.Page      // the last whole frame
	pageOf screen
	timer  clock.Timer
	armed  time.Time
}

func newModel(o Options, window games.Size, tasks *tasks) *model {
	m := &model{device: o.Device, terminal: term.NewScreen(o.Device.Output, window), idleTimeout: o.IdleTimeout, lastKey: o.Backend.Clock.Now()}
	b := o.Backend
	m.session = session{
		catalogue: b.Catalogue, clock: b.Clock, accounts: b.Accounts, runs: b.Runs, scores: b.Scores, news: b.News, coaches: b.Coaches,
		visitor: o.Visitor, title: o.Title, address: o.Address, season: b.Season, tasks: tasks,
		newcomer: o.Visitor.Newcomer(), now: m.lastKey, layout: widget.NewLayout(m.terminal.Size()),
	}
	m.readPlayer()
	m.restyle()
	return m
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
	case d.Challenge != nil:
		m.screens = append(m.screens, newPlayScreen(s, d.Challenge.Mode, d.Challenge))
	}
	m.top().shown()
	m.top().refresh()
}

func (m *model) stop() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.quit = true
	if m.timer != nil {
		m.timer.Stop()
	}
	for len(m.screens) > 0 {
		m.contain(m.pop)
	}
	_ = m.terminal.Restore() // the connection may be gone
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer m.spend(time.Now())
	m.take(msg)
	if m.quit {
		return m, tea.Quit
	}
	return m, nil
}

// deliver is Update and View in one, and reports whether the session goes on.
func (m *model) deliver(msg tea.Msg) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer m.spend(time.Now())
	m.take(msg)
	m.view()
	return !m.quit
}

func (m *model) take(msg tea.Msg) {
	if events, several := msg.(burst); several {
		skip := true
		for _, e := range events {
			began := time.Now()
			m.skipFrame = false
			m.take(e)
			skip = skip && m.skipFrame
			m.spend(began)
		}
		m.skipFrame = skip
	} else if !m.quit {
		m.now = m.clock.Now()
		m.contain(func() { m.update(msg) })
	}
}

func (m *model) update(msg tea.Msg) {
	event, _ := msg.(term.Event)
	switch msg := msg.(type) {
	case resized:
		m.resize(games.Size(msg))
	case finished:
		msg()
	case failed:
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
	case changed:
		if m.device.Disturbed != nil && m.device.Disturbed() {
			m.terminal.Reenter()
		}
		if m.idleTimeout > 0 && !m.now.Before(m.idleDeadline()) {
			m.leave("Disconnected, since no key was pressed for a while.")
		}
	}
	m.top().refresh()
	if _, step := msg.(changed); !step && !m.skipFrame {
		m.page.Moving = nil
	}
	if m.settings != m.styled {
		m.restyle()
	}
}

// spend slows a session whose keys or frames take far more work than play does.
func (m *model) spend(since time.Time) {
	if since.Before(m.spent) {
		since = m.spent
	}
	if m.quit {
		m.visitor.Budget.Charge(time.Since(since))
	} else {
		m.visitor.Budget.Spend(m.tasks.ctx, time.Since(since))
	}
	m.spent = time.Now()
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

// click goes by the frame that the player saw.
func (m *model) click(c term.Click) {
	target, hit := m.page.TargetAt(c)
	if !hit || c.Right || m.pageOf != m.top() {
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
	case key.Code == '?' && !typing && !helping:
		m.push(&helpScreen{session: &m.session, topic: m.top().help()})
	default:
		m.top().handle(e)
	}
}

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
	m.leave("Sorry: something broke in the arcade. It has been logged.")
	m.exit.Panic = cause
}

func (m *model) leave(farewell string) {
	if !m.quit {
		m.quit, m.exit.Farewell = true, farewell
	}
}
