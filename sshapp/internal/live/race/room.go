package race

import (
	"slices"
	"time"

	"github.com/arcade/arcade/sshapp/internal/live"
)

// room is a group of players who race each other, for as many matches as they like. The lock of its Rooms guards it.
type room struct {
	Settings
	all            *Rooms
	code, wallCode string
	seats          []*seat // the first player who is not away is the host
	walls          []*Wall
	removedPlayers []uint64  // players whom the host has removed
	serial         int       // the number of the newest seat
	round          *round    // the latest round of this match, or nil
	podium         *Podium   // nil until the match is over
	waiting        time.Time // since when the room has been waiting for its host to start a round
	emptied        time.Time
	ended          bool
	private        bool // the room was locked, or kept to a club, when a round of this match began

	subscribers   live.Subscribers
	standings     []Standing // cached for all viewers; nil when out of date
	redrawPlanned bool       // whether redrawSoon has planned a redraw
}

func (r *room) now() time.Time { return r.all.Engine.Clock.Now() }

func (r *room) seatThat(matches func(*seat) bool) *seat {
	if i := slices.IndexFunc(r.seats, matches); i >= 0 {
		return r.seats[i]
	}
	return nil
}

func (r *room) seatsThat(match func(*seat) bool) []*seat {
	return slices.DeleteFunc(slices.Clone(r.seats), func(s *seat) bool { return !match(s) })
}

func (r *room) host() *seat { return r.seatThat(func(s *seat) bool { return s.state != away }) }

// changed discards the cached standings, and tells every screen in the room to redraw.
func (r *room) changed() {
	r.standings = nil
	r.subscribers.Notify()
}

// Crowd is the number of seats above which the standings are updated only once a second. If every move made every screen redraw, a
// room's cost would grow with the square of its size.
const Crowd = 8

// redrawSoon reports a change that is not urgent. A room of more than Crowd seats gathers such changes for a second before its screens
// redraw.
func (r *room) redrawSoon() {
	switch {
	case len(r.seats) <= Crowd:
		r.changed()
	case !r.redrawPlanned:
		r.redrawPlanned = true
		r.all.after(time.Second, func() {
			r.redrawPlanned = false
			r.changed()
		})
	}
}

// hostPatience is how long the host may be idle between rounds before any player can start the next round.
const hostPatience = time.Minute

func (r *room) anyoneStarts() time.Time {
	since := r.waiting
	if host := r.host(); host != nil && host.Client.LastKey().After(since) {
		since = host.Client.LastKey()
	}
	return since.Add(hostPatience)
}
