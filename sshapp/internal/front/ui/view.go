package ui

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/front/ui/field"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

const announcementLife = 30 * time.Second

// View draws the frame itself, through package term, and returns an empty view: Bubble Tea's renderer would cost ten
// times the CPU and memory. This relies on Bubble Tea calling View even without a renderer. The library does not
// document that, so TestBubbleTeaLetsUsDraw pins it.
func (m *model) View() tea.View {
	if !m.window.SkipFrame && !m.quit && m.device.Ready() {
		m.sendFrame()
	}
	return tea.View{}
}

func (m *model) sendFrame() {
	defer m.charge(time.Now())
	m.containPanic(func() {
		if m.draw() != nil {
			m.leave("")
		}
		m.setTimer(m.page.Expires)
	})
	if m.quit {
		m.player.Client.Signal.Notify() // View cannot return tea.Quit, so bring about an Update that does
	}
}

// patch returns the patch that the last whole frame allows, or nil.
func (m *model) patch() *field.Patch {
	patch, _ := m.page.Moving.(*field.Patch)
	return patch
}

// patchable reports whether the last whole frame is still right everywhere except in the game's field.
func (m *model) patchable() bool {
	return m.page.Moving != nil && (m.page.Expires.IsZero() || m.window.Now.Before(m.page.Expires))
}

// draw repaints only the game's field if that is enough, and otherwise the whole frame.
func (m *model) draw() error {
	if m.patchable() {
		if done, err := m.terminal.Patch(m.page.Moving); done {
			return err
		}
	}
	return m.terminal.Draw(m)
}

// setTimer sets the timer to send a steppedMsg at a moment. The zero time leaves the timer as it is.
func (m *model) setTimer(at time.Time) {
	if at.IsZero() || at.Equal(m.timerAt) && m.window.Now.Before(at) {
		return
	}
	m.timerAt = at
	if wait := at.Sub(m.window.Clock.Now()); m.timer == nil {
		m.timer = m.window.Clock.AfterFunc(wait, m.player.Client.Stepped.Notify)
	} else {
		m.timer.Reset(wait)
	}
}

// Paint implements term.Painter.
func (m *model) Paint(c games.Canvas) {
	p := &m.page
	p.Reset(c, m.window.Keys)
	m.pageOf = m.window.Top()
	p.Note = m.notice(p)
	if m.window.Layout.TooSmall() {
		widget.FlowMiddle(c, widget.Warning(fmt.Sprintf("The window is %dx%d. The arcade needs %dx%d.",
			c.W, c.H, widget.NarrowSize.W, widget.NarrowSize.H)))
	} else {
		m.window.Top().Paint(p)
	}
	m.terminal.Report(p.Mouse)
	if m.clipboard != "" && m.device.Abilities.Unicode { // an older terminal might print the escape sequence
		m.terminal.Copy(m.clipboard)
	}
	m.clipboard = ""
	p.Canvas = games.Canvas{} // its cells go back to a pool
}

// notice returns the note for a frame: the idle warning if it is due, or else the screen's note, or else a recent announcement,
// or else an invitation.
func (m *model) notice(p *widget.Page) widget.Text {
	if m.idleTimeout > 0 {
		deadline := m.idleDeadline()
		warning := deadline.Add(-min(time.Minute, m.idleTimeout/2))
		if !m.window.Now.Before(warning) {
			p.ExpireAt(deadline)
			return widget.Selected("Still there? Press a key to stay.")
		}
		p.ExpireAt(warning)
	}
	if a := m.news.Announcement(); a != nil && m.window.Note.Text == "" && m.window.Now.Sub(a.At) < announcementLife {
		p.ExpireAt(a.At.Add(announcementLife))
		return widget.Selected(a.Text)
	}
	if in := m.invitation(); in != nil && m.window.Note.Text == "" {
		p.ExpireAt(in.At.Add(invitationLife))
		p.NoteKey = invitationKey
		return widget.Selected(fmt.Sprintf(" %s invites you: %s joins ", in.From, m.window.Keys.Label(string(invitationKey))))
	}
	return m.window.Note
}

// restyle applies the player's settings to the keys and to the terminal.
func (m *model) restyle() {
	m.styled, m.window.Keys = m.player.Settings, widget.NewKeymap(m.player.Settings.Steering)
	m.terminal.Style(widget.StyleFor(m.player.Settings, m.device.Abilities))
}
