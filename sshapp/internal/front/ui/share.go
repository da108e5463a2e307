package ui

import (
	"fmt"
	"strings"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// share shows a day's text, and puts it on the clipboard.
func (s *session) share(day date.Date) {
	if s.Player.Guest() {
		s.Complain(accounts.ErrGuest)
		return
	}
	card, err := s.Season.Card(s.Player.ID(), day)
	if !s.Complain(err) {
		s.offerText("Share", "\n", card.Share(s.Title, s.Address)...)
	}
}

// offerText shows the parts of a text on lines of their own, so that no command is broken. The clipboard has them joined.
func (s *session) offerText(title, between string, lines ...string) {
	s.Send(screen.Copy(strings.Join(lines, between)))
	s.Push(&textScreen{session: s, title: title, lines: lines})
	s.Note = widget.Muted("Copied, if your terminal allows it.")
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
	s.offerText("Challenge a friend", " ", line+" Play:", s.Address.WithTerminal("challenge "+run.ID.String()))
}
