package ui

import (
	"fmt"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
)

// share shows a day's text, and puts it on the clipboard.
func (s *session) share(day date.Date) {
	if s.Player.Guest() {
		s.Complain(accounts.ErrGuest)
		return
	}
	card, err := s.Season.Card(s.Player.ID(), day)
	if !s.Complain(err) {
		s.Dialogs.Offer("Share", "\n", card.Share(s.Title, s.Address)...)
	}
}

func (s *resultScreen) challengeable(r *runs.Report) bool {
	return r.Saving == runs.Saved && r.Run.Status != persist.Abandoned && s.Address.Connect != ""
}

func (s *resultScreen) challenge(run persist.Run) {
	s.Runs.Offer(run.ID)
	line := fmt.Sprintf("Beat me at %s (%s).", s.mode.Title(), results.Text(s.mode, run))
	if link := s.Address.Link("/run/" + run.ID.String()); link != "" {
		line += " Watch: " + link
	}
	s.Dialogs.Offer("Challenge a friend", " ", line+" Play:", s.Address.WithTerminal("challenge "+run.ID.String()))
}
