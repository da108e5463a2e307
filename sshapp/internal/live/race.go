package live

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/panics"
)

const raceCountdown = 3 * time.Second

type race struct {
	all          *Races
	mode         *games.Mode
	code         string
	participants []*participant // the first that is present is the host
	subscribers  Subscribers
	raced        bool
	emptied      time.Time
}

// participant is a player's place in a race. Its Client is nil while they are away.
type participant struct {
	Entrant
	round *round
	run   *Run
}

// round is one deal. A rematch is a new round for those who are free, so
// someone who is still playing neither holds it up nor is cut short.
type round struct {
	starts       time.Time
	participants []*participant
	runs         []*Run // one for each participant, once it has started
	started      bool
}

func (p *participant) busy() bool {
	return p.round != nil && !p.round.started || p.run != nil && p.run.Snapshot().Phase != Over
}

func (r *race) host() *participant {
	if i := slices.IndexFunc(r.participants, func(p *participant) bool { return p.Client != nil }); i >= 0 {
		return r.participants[i]
	}
	return nil
}

func (r *race) admit(e Entrant, p *participant) *Racer {
	if slices.Contains(r.participants, p) {
		p.Client.Refresh()
		r.all.later(p.Release)
	} else {
		r.participants = append(r.participants, p)
	}
	p.Entrant = e
	if p.run != nil {
		p.run.handTo(e.Client)
	}
	r.subscribers.Add(e.Client.Signal)
	r.subscribers.Notify()
	return &Racer{Code: r.code, Mode: r.mode, race: r, participant: p, client: e.Client}
}

// sweep frees the places of those who are away and have nothing to come back to.
func (r *race) sweep() {
	r.participants = slices.DeleteFunc(r.participants, func(p *participant) bool {
		gone := p.Client == nil && !p.busy()
		if gone {
			r.all.later(p.Release)
		}
		return gone
	})
}

func (r *race) begin(round *round) {
	defer panics.Contain(r.all.Engine.Log)
	record := Deal(r.mode, r.all.Seed())
	r.all.mu.Lock()
	defer r.all.unlock()
	if r.all.open[r.code] != r {
		return
	}
	round.participants = slices.DeleteFunc(round.participants, func(p *participant) bool {
		run, err := p.Deal(r.mode, record)
		if err != nil {
			p.round = nil
			return true
		}
		p.run, round.runs = run, append(round.runs, run)
		run.joinRace(p.Client, &r.subscribers)
		r.all.later(run.Start)
		return false
	})
	round.started = true
	r.all.later(r.subscribers.Notify)
}

// Racer is one screen's hold on a participant of a race.
type Racer struct {
	Code        string
	Mode        *games.Mode
	race        *race
	participant *participant
	client      *Client
}

// Start counts down to a round. The host starts the first, and anyone a rematch.
func (x *Racer) Start() error {
	r := x.race
	r.all.mu.Lock()
	defer r.all.unlock()
	if x.participant.busy() || x.participant.Client != x.client {
		return nil
	}
	if !r.raced && r.host() != x.participant {
		return errors.New("the host starts the race")
	}
	r.sweep()
	next := &round{starts: r.all.Engine.Clock.Now().Add(raceCountdown)}
	next.participants = slices.DeleteFunc(slices.Clone(r.participants), (*participant).busy)
	if len(next.participants) < 2 {
		return errors.New("it takes two who are ready")
	}
	for _, p := range next.participants {
		p.round, p.run = next, nil
	}
	r.raced = true
	r.all.Engine.Clock.AfterFunc(raceCountdown, func() { r.begin(next) })
	r.subscribers.Notify()
	return nil
}

// Leave keeps the place for as long as its run lasts, and passes the host's role on.
func (x *Racer) Leave() {
	r, p := x.race, x.participant
	defer r.all.Changed()
	r.all.mu.Lock()
	defer r.all.unlock()
	r.subscribers.Remove(x.client.Signal)
	if p.Client != x.client || r.all.open[r.code] != r {
		return
	}
	p.Client = nil
	if p.run != nil {
		p.run.handTo(nil)
	}
	r.participants = append(slices.DeleteFunc(r.participants, func(other *participant) bool { return other == p }), p)
	r.sweep()
	r.subscribers.Notify()
	if r.host() != nil {
		return
	}
	clock := r.all.Engine.Clock
	r.emptied = clock.Now()
	clock.AfterFunc(emptyRaceLife, func() {
		r.all.mu.Lock()
		defer r.all.unlock()
		if r.host() == nil && clock.Now().Sub(r.emptied) >= emptyRaceLife {
			r.all.end(r)
		}
	})
}

// Standing is a line of a race's board.
type Standing struct {
	Snapshot
	Name             string
	Mine, Host, Away bool
}

// RaceView is a race as one racer sees it.
type RaceView struct {
	Run       *Run      // nil before their first round, and during a countdown
	Starts    time.Time // set during a countdown
	MayStart  bool
	Displaced bool       // the player has joined from another window
	Standings []Standing // of their round, leader first; before one, everyone
}

// View returns how the race stands.
func (x *Racer) View() RaceView {
	r, mine := x.race, x.participant
	r.all.mu.Lock()
	defer r.all.unlock()
	view := RaceView{Run: mine.run, MayStart: r.raced || r.host() == mine, Displaced: mine.Client != x.client}
	current := cmp.Or(mine.round, &round{participants: r.participants})
	if !current.started {
		view.Starts = current.starts
	}
	for i, p := range current.participants {
		s := Standing{Name: p.Name, Mine: p == mine, Host: p == r.host(), Away: p.Client == nil}
		if current.started {
			s.Snapshot = current.runs[i].Snapshot()
		}
		view.Standings = append(view.Standings, s)
	}
	slices.SortStableFunc(view.Standings, func(a, b Standing) int { return Compare(r.mode, a.Result, b.Result) })
	return view
}

// Compare orders two runs of one deal, the leader first.
func Compare(mode *games.Mode, a, b games.Result) int {
	switch {
	case a.Outcome == games.Won && b.Outcome == games.Won:
		return cmp.Or(cmp.Compare(a.Time, b.Time), a.Moves-b.Moves)
	case !mode.Scored():
		return b.Done - a.Done
	case a.Score != b.Score || a.Outcome != games.Lost || b.Outcome != games.Lost:
		return b.Score - a.Score
	default:
		return cmp.Compare(a.Time, b.Time)
	}
}
