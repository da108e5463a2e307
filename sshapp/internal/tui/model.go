// Package tui is the arcade's screens: one Bubble Tea model for each session.
//
// Screens paint the whole stage for every frame, by role, and package term
// sends what has changed. So a screen keeps no drawing state, and a resize is
// only another frame.
package tui

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/clock"
	"github.com/arcade/arcade/sshapp/internal/term"
	"github.com/arcade/arcade/sshapp/internal/words"
)

const (
	announcementLife = 30 * time.Second
	watchingPatience = 4 // times the idle timeout
)

// screen is one layer of the model. Only the top one gets input and is painted.
type screen interface {
	// update gets keys, clicks, pastes and a changed message for each step.
	update(tea.Msg) tea.Cmd
	paint(page)
	help() topic
	// shown and hidden mark its turns on top; closed comes after the last.
	shown()
	hidden()
	closed()
}

// quiet is the life of a screen that holds nothing.
type quiet struct{}

func (quiet) shown()  {}
func (quiet) hidden() {}
func (quiet) closed() {}

type (
	// changed says that something on screen may have moved, or that a timer is due.
	changed struct{}
	// finished brings the end of background work back into Update.
	finished func()
	// failed carries a panic out of background work.
	failed string
)

// model is a session's tea.Model: a stack of screens and what they share.
type model struct {
	Options
	ctx    context.Context
	screen *term.Screen
	stack  []screen

	name     string
	settings persist.Settings
	note     line // stays until the next key
	now      time.Time
	lastKey  time.Time
	online   bool
	// awaitingStep spares the frame after a turn, which shows only in the next step.
	awaitingStep bool
	// moving is set while all that changes between frames is a field on a timer.
	moving *field

	timer       clock.Timer
	wake, armed time.Time

	ended bool
	exit  Exit
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	m.guard(func() { cmd = m.update(msg) })
	if _, step := msg.(changed); !step && !m.awaitingStep {
		m.moving = nil
	}
	if m.ended {
		return m, tea.Quit
	}
	return m, cmd
}

// View draws through package term, and leaves Bubble Tea's renderer nothing.
func (m *model) View() tea.View {
	if m.awaitingStep || m.ended || !m.Ready() {
		m.awaitingStep = false
		return tea.View{}
	}
	m.guard(func() {
		if m.draw() != nil {
			m.leave("")
		}
		m.arm()
	})
	if m.ended {
		m.Visitor.Client.Signal.Notify() // only Update can quit
	}
	return tea.View{}
}

func (m *model) draw() error {
	if f := m.moving; f != nil && (m.wake.IsZero() || m.now.Before(m.wake)) {
		if done, err := m.screen.Patch(f.top, f.size, f); done {
			return err
		}
	}
	return m.screen.Draw(m)
}

// guard keeps a panic to this session. Bubble Tea's own would print to the
// server's terminal, and end as if all were well.
func (m *model) guard(do func()) {
	defer func() {
		if cause := recover(); cause != nil {
			m.fail(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
		}
	}()
	do()
}

func (m *model) fail(cause string) {
	m.leave("Sorry: something broke in the arcade. It has been logged.")
	m.exit.Panic = errors.New(cause)
}

func (m *model) leave(farewell string) {
	if !m.ended {
		m.ended, m.exit.Farewell = true, farewell
	}
}

func (m *model) update(msg tea.Msg) tea.Cmd {
	if m.now = m.Backend.Clock.Now(); m.ended {
		return nil
	}
	switch msg := msg.(type) {
	case resized:
		if m.screen.Resize(games.Size(msg)); m.tooSmall() {
			m.top().hidden()
		} else {
			m.top().shown()
		}
	case finished:
		msg()
	case failed:
		m.fail(string(msg))
	case term.Click:
		return m.input(m.screen.OnStage(msg))
	case term.Event:
		return m.input(msg)
	case changed:
		if m.IdleTimeout > 0 && !m.now.Before(m.idleDeadline()) {
			m.leave("Disconnected, since no key was pressed for a while.")
		}
		return m.top().update(msg)
	}
	return nil
}

func (m *model) input(e term.Event) tea.Cmd {
	m.lastKey, m.note = m.now, line{}
	m.appear()
	key, _ := e.(term.Key)
	_, typing := m.top().(*nameScreen)
	_, helping := m.top().(*helpScreen)
	switch {
	case key.Code == term.CtrlC:
		m.leave("")
	case key.Code == term.CtrlL:
		m.screen.Invalidate()
	case m.tooSmall() && !key.GoesBack():
	case key.Code == '?' && !typing && !helping:
		m.push(&helpScreen{model: m, topic: m.top().help()})
	default:
		return m.top().update(e)
	}
	return nil
}

func (m *model) appear() {
	if !m.online {
		m.online = true
		m.Visitor.Appear()
	}
}

func (m *model) top() screen { return m.stack[len(m.stack)-1] }

func (m *model) push(s screen) {
	if len(m.stack) > 0 {
		m.top().hidden()
	}
	m.stack = append(m.stack, s)
	s.shown()
}

// back closes the top screen.
func (m *model) back() {
	m.drop()
	m.top().shown()
}

func (m *model) drop() {
	s := m.top()
	m.stack[len(m.stack)-1] = nil
	m.stack = m.stack[:len(m.stack)-1]
	s.hidden()
	s.closed()
}

// background runs work off the session's loop, and then what it returns on it.
func (m *model) background(work func() finished) tea.Cmd {
	return func() (msg tea.Msg) {
		defer func() {
			if cause := recover(); cause != nil {
				msg = failed(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
			}
		}()
		return work()
	}
}

// complain shows an error until the next key, and reports whether there was one.
func (m *model) complain(err error) bool {
	if err != nil {
		m.note = line{words.Sentence(err.Error()), games.Warning}
	}
	return err != nil
}

// wakeAt asks, while painting, for a changed message at a moment.
func (m *model) wakeAt(t time.Time) {
	if m.wake.IsZero() || t.Before(m.wake) {
		m.wake = t
	}
}

func (m *model) arm() {
	if m.wake.IsZero() || m.wake.Equal(m.armed) && m.now.Before(m.armed) {
		return
	}
	m.armed = m.wake
	if wait := m.wake.Sub(m.Backend.Clock.Now()); m.timer == nil {
		m.timer = m.Backend.Clock.AfterFunc(wait, m.Visitor.Client.Signal.Notify)
	} else {
		m.timer.Reset(wait)
	}
}

func (m *model) idleDeadline() time.Time {
	switch m.top().(type) {
	case *watchScreen, *replayScreen:
		return m.lastKey.Add(watchingPatience * m.IdleTimeout)
	default:
		return m.lastKey.Add(m.IdleTimeout)
	}
}

func (m *model) tooSmall() bool {
	return m.screen.Size().W < narrowSize.W || m.screen.Size().H < narrowSize.H
}

// Paint implements term.Painter.
func (m *model) Paint(c games.Canvas) {
	m.wake, m.moving = time.Time{}, nil
	m.screen.ReportClicks(false)
	p := newPage(c)
	p.note = m.notice()
	if m.tooSmall() {
		paintTooSmall(c)
		return
	}
	m.top().paint(p)
}

// notice returns what most needs saying, whatever the screen.
func (m *model) notice() line {
	if m.IdleTimeout > 0 {
		deadline := m.idleDeadline()
		warning := deadline.Add(-min(time.Minute, m.IdleTimeout/2))
		if !m.now.Before(warning) {
			m.wakeAt(deadline)
			return line{"Still there? Press a key to stay.", games.Selected}
		}
		m.wakeAt(warning)
	}
	if a := m.Backend.News.Announcement(); a != nil && m.note.text == "" && m.now.Sub(a.At) < announcementLife {
		m.wakeAt(a.At.Add(announcementLife))
		return line{a.Text, games.Selected}
	}
	return m.note
}

func paintTooSmall(c games.Canvas) {
	text := fmt.Sprintf("The window is %dx%d. The arcade needs %dx%d.", c.W, c.H, narrowSize.W, narrowSize.H)
	lines := wrap(text, c.W)
	for i, text := range lines {
		centre(c, max(0, (c.H-len(lines))/2)+i, text, games.Warning)
	}
}

// adopt changes the settings, for this session and the player's next.
func (m *model) adopt(s persist.Settings) {
	m.Visitor.SetSettings(s)
	m.refreshPlayer()
}

func (m *model) refreshPlayer() {
	m.name, m.settings = m.Visitor.Name(), m.Visitor.Settings()
	m.screen.Style(styleFor(m.settings, m.Abilities))
}

func (m *model) today() time.Time { return clock.Day(m.now) }
