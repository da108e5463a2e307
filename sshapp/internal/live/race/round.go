package race

import (
	"errors"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/base/panics"
	"github.com/arcade/arcade/sshapp/internal/live"
)

const (
	countdown = 3 * time.Second
	// Once someone has won, the others have as long again, and at least leastGrace.
	// Once someone is out in any other way, they have longestGrace.
	leastGrace, longestGrace = 30 * time.Second, 5 * time.Minute
	// awayGrace is how long a round waits when all who still play it have left.
	awayGrace = time.Minute
)

// round is one deal.
type round struct {
	number  int
	mode    *games.Mode
	entries []*entry
	dealt   bool
	starts  time.Time
	limit   time.Time // zero until the first has finished
	giveUp  time.Time // set while all who still play are away
	over    time.Time // zero until all have finished
}

// entry is a participant's part in one round.
type entry struct {
	*participant
	run *live.Run // nil during the countdown
}

func (e *entry) playing() bool {
	return e != nil && (e.run == nil || e.run.Snapshot().Phase != live.Over)
}

// entryOf returns nil if there is no round, or the participant is not in it.
func (r *round) entryOf(p *participant) *entry {
	if r == nil {
		return nil
	}
	if i := slices.IndexFunc(r.entries, func(e *entry) bool { return e.participant == p }); i >= 0 {
		return r.entries[i]
	}
	return nil
}

func (r *round) underWay() bool { return r != nil && r.over.IsZero() }

// ends returns when time will be called, or the zero time.
func (r *round) ends() time.Time {
	if r.limit.IsZero() || !r.giveUp.IsZero() && r.giveUp.Before(r.limit) {
		return r.giveUp
	}
	return r.limit
}

func (r *room) countDown() error {
	r.sweep()
	next := &round{number: 1, mode: r.mode, starts: r.now().Add(countdown)}
	for _, p := range r.participants {
		if p.state == ready {
			next.entries = append(next.entries, &entry{participant: p})
		}
	}
	if len(next.entries) < 2 {
		return errors.New("nobody else is ready yet")
	}
	if r.round != nil {
		next.number = r.round.number + 1
	}
	for _, p := range r.participants {
		p.turn(sittingOut, ready) // for the round after this
	}
	r.round = next
	r.all.Engine.Clock.AfterFunc(countdown, func() { r.begin(next) })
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
	round.entries = slices.DeleteFunc(round.entries, func(e *entry) bool {
		run, err := e.Deal(round.mode, record)
		if err != nil {
			return true
		}
		e.run = run
		run.EnterRace(e.Client, &r.subscribers, func() { r.finished(round, run) })
		r.all.later(run.Start)
		return false
	})
	round.dealt = true
	r.closeIfDone(round)
	r.all.later(r.subscribers.Notify)
}

// finished follows the end of each run. It only ever brings the round's limit nearer.
func (r *room) finished(round *round, run *live.Run) {
	r.all.mu.Lock()
	defer r.all.unlock()
	grace := longestGrace
	if s := run.Snapshot(); s.Outcome == games.Won {
		grace = max(leastGrace, s.Time.Round(time.Second))
	}
	if limit := r.now().Add(grace); round.limit.IsZero() || limit.Before(round.limit) {
		round.limit = limit
		r.callTimeAt(round, limit)
	}
	r.closeIfDone(round)
	r.noteAbsence()
}

// noteAbsence starts the wait for a round whose players are all away, and ends it when one is back.
func (r *room) noteAbsence() {
	round := r.round
	switch {
	case !round.underWay():
	case slices.ContainsFunc(round.entries, func(e *entry) bool { return e.state != away && e.playing() }):
		round.giveUp = time.Time{}
	case round.giveUp.IsZero():
		round.giveUp = r.now().Add(awayGrace)
		r.callTimeAt(round, round.giveUp)
	}
}

// callTimeAt ends the round at a moment, if that is still its end by then.
func (r *room) callTimeAt(round *round, at time.Time) {
	r.all.Engine.Clock.AfterFunc(at.Sub(r.now()), func() {
		r.all.mu.Lock()
		defer r.all.unlock()
		for _, e := range round.entries {
			if round.ends().Equal(at) && e.run != nil {
				r.all.later(e.run.TimeUp)
			}
		}
	})
}

// closeIfDone gives each who finished a point, and one for each whom they beat.
func (r *room) closeIfDone(round *round) {
	if !round.underWay() || slices.ContainsFunc(round.entries, (*entry).playing) {
		return
	}
	round.over = r.now()
	for _, e := range round.entries {
		mine := e.run.Snapshot().Result
		if e.run.Snapshot().OwnMoves == 0 { // they have most likely walked off
			e.turn(ready, sittingOut)
		}
		if Finished(round.mode, mine) {
			r.tally[e.tallyKey()]++
		}
		for _, other := range round.entries {
			if Beats(round.mode, mine, other.run.Snapshot().Result) {
				r.tally[e.tallyKey()]++
			}
		}
	}
}
