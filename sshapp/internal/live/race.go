package live

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
)

const raceCountdown = 3 * time.Second

type race struct {
	all      *Races
	mode     *games.Mode
	code     string
	lanes    []*lane // the first that is present is the host
	audience Audience
	raced    bool
	emptied  time.Time
}

// lane is a player's place in a race. Its Seat is nil while they are away.
type lane struct {
	Entrant
	heat *heat
	run  *Run
}

// heat is one deal. A rematch is a new heat for those who are free, so
// someone who is still playing neither holds it up nor is cut short.
type heat struct {
	starts  time.Time
	lanes   []*lane
	runs    []*Run // one for each lane, once it has started
	started bool
}

func (l *lane) busy() bool {
	return l.heat != nil && !l.heat.started || l.run != nil && l.run.Glance().Phase != Over
}

func (r *race) host() *lane {
	if i := slices.IndexFunc(r.lanes, func(l *lane) bool { return l.Seat != nil }); i >= 0 {
		return r.lanes[i]
	}
	return nil
}

func (r *race) admit(e Entrant, l *lane) *Racer {
	if !slices.Contains(r.lanes, l) {
		r.lanes = append(r.lanes, l)
	}
	if l.Entrant = e; l.run != nil {
		l.run.Hold(e.Seat)
	}
	r.audience.Add(e.Seat.Mailbox)
	r.audience.Notify()
	return &Racer{Code: r.code, Mode: r.mode, race: r, lane: l, seat: e.Seat}
}

// sweep frees the lanes of those who are away and have nothing to come back to.
func (r *race) sweep() {
	r.lanes = slices.DeleteFunc(r.lanes, func(l *lane) bool { return l.Seat == nil && !l.busy() })
}

func (r *race) begin(h *heat) {
	defer r.all.Venue.Contain()
	r.all.mu.Lock()
	defer r.all.mu.Unlock()
	if r.all.open[r.code] != r {
		return
	}
	record := r.mode.NewRecord(r.all.Seed())
	h.lanes = slices.DeleteFunc(h.lanes, func(l *lane) bool {
		var err error
		if l.run, err = l.Deal(r.mode, record); err != nil {
			l.heat = nil
			return true
		}
		h.runs = append(h.runs, l.run)
		l.run.Hold(l.Seat)
		l.run.race(&r.audience)
		return false
	})
	h.started = true
	r.audience.Notify()
}

// Racer is one screen's hold on a lane of a race.
type Racer struct {
	Code string
	Mode *games.Mode
	race *race
	lane *lane
	seat *Seat
}

// Start counts down to a heat. The host starts the first, and anyone a rematch.
func (x *Racer) Start() error {
	r := x.race
	r.all.mu.Lock()
	defer r.all.mu.Unlock()
	if x.lane.busy() || x.lane.Seat != x.seat {
		return nil
	}
	if !r.raced && r.host() != x.lane {
		return errors.New("the host starts the race")
	}
	r.sweep()
	h := &heat{starts: r.all.Venue.Clock.Now().Add(raceCountdown)}
	h.lanes = slices.DeleteFunc(slices.Clone(r.lanes), (*lane).busy)
	if len(h.lanes) < 2 {
		return errors.New("it takes two who are ready")
	}
	for _, l := range h.lanes {
		l.heat, l.run = h, nil
	}
	r.raced = true
	r.all.Venue.Clock.AfterFunc(raceCountdown, func() { r.begin(h) })
	r.audience.Notify()
	return nil
}

// Leave keeps the lane for as long as its run lasts, and passes the host's role on.
func (x *Racer) Leave() {
	r, l := x.race, x.lane
	defer r.all.Changed()
	r.all.mu.Lock()
	defer r.all.mu.Unlock()
	r.audience.Remove(x.seat.Mailbox)
	if l.Seat != x.seat {
		return
	}
	if l.Seat = nil; l.run != nil {
		l.run.Release(x.seat)
	}
	r.lanes = append(slices.DeleteFunc(r.lanes, func(other *lane) bool { return other == l }), l)
	r.sweep()
	r.audience.Notify()
	if r.host() != nil {
		return
	}
	clock := r.all.Venue.Clock
	r.emptied = clock.Now()
	clock.AfterFunc(emptyRaceLife, func() {
		r.all.mu.Lock()
		defer r.all.mu.Unlock()
		if r.host() == nil && clock.Now().Sub(r.emptied) >= emptyRaceLife {
			r.all.end(r)
		}
	})
}

// Standing is a line of a race's board.
type Standing struct {
	Glance
	Name             string
	Mine, Host, Away bool
}

// RaceView is a race as one racer sees it.
type RaceView struct {
	Run       *Run      // nil before their first heat, and during a countdown
	Starts    time.Time // set during a countdown
	MayStart  bool
	Displaced bool       // the player has joined from another window
	Standings []Standing // of their heat, leader first; before one, everyone
}

// View returns how the race stands.
func (x *Racer) View() RaceView {
	r, mine := x.race, x.lane
	r.all.mu.Lock()
	defer r.all.mu.Unlock()
	view := RaceView{Run: mine.run, MayStart: r.raced || r.host() == mine, Displaced: mine.Seat != x.seat}
	h := cmp.Or(mine.heat, &heat{lanes: r.lanes})
	if !h.started {
		view.Starts = h.starts
	}
	for i, l := range h.lanes {
		s := Standing{Name: l.Name, Mine: l == mine, Host: l == r.host(), Away: l.Seat == nil}
		if h.started {
			s.Glance = h.runs[i].Glance()
		}
		view.Standings = append(view.Standings, s)
	}
	slices.SortStableFunc(view.Standings, func(a, b Standing) int { return Compare(a.Result, b.Result) })
	return view
}

// Compare orders two runs of one deal, the leader first.
func Compare(a, b games.Result) int {
	if a.Outcome == games.Won && b.Outcome == games.Won {
		return cmp.Or(cmp.Compare(a.Time, b.Time), a.Moves-b.Moves)
	}
	if ahead := cmp.Or(b.Score-a.Score, b.Done-a.Done); ahead != 0 || a.Outcome != games.Lost || b.Outcome != games.Lost {
		return ahead
	}
	return a.Steps - b.Steps
}
