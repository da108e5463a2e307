package live

import (
	"sync"
	"time"

	"github.com/arcade/arcade/games"
)

// Show is what a player has on screen: a run, a place in a room, or nothing.
type Show struct {
	Mode  *games.Mode
	Run   *Run
	Place *Place
	Day   time.Time // of a daily's deal
}

// Stage is where others can watch a player. The zero value shows nothing.
type Stage struct {
	Audience Audience

	mu   sync.Mutex
	show Show
	seat *Seat
}

// Showing returns what the player last put on a screen of theirs.
func (s *Stage) Showing() Show {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.show
}

// Seat is one of a player's screens.
type Seat struct {
	Mailbox Mailbox
	Stage   *Stage
}

// Present puts a show on the player's stage. An empty one takes down only
// what this seat put there.
func (s *Seat) Present(show Show) {
	s.Stage.mu.Lock()
	if show.Mode != nil || s.Stage.seat == s {
		s.Stage.show, s.Stage.seat = show, s
	}
	s.Stage.mu.Unlock()
	s.Stage.Audience.Notify()
}

// Refresh makes the player and their watchers look again.
func (s *Seat) Refresh() {
	if s != nil {
		s.Mailbox.Post()
		s.Stage.Audience.Notify()
	}
}

// Nudge makes the player look again, to see how many are watching.
func (s *Stage) Nudge() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seat != nil {
		s.seat.Mailbox.Post()
	}
}
