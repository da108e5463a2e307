package ui

import (
	"time"

	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// watchingPatience multiplies the idle timeout on a screen where the player may only be watching.
const watchingPatience = 4

// doubleClickTime is the longest gap within a double click.
const doubleClickTime = 500 * time.Millisecond

// lastClick is where and when the mouse was pressed, and on which screen.
type lastClick struct {
	term.Click
	at time.Time
	on screen.Screen
}

// endsDoubleClick reports whether a click is the second half of a double click whose first half has opened another screen. Such a click is
// ignored, since the player did not aim it at the new screen.
func (m *model) endsDoubleClick(c term.Click) bool {
	last := &m.clicked
	near := max(c.X-last.X, last.X-c.X, c.Y-last.Y, last.Y-c.Y) <= 1
	if near && m.window.Now.Sub(last.at) < doubleClickTime && last.on != m.window.Top() {
		last.at = m.window.Now
		return true
	}
	*last = lastClick{c, m.window.Now, m.window.Top()}
	return false
}

// click looks a click up among the targets of the last frame, and turns it into the line and the key that the target stands for. A click
// that hits no target goes to the top screen as it is.
func (m *model) click(c term.Click) {
	if m.endsDoubleClick(c) {
		return
	}
	target, hit := m.page.TargetAt(c)
	if !hit || c.Right || c.Middle || m.pageOf != m.window.Top() {
		m.input(c)
		return
	}
	m.page.Withdraw() // the click may change the screen, so another one must wait for the next frame
	if target.Line != widget.NoLine {
		m.input(widget.Pick{Line: target.Line})
		m.refresh()
	}
	if target.Key != 0 {
		m.input(term.Key{Code: target.Key})
	}
}

// input handles the keys that work on every screen, and passes any other event to the top screen.
func (m *model) input(e term.Event) {
	m.lastKey, m.window.Note = m.window.Now, widget.Blank
	m.player.Client.SetLastKey(m.window.Now)
	m.appear()
	key, _ := e.(term.Key)
	traits := m.window.Top().Traits()
	if key.Code != term.Enter && key.Code != term.CtrlL {
		m.window.IdleEnters = 0
	}
	switch {
	case key.Code == term.CtrlC:
		m.sayGoodbye()
	case key.Code == term.CtrlL:
		m.terminal.Invalidate()
	case m.window.Layout.TooSmall() && !key.GoesBack():
	case screen.IsHelpKey(key) && !traits.TakesText && !traits.TakesHelpKey:
		m.dialogs.Help(m.window.Top().Help())
	case key.Code == invitationKey && m.invitation() != nil:
		m.acceptInvitation()
	default:
		m.window.Top().Handle(e)
	}
}

// appear counts the player as online. A guest appears only after a key press, since port scanners get in as guests too.
func (m *model) appear() {
	if !m.online {
		m.online = true
		m.player.Appear()
	}
}

// idleDeadline returns when the session will end if no key is pressed.
func (m *model) idleDeadline() time.Time {
	if m.window.Top().Traits().Spectating {
		return m.lastKey.Add(watchingPatience * m.idleTimeout)
	}
	return m.lastKey.Add(m.idleTimeout)
}
