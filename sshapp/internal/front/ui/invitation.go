package ui

import (
	"fmt"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/front/ui/together"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// invitationKey accepts an invitation, on every screen that shows invitations.
const invitationKey = 'i'

// invitation returns the player's invitation to a race that is still open, if the top screen shows invitations.
func (m *model) invitation() *accounts.Invitation {
	if in := m.player.Invitation.Load(); in != nil && m.window.Top().Traits().ShowsInvitations && m.runs.RaceIsOpen(in.Code) {
		return in
	}
	return nil
}

func (m *model) acceptInvitation() {
	if in := m.player.Invitation.Swap(nil); in != nil {
		m.window.Top().Shown() // if the player cannot join, this takes the invitation off the screen
		together.JoinRace(m.together, in.Code)
	}
}

// invitationNote returns the note that offers an invitation, or a blank note.
func (m *model) invitationNote() widget.Text {
	if in := m.invitation(); in != nil {
		return widget.Selected(fmt.Sprintf(" %s invites you: %s joins ", in.From, m.window.Keys.Label(string(invitationKey))))
	}
	return widget.Blank
}

// announceInvitation rings the bell once for each invitation, when it first comes into view.
func (m *model) announceInvitation() {
	if in := m.invitation(); in != nil && in != m.announced {
		m.announced = in
		m.ring()
	}
}

func (m *model) ring() {
	if m.player.Settings.Bell {
		m.terminal.Ring()
	}
}
