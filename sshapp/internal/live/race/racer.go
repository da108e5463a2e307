package race

import (
	"errors"
	"time"

	"github.com/arcade/arcade/sshapp/internal/live"
)

// Racer is the handle through which one screen acts on a seat. It stops working if another screen takes over the seat.
type Racer struct {
	Code   string
	room   *room
	seat   *seat
	client *live.Client
}

func (x *Racer) seated() bool { return x.seat.Client == x.client && !x.seat.removed && !x.room.ended }

// change calls do under the lock of the Rooms. It does nothing if this screen has lost its seat.
func (x *Racer) change(do func(*room, *seat) error) error {
	x.room.all.mu.Lock()
	defer x.room.all.unlock()
	if !x.seated() {
		return nil
	}
	return do(x.room, x.seat)
}

// Start begins the countdown to a round for everyone who is ready. Only the host may call it, unless the host has been idle for too
// long.
func (x *Racer) Start() error {
	return x.change(func(r *room, s *seat) error {
		switch {
		case r.host() != s && r.now().Before(r.anyoneStarts()):
			return errors.New("the host starts the round")
		case r.round.underWay():
			return errors.New("this round is not over")
		}
		defer r.changed()
		s.changeState(sittingOut, ready)
		return r.countDown()
	})
}

// SitOut keeps the player out of every round until they join in again.
func (x *Racer) SitOut() { x.changeState(ready, sittingOut) }

// JoinIn puts a player who sits out back in the next round.
func (x *Racer) JoinIn() { x.changeState(sittingOut, ready) }

// LookAway marks a ready player as being on another screen, so that the next round starts without them.
func (x *Racer) LookAway() { x.changeState(ready, onOtherScreen) }

// LookBack makes a player who has returned to the race's screen ready again.
func (x *Racer) LookBack() { x.changeState(onOtherScreen, ready) }

func (x *Racer) changeState(from, to state) {
	_ = x.change(func(r *room, s *seat) error {
		s.changeState(from, to)
		r.redrawSoon()
		return nil
	})
}

// Rename changes the name that the room shows for the player.
func (x *Racer) Rename(name string) {
	_ = x.change(func(r *room, s *seat) error {
		s.Name = name
		r.redrawSoon()
		return nil
	})
}

// Reactions are all that people in a race can say.
var Reactions = [...]string{"gg", "wow!", "so close", "one more!"}

// Reaction is what someone said, and when.
type Reaction struct {
	Text string
	At   time.Time
}

const reactionGap = 2 * time.Second

// React shows everyone the nth of Reactions.
func (x *Racer) React(n int) error {
	return x.change(func(r *room, s *seat) error {
		if r.now().Sub(s.reaction.At) < reactionGap {
			return errors.New("one reaction at a time")
		}
		s.reaction = Reaction{Reactions[n], r.now()}
		r.redrawSoon()
		return nil
	})
}

// Leave marks the player as away, and keeps their seat for a while. If they were the host, the next player who is present is the host
// until they come back.
func (x *Racer) Leave() {
	defer x.room.all.Changed()
	x.room.subscribers.Remove(&x.client.Signal)
	_ = x.change(func(r *room, s *seat) error {
		r.leave(s)
		return nil
	})
}
