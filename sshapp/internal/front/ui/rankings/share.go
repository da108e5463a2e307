package rankings

import (
	"github.com/arcade/arcade/persist/date"
	"github.com/arcade/arcade/sshapp/internal/backend/accounts"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
)

// ShareDay shows the player's results of a day as a text to copy.
func ShareDay(s *Services, day date.Date) { s.share(day) }

// share shows the player's results of a day as a text, and puts the text on the clipboard.
func (s *Services) share(day date.Date) {
	if s.Player.Guest() {
		s.Complain(accounts.ErrGuest)
		return
	}
	card, err := s.Season.Card(s.Player.ID(), day)
	if !s.Complain(err) {
		s.Dialogs.CopyText("Share", "\n", card.Share(s.Title, s.Address)...)
	}
}

// shareClub shows the results of a club's members on a day as a text to copy.
func (s *Services) shareClub(c *clubs.Club, day date.Date) {
	if lines, err := s.Answers.ClubDay(c, day); !s.Complain(err) {
		s.Dialogs.CopyText("Share", "\n", lines...)
	}
}
