package race

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/arcade/arcade/sshapp/internal/live"
)

// state says whether someone would be in a round that began now.
type state uint8

const (
	ready state = iota
	sittingOut
	onOtherScreen // in a replay or the like
	away          // the player has left, and the seat's Client is nil
)

// seat is a player's place in a room.
type seat struct {
	Entrant
	number  int
	secret  string // lets a guest get the seat back
	state   state
	left    time.Time
	removed bool
	Score
	reaction Reaction

	entered bool      // whether the player is in the latest round
	run     *live.Run // the player's run in that round; nil during the countdown
}

// changeState gives the seat a new state, but only if its present state is from.
func (s *seat) changeState(from, to state) {
	if s.state == from {
		s.state = to
	}
}

func (s *seat) playing() bool {
	return s.entered && (s.run == nil || s.run.Snapshot().Phase != live.Over)
}

// isInStandings reports whether the seat belongs in the standings. A player who is away, has no stars and was not in the latest round does
// not.
func (s *seat) isInStandings() bool { return s.state != away || s.entered || s.Stars > 0 }

func (r *room) newSeat() *seat {
	r.serial++
	s := &seat{number: r.serial, secret: r.all.Code(secretLength)}
	r.seats = append(r.seats, s)
	return s
}

func (r *room) seatFor(e Entrant, secret string) (*seat, error) {
	own := r.seatThat(func(s *seat) bool { return s.Player == e.Player && e.Player != 0 })
	if slices.Contains(r.removedPlayers, e.Player) {
		return nil, errors.New("the host has removed you from that race")
	}
	if s := cmp.Or(own, r.seatThat(func(s *seat) bool { return s.secret == secret })); s != nil {
		return s, nil
	}
	switch spare := r.seatThat(func(s *seat) bool { return !s.isInStandings() }); {
	case secret != "":
		return nil, errors.New("that seat is gone, or mistyped; leave out --seat to join afresh")
	case r.Locked:
		return nil, errors.New("that race is locked; ask its host to open it")
	case r.Club != nil && !r.Club.Has(e.Player):
		return nil, errors.New("that race is for the members of a club; ask its host")
	case len(r.seats) == Size && spare == nil:
		return nil, fmt.Errorf("race %s is full: it has %d players", r.code, Size)
	case len(r.seats) == Size:
		r.free(spare)
	}
	return r.newSeat(), nil
}

// admit puts an entrant in a seat. Any screen that held the seat before loses it.
func (r *room) admit(e Entrant, s *seat) *Racer {
	if s.Release != nil {
		s.Client.Refresh()
		r.all.afterUnlock(s.Release)
		if e.Player == 0 { // a guest has a new name on each visit
			e.Name = s.Name
		}
	}
	s.Entrant, s.state = e, ready
	if s.run != nil {
		s.run.HandTo(e.Client)
	}
	r.updateAwayLimit()
	r.subscribers.Add(&e.Client.Signal)
	r.changed()
	return &Racer{Code: r.code, room: r, seat: s, client: e.Client}
}

func (r *room) leave(s *seat) {
	s.Client, s.state, s.left = nil, away, r.now()
	if s.run != nil {
		s.run.HandTo(nil)
	}
	if r.host() == nil {
		r.emptied = r.now()
	}
	r.updateAwayLimit()
	r.changed()
	r.all.after(seatLife, r.sweep)
}

// sweep frees the seats of players who have been away for seatLife, and ends a room that has been empty for that long. An empty room
// keeps all its seats until it ends, so that its podium can list them.
func (r *room) sweep() {
	due := func(since time.Time) bool { return r.now().Sub(since) >= seatLife }
	switch {
	case r.ended:
	case r.host() != nil:
		for _, s := range r.seatsThat(func(s *seat) bool { return s.state == away && due(s.left) && (!s.entered || !r.round.underWay()) }) {
			r.free(s)
		}
	case due(r.emptied):
		r.all.end(r)
	}
}

func (r *room) free(s *seat) {
	s.removed = true
	r.seats = slices.DeleteFunc(r.seats, func(other *seat) bool { return other == s })
	r.release(s)
	r.all.afterUnlock(r.all.Changed)
	r.changed()
}

func (r *room) release(s *seat) {
	if s.run != nil {
		r.all.afterUnlock(s.run.GiveUp)
	}
	r.all.afterUnlock(s.Release)
}
