package ui

import (
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/front/ui/together"
)

// invitationKey accepts an invitation, on every screen that shows invitations.
const invitationKey = 'i'

// invitationLife is how long an invitation is shown as a note. After that it is only a line of the lobby.
const invitationLife = 2 * time.Minute

// invitation returns the player's fresh invitation to a race that is still open, if the top screen shows invitations.
func (m *model) invitation() *accounts.Invitation {
	in := m.player.Invitation.Load()
	if in == nil || m.window.Now.Sub(in.At) >= invitationLife || !m.window.Top().Traits().ShowsInvitations || !m.runs.RaceIsOpen(in.Code) {
		return nil
	}
	return in
}

func (m *model) acceptInvitation() {
	if in := m.player.Invitation.Swap(nil); in != nil {
		m.window.Top().Shown() // if the player cannot join, this takes the invitation off the screen
		together.JoinRace(m.together, in.Code)
	}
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
