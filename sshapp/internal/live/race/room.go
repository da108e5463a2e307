package race

import (
	"slices"
	"time"

	"github.com/arcade/arcade/sshapp/internal/live"
)

// room lasts for as many matches as its people like. The lock of its Rooms guards it.
type room struct {
	Settings
	all            *Rooms
	code, wallCode string
	seats          []*seat // the first that is present is the host
	walls          []*Wall
	barred         []uint64  // players whom the host has removed
	serial         int       // of the latest seat
	round          *round    // the latest of the match, or nil
	podium         *Podium   // once the match is over
	waiting        time.Time // since when a round could have begun
	emptied        time.Time
	ended          bool

	subscribers live.Subscribers
	standings   []Standing // as all see them; nil when out of date
	stirred     bool       // they are about to be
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

// changed has everyone look again.
func (r *room) changed() {
	r.standings = nil
	r.subscribers.Notify()
}

// Crowd is the number of people beyond which standings move once a second. If each
// move had everyone look, a room's cost would grow with the square of its size.
const Crowd = 8

// stir is changed, for what can wait.
func (r *room) stir() {
	switch {
	case len(r.seats) <= Crowd:
		r.changed()
	case !r.stirred:
		r.stirred = true
		r.all.after(time.Second, func() {
			r.stirred = false
			r.changed()
		})
	}
}

// hostPatience is how long a host may press nothing before anyone can start.
const hostPatience = time.Minute

func (r *room) anyoneStarts() time.Time {
	since := r.waiting
	if host := r.host(); host != nil && host.Client.LastKey().After(since) {
		since = host.Client.LastKey()
	}
	return since.Add(hostPatience)
}
