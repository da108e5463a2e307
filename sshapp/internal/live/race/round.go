package race

import (
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
)

const (
	countdown = 3 * time.Second
	// Once half of the players have finished, the others get as much time again as the round has taken so far, and at least leastGrace.
	// If none of the finished players has won, the others get longestGrace.
	leastGrace, longestGrace = 30 * time.Second, 5 * time.Minute
	// awayGrace is how long a round goes on when everyone who is still playing it is away.
	awayGrace = time.Minute
)

// round is one deal that the players of a room race on.
type round struct {
	number         int
	mode           *games.Mode
	dealt          bool
	starts         time.Time
	limit          time.Time
	limitShortened bool      // whether shortenLimit has brought the limit forward
	awayLimit      time.Time // when the round ends if nobody comes back; set while all who still play are away
	over           time.Time // zero until all have finished
	winner         Standing
}

func (r *round) underWay() bool { return r != nil && r.over.IsZero() }

// ends returns when the round will end if some players have still not finished.
func (r *round) ends() time.Time {
	if !r.awayLimit.IsZero() && r.awayLimit.Before(r.limit) {
		return r.awayLimit
	}
	return r.limit
}

func (r *room) players() []*seat { return r.seatsThat(func(s *seat) bool { return s.entered }) }

func (r *room) countDown() error {
	if len(r.seatsThat(func(s *seat) bool { return s.state == ready })) < 2 {
		return errors.New("nobody else is ready yet")
	}
	if r.podium != nil {
		r.newMatch()
	}
	next := &round{number: 1, mode: r.Next, starts: r.now().Add(countdown), limit: r.now().Add(countdown + r.RoundLimit())}
	if r.round != nil {
		next.number = r.round.number + 1
	}
	for _, s := range r.seats {
		s.entered, s.run = s.state == ready, nil
	}
	r.round, r.private = next, r.private || !r.Listed()
	r.sweep()
	r.timeUpAt(next.limit)
	r.all.Engine.Clock.AfterFunc(countdown, func() { r.begin(next) })
	return nil
}

func (r *room) begin(round *round) {
	var record games.Record
	dealt := r.all.Engine.Try(func() { record = live.Deal(round.mode, r.all.Seed()) })
	r.all.mu.Lock()
	defer r.all.unlock()
	if r.ended {
		return
	}
	for _, s := range r.players() {
		var err error
		if dealt {
			s.run, err = s.Deal(round.mode, record)
		}
		s.entered = dealt && err == nil
		if s.entered {
			s.run.EnterRace(s.Client, r.progressed)
			r.all.afterUnlock(s.run.Start)
		}
	}
	round.dealt = true
	r.closeIfDone()
	r.changed()
}

// progressed is called by a run of the round whenever its status or phase changes.
func (r *room) progressed(over bool) {
	r.all.mu.Lock()
	defer r.all.unlock()
	if over && r.round.underWay() && r.round.dealt && !r.ended {
		r.shortenLimit()
		r.closeIfDone()
		r.updateAwayLimit()
	}
	r.redrawSoon()
}

// shortenLimit brings the round's time limit forward once half of the players have finished. Players who ended with no result are not
// counted.
func (r *room) shortenLimit() {
	var finished, playing int
	grace := longestGrace
	for _, s := range r.players() {
		switch g := s.run.Snapshot(); {
		case g.Phase != live.Over:
			playing++
		case g.Outcome == games.Won:
			grace = max(leastGrace, r.now().Sub(r.round.starts).Round(time.Second))
			finished++
		// A loss counts only if it has a score, since hitting a mine on purpose is as quick as giving up.
		case g.Outcome == games.Lost && Finished(r.round.mode, g.Result):
			finished++
		}
	}
	if limit := r.now().Add(grace); finished >= playing && limit.Before(r.round.limit) {
		r.round.limit, r.round.limitShortened = limit, true
		r.timeUpAt(limit)
	}
}

// updateAwayLimit starts the awayGrace when everyone who is still playing is away, and cancels it when one of them comes back.
func (r *room) updateAwayLimit() {
	switch round := r.round; {
	case !round.underWay():
	case slices.ContainsFunc(r.seats, func(s *seat) bool { return s.state != away && s.playing() }):
		round.awayLimit = time.Time{}
	case round.awayLimit.IsZero():
		round.awayLimit = r.now().Add(awayGrace)
		r.timeUpAt(round.awayLimit)
	}
}

// timeUpAt plans to end the round at the given time. The plan is dropped if the round's end has moved by then.
func (r *room) timeUpAt(at time.Time) {
	round := r.round
	r.all.after(at.Sub(r.now()), func() {
		if r.round == round && round.ends().Equal(at) {
			r.timeUp()
		}
	})
}

func (r *room) timeUp() {
	for _, s := range r.seats {
		if s.run != nil {
			r.all.afterUnlock(s.run.TimeUp)
		}
	}
}

// StarsRule tells players how they earn stars.
const StarsRule = "The first of a round earns 100 stars, the second 50, the third 33, and so on."

// starsFor returns what a rank earns, however many play. Two wins are worth a win and two seconds, so whoever wins most of a match's
// three rounds wins the match.
func starsFor(rank int) int { return (100 + rank/2) / rank }

// closeIfDone closes the round once nobody is still playing, and gives stars to those who finished.
func (r *room) closeIfDone() {
	round, players := r.round, r.players()
	if !round.underWay() || !round.dealt || slices.ContainsFunc(players, (*seat).playing) {
		return
	}
	if order := r.order(); len(players) > 0 && Finished(round.mode, order[0].Result) {
		round.winner = order[0]
	}
	round.over, r.waiting = r.now(), r.now()
	for _, s := range players {
		mine := s.run.Snapshot()
		if mine.OwnMoves+mine.Notes == 0 { // A player who did nothing has most likely walked off.
			s.changeState(ready, sittingOut)
		}
		if Finished(round.mode, mine.Result) {
			rank := 1 + len(r.seatsThat(func(other *seat) bool {
				return other.entered && Beats(round.mode, other.run.Snapshot().Result, mine.Result)
			}))
			s.Stars += starsFor(rank)
			if rank == 1 {
				s.Wins++
			}
		}
	}
	if r.Rounds > 0 && round.number >= r.Rounds {
		r.endMatch()
	}
	r.changed()
}
