package race

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/live"
)

const (
	raceCountdown = 3 * time.Second
	// Once someone has won, the others have as long again, and at least leastGrace.
	// Once someone is out in any other way, they have longestGrace.
	leastGrace, longestGrace = 30 * time.Second, 5 * time.Minute
	// awayGrace is how long a round waits when all who still play it have left.
	awayGrace = time.Minute
)

// room lasts for as many rounds as its people like.
type room struct {
	all          *Rooms
	mode         *games.Mode // of the next round
	code         string
	participants []*participant // the first that is present is the host
	subscribers  live.Subscribers
	round        *round         // the latest, or nil
	tally        map[string]int // points, which outlast a dropped connection
	emptied      time.Time
}

// participant is a player's place in a race. Its Client is nil while they are away.
type participant struct {
	Entrant
	run      *live.Run // in the latest round
	entered  bool      // in the latest round, which may be counting down
	resting  bool      // they have said that they are not ready
	absorbed bool      // in a replay or the like
	reaction Reaction
}

// round is one deal.
type round struct {
	number  int
	mode    *games.Mode
	starts  time.Time
	ends    time.Time // zero until the first has finished
	over    time.Time // zero until all have
	players []*participant
	started bool
}

// deserted reports whether nobody who is present is still playing.
func (r *round) deserted() bool {
	return !slices.ContainsFunc(r.players, func(p *participant) bool { return p.Client != nil && p.busy() })
}

func (r *room) playing() bool { return r.round != nil && r.round.over.IsZero() }

func (p *participant) busy() bool {
	return p.entered && (p.run == nil || p.run.Snapshot().Phase != live.Over)
}

// tallyKey tells apart the guests who share a token.
func (p *participant) tallyKey() string {
	if p.Guest {
		return p.Token + " " + p.Name
	}
	return p.Token
}

func (p *participant) ready() bool { return p.Client != nil && !p.resting && !p.absorbed }

func (r *room) host() *participant {
	if i := slices.IndexFunc(r.participants, func(p *participant) bool { return p.Client != nil }); i >= 0 {
		return r.participants[i]
	}
	return nil
}

func (r *room) admit(e Entrant, p *participant) *Racer {
	if slices.Contains(r.participants, p) {
		p.Client.Refresh()
		r.all.later(p.Release)
	} else {
		r.participants = append(r.participants, p)
	}
	p.Entrant, p.absorbed = e, false
	if p.run != nil {
		p.run.HandTo(e.Client)
	}
	r.subscribers.Add(e.Client.Signal)
	r.subscribers.Notify()
	return &Racer{Code: r.code, room: r, participant: p, client: e.Client}
}

// sweep frees the places of those who are away and have nothing to come back to.
func (r *room) sweep() {
	r.participants = slices.DeleteFunc(r.participants, func(p *participant) bool {
		gone := p.Client == nil && !p.busy()
		if gone {
			r.all.later(p.Release)
		}
		return gone
	})
}

func (r *room) countDown() error {
	r.sweep()
	next := &round{number: 1, mode: r.mode, starts: r.all.Engine.Clock.Now().Add(raceCountdown)}
	next.players = slices.DeleteFunc(slices.Clone(r.participants), func(p *participant) bool { return !p.ready() })
	if len(next.players) < 2 {
		return errors.New("nobody else is ready yet")
	}
	if r.round != nil {
		next.number = r.round.number + 1
	}
	for _, p := range r.participants {
		p.entered, p.run, p.resting = slices.Contains(next.players, p), nil, false
	}
	r.round = next
	r.all.Engine.Clock.AfterFunc(raceCountdown, func() { r.begin(next) })
	return nil
}

func (r *room) begin(round *round) {
	defer panics.Contain(r.all.Engine.Log)
	record := live.Deal(round.mode, r.all.Seed())
	r.all.mu.Lock()
	defer r.all.unlock()
	if r.all.open[r.code] != r {
		return
	}
	round.players = slices.DeleteFunc(round.players, func(p *participant) bool {
		run, err := p.Deal(round.mode, record)
		if err != nil {
			p.entered = false
			return true
		}
		p.run = run
		run.EnterRace(p.Client, &r.subscribers, func() { r.finished(round, run) })
		r.all.later(run.Start)
		return false
	})
	round.started = true
	r.closeIfDone(round)
	r.all.later(r.subscribers.Notify)
}

// finished follows the end of each run.
func (r *room) finished(round *round, run *live.Run) {
	r.all.mu.Lock()
	defer r.all.unlock()
	grace := longestGrace
	if s := run.Snapshot(); s.Outcome == games.Won {
		grace = max(leastGrace, s.Time.Round(time.Second))
	}
	r.limit(round, grace)
	r.closeIfDone(round)
}

// limit only ever brings a round's end nearer.
func (r *room) limit(round *round, grace time.Duration) {
	if round.deserted() {
		grace = min(grace, awayGrace)
	}
	clock := r.all.Engine.Clock
	if ends := clock.Now().Add(grace); round.ends.IsZero() || ends.Before(round.ends) {
		round.ends = ends
		clock.AfterFunc(grace, func() { r.callTime(round) })
	}
}

func (r *room) callTime(round *round) {
	r.all.mu.Lock()
	defer r.all.unlock()
	for _, p := range round.players {
		if round.over.IsZero() && p.run != nil {
			r.all.later(p.run.TimeUp)
		}
	}
}

// closeIfDone gives each who finished a point, and one for each whom they beat.
func (r *room) closeIfDone(round *round) {
	if !round.over.IsZero() || slices.ContainsFunc(round.players, (*participant).busy) {
		return
	}
	round.over = r.all.Engine.Clock.Now()
	for _, p := range round.players {
		mine := p.run.Snapshot()
		p.resting = mine.Moves == 0 // they have most likely walked off
		if mine.Outcome != games.Won && (!round.mode.Scored() || mine.Score == 0) {
			continue
		}
		r.tally[p.tallyKey()]++
		for _, other := range round.players {
			if Compare(round.mode, mine.Result, other.run.Snapshot().Result) < 0 {
				r.tally[p.tallyKey()]++
			}
		}
	}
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
