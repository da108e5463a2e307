package race

import (
	"errors"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Racer is one screen's hold on a participant of a race.
type Racer struct {
	Code        string
	room        *room
	participant *participant
	client      *live.Client
}

// change does nothing for a screen that another has displaced.
func (x *Racer) change(do func(*room, *participant) error) error {
	r := x.room
	r.all.mu.Lock()
	defer r.all.unlock()
	if x.participant.Client != x.client {
		return nil
	}
	err := do(r, x.participant)
	if err == nil {
		r.subscribers.Notify()
	}
	return err
}

// Start counts down to a round for all who are ready.
func (x *Racer) Start() error {
	return x.change(func(r *room, p *participant) error {
		switch {
		case r.host() != p:
			return errors.New("the host starts the round")
		case r.round.underWay():
			return errors.New("this round is not over")
		}
		p.turn(sittingOut, ready)
		return r.countDown()
	})
}

// Pick sets the next round's mode.
func (x *Racer) Pick(mode *games.Mode) error {
	defer x.room.all.Changed()
	return x.change(func(r *room, p *participant) error {
		if r.host() != p {
			return errors.New("the host picks the game")
		}
		r.mode = mode
		return nil
	})
}

// ToggleReady has the player sit the next round out, or join it after all.
func (x *Racer) ToggleReady() {
	_ = x.change(func(_ *room, p *participant) error {
		if p.state == sittingOut {
			p.state = ready
		} else {
			p.state = sittingOut
		}
		return nil
	})
}

// LookAway keeps a round from starting on a player who is looking at something else.
func (x *Racer) LookAway() { x.turn(ready, onOtherScreen) }

// LookBack makes a player who has returned to the race's screen ready again.
func (x *Racer) LookBack() { x.turn(onOtherScreen, ready) }

func (x *Racer) turn(from, to state) {
	_ = x.change(func(_ *room, p *participant) error {
		p.turn(from, to)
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

// React shows everyone one of Reactions.
func (x *Racer) React(n int) error {
	return x.change(func(r *room, p *participant) error {
		now := r.all.Engine.Clock.Now()
		if now.Sub(p.reaction.At) < reactionGap {
			return errors.New("one reaction at a time")
		}
		p.reaction = Reaction{Reactions[n], now}
		return nil
	})
}

// Leave keeps the place for as long as its run lasts, and passes the host's role on.
func (x *Racer) Leave() {
	r := x.room
	defer r.all.Changed()
	r.all.mu.Lock()
	defer r.all.unlock()
	r.subscribers.Remove(x.client.Signal)
	if x.participant.Client == x.client && r.all.open[r.code] == r {
		r.leave(x.participant)
	}
}
