package player

import (
	"slices"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
)

// ClubKey steps through the choices of the ClubFilter, on every screen that follows the filter.
const ClubKey = 'e'

// ClubHelp describes ClubKey in a screen's help.
var ClubHelp = widget.Key(string(ClubKey), "one of your clubs, or everyone")

// ClubFilter is the player's choice of whom the screens show: the members of one of the player's clubs, or everyone.
type ClubFilter struct {
	window *screen.Window
	player *Player
	clubs  *clubs.Registry
}

// NewClubFilter returns the filter that is stored in the player's settings.
func NewClubFilter(window *screen.Window, player *Player, clubs *clubs.Registry) *ClubFilter {
	return &ClubFilter{window, player, clubs}
}

// everyone is the value of Settings.Club for a player who has chosen to see everyone.
const everyone = "everyone"

// Club returns the chosen club, or nil for everyone. A player who has not chosen sees their first club.
func (f *ClubFilter) Club() *clubs.Club {
	if f.player.Settings.Club == everyone {
		return nil
	}
	return f.Nearest()
}

// Nearest returns the chosen club, or else the player's first club. It is nil for a player who is in no club.
func (f *ClubFilter) Nearest() *clubs.Club {
	return f.clubs.Nearest(f.player.ID(), f.player.Settings.Club)
}

// Mine returns the player's clubs.
func (f *ClubFilter) Mine() []*clubs.Club { return f.clubs.Of(f.player.ID()) }

// Turn steps through everyone and the player's clubs. A player who is in no club gets a note instead.
func (f *ClubFilter) Turn(step int) {
	choices := append([]*clubs.Club{nil}, f.Mine()...)
	if len(choices) == 1 {
		f.window.Note = widget.Muted("You are in no club yet: see Clubs, in the lobby.")
		return
	}
	id := everyone
	if c := choices[widget.Cycle(max(0, slices.Index(choices, f.Club())), step, len(choices))]; c != nil {
		id = c.ID
	}
	f.player.ChangeSettings(func(to *persist.Settings) { to.Club = id })
}

// Tabs returns the filter as tabs for everyone and for each of the player's clubs, which call changed after a change.
// It has no labels for a player who is in no club.
func (f *ClubFilter) Tabs(changed func()) widget.Filter {
	mine := f.Mine()
	if mine == nil {
		return widget.Filter{}
	}
	tabs := widget.Filter{Labels: []string{"everyone"}, At: 1 + slices.Index(mine, f.Club()), Turn: func(step int) {
		f.Turn(step)
		changed()
	}}
	for _, c := range mine {
		tabs.Labels = append(tabs.Labels, c.Name)
	}
	return tabs
}

// Hint names ClubKey in a footer, if the player is in a club.
func (f *ClubFilter) Hint() widget.Hint {
	return widget.Key(string(ClubKey), "club").When(f.Mine() != nil)
}
