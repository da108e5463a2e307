package race

import "errors"

// ErrNotHost refuses what is the host's to do.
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

// Set changes the settings. Those who have a seat keep it.
func (x *Racer) Set(change func(*Settings)) error {
	return x.asHost(func(r *room) error {
		change(&r.Settings)
		return nil
	})
}

// EndRound calls time.
func (x *Racer) EndRound() error {
	return x.asHost(func(r *room) error {
		if !r.round.underWay() || !r.round.dealt {
			return errors.New("no round is being played")
		}
		r.callTime()
		return nil
	})
}

// EndMatch goes to the podium.
func (x *Racer) EndMatch() error {
	return x.asHost(func(r *room) error {
		if r.round == nil || r.round.underWay() || r.podium != nil {
			return errors.New("a match ends after a round")
		}
		r.endMatch()
		return nil
	})
}

// withSeat is for another's.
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
			r.barred = append(r.barred, s.Player)
		}
		r.free(s)
		return nil
	})
}

// HandOver makes another the host.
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

// RemoveWall also replaces the code that the wall may know.
func (x *Racer) RemoveWall(w *Wall) error {
	return x.asHost(func(r *room) error {
		r.wallCode = r.all.Code(secretLength)
		r.dropWall(w)
		return nil
	})
}
