package race

import "errors"

// ErrNotHost is returned when another player tries something that only the host may do.
var ErrNotHost = errors.New("only the host can do that")

func (x *Racer) asHost(do func(*room) error) error {
	defer x.room.all.Changed()
	return x.change(func(r *room, s *seat) error {
		if r.host() != s {
			return ErrNotHost
		}
		defer r.changed()
		return do(r)
	})
}

// Set changes the room's settings. Players who have a seat keep it, even if the new settings would not admit them.
func (x *Racer) Set(change func(*Settings)) error {
	return x.asHost(func(r *room) error {
		change(&r.Settings)
		return nil
	})
}

// EndRound ends the round now, as if its time had run out.
func (x *Racer) EndRound() error {
	return x.asHost(func(r *room) error {
		if !r.round.underWay() || !r.round.dealt {
			return errors.New("no round is being played")
		}
		r.timeUp()
		return nil
	})
}

// EndMatch ends the match between two rounds, and shows the podium.
func (x *Racer) EndMatch() error {
	return x.asHost(func(r *room) error {
		if r.round == nil || r.round.underWay() || r.podium != nil {
			return errors.New("a match ends after a round")
		}
		r.endMatch()
		return nil
	})
}

// withSeat calls do on the seat with the given number. It fails unless x is the host and the seat belongs to someone else.
func (x *Racer) withSeat(number int, do func(*room, *seat) error) error {
	return x.asHost(func(r *room) error {
		s := r.seatThat(func(s *seat) bool { return s.number == number && s != x.seat })
		if s == nil {
			return errors.New("they have gone")
		}
		return do(r, s)
	})
}

// Remove frees a seat. A player with a key cannot come back; a guest can, unless the room is locked.
func (x *Racer) Remove(number int) error {
	return x.withSeat(number, func(r *room, s *seat) error {
		if s.Player != 0 {
			r.removedPlayers = append(r.removedPlayers, s.Player)
		}
		r.free(s)
		return nil
	})
}

// HandOver makes the player in the given seat the host.
func (x *Racer) HandOver(number int) error {
	return x.withSeat(number, func(r *room, s *seat) error {
		if s.state == away {
			return errors.New(s.Name + " is away")
		}
		r.seats = append([]*seat{s}, r.seatsThat(func(other *seat) bool { return other != s })...)
		r.waiting = r.now()
		return nil
	})
}

// RemoveWall takes a wall off the room. It also changes the room's wall code, so that the wall cannot come back with the old code.
func (x *Racer) RemoveWall(w *Wall) error {
	return x.asHost(func(r *room) error {
		r.wallCode = r.all.Code(secretLength)
		r.dropWall(w)
		return nil
	})
}
