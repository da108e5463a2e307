package race

import (
	"cmp"
	"errors"
	"slices"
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
		case r.playing():
			return errors.New("this round is not over")
		}
		p.resting = false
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
		p.resting = !p.resting
		return nil
	})
}

// SetAbsorbed keeps a round from starting on a player who is looking at something else.
func (x *Racer) SetAbsorbed(absorbed bool) {
	_ = x.change(func(_ *room, p *participant) error {
		p.absorbed = absorbed
		return nil
	})
}

// Reactions are all that people in a race can say.
var Reactions = [...]string{"gg", "wow!", "so close", "one more!"}

// Reaction is one of them, and when it was given.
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
	r, p := x.room, x.participant
	defer r.all.Changed()
	r.all.mu.Lock()
	defer r.all.unlock()
	r.subscribers.Remove(x.client.Signal)
	if p.Client != x.client || r.all.open[r.code] != r {
		return
	}
	p.Client = nil
	if p.run != nil {
		p.run.HandTo(nil)
	}
	r.participants = append(slices.DeleteFunc(r.participants, func(other *participant) bool { return other == p }), p)
	r.sweep()
	if r.playing() && r.round.deserted() {
		r.limit(r.round, awayGrace)
	}
	r.subscribers.Notify()
	if r.host() != nil {
		return
	}
	clock := r.all.Engine.Clock
	r.emptied = clock.Now()
	clock.AfterFunc(emptyRoomLife, func() {
		r.all.mu.Lock()
		defer r.all.unlock()
		if r.host() == nil && clock.Now().Sub(r.emptied) >= emptyRoomLife {
			r.all.end(r)
		}
	})
}

// Standing is a line of a race's board.
type Standing struct {
	live.Snapshot
	Run                     *live.Run // in the latest round, or nil
	Name                    string
	Mine, Host, Away, Ready bool
	Points                  int
	Reaction                Reaction
}

// View is a race as one racer sees it.
type View struct {
	Next      *games.Mode
	Displaced bool // the player has joined from another window
	Me        Standing
	// Standings has the latest round's players, leader first, and then the others.
	Standings []Standing

	// The rest is of the latest round, if Round is not 0.
	Round   int
	Mode    *games.Mode
	Entered bool
	Starts  time.Time // set during the countdown
	Ends    time.Time // set once the first has finished
	Over    time.Time
}

// View returns how the race stands.
func (x *Racer) View() View {
	r, mine := x.room, x.participant
	r.all.mu.Lock()
	defer r.all.unlock()
	view := View{Next: r.mode, Mode: r.mode, Displaced: mine.Client != x.client, Entered: mine.entered}
	var people []*participant
	if round := r.round; round != nil {
		view.Round, view.Mode, view.Ends, view.Over, people = round.number, round.mode, round.ends, round.over, slices.Clone(round.players)
		if !round.started {
			view.Starts = round.starts
		}
	}
	players := len(people)
	for _, p := range r.participants {
		if !slices.Contains(people, p) {
			people = append(people, p)
		}
	}
	for _, p := range people {
		s := Standing{Run: p.run, Name: p.Name, Mine: p == mine, Host: p == r.host(), Away: p.Client == nil, Ready: p.ready(), Points: r.tally[p.tallyKey()], Reaction: p.reaction}
		if p.run != nil {
			s.Snapshot = p.run.Snapshot()
		}
		if s.Mine {
			view.Me = s
		}
		view.Standings = append(view.Standings, s)
	}
	slices.SortStableFunc(view.Standings[:players], func(a, b Standing) int {
		return cmp.Or(Compare(view.Mode, a.Result, b.Result), cmp.Compare(a.Phase, b.Phase))
	})
	return view
}
