package race

import (
	"slices"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// room lasts for as many rounds as its people like. The lock of its Rooms guards it.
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

// state says whether a participant would be in a round that began now.
type state uint8

const (
	ready state = iota
	sittingOut
	onOtherScreen // in a replay or the like
	away          // their Client is nil
)

// participant is a player's place in a room.
type participant struct {
	Entrant
	state    state
	reaction Reaction
}

// turn changes one state to another, and leaves any third as it is.
func (p *participant) turn(from, to state) {
	if p.state == from {
		p.state = to
	}
}

// tallyKey tells apart the guests who share a token.
func (p *participant) tallyKey() string {
	if p.Guest {
		return p.Token + " " + p.Name
	}
	return p.Token
}

// belongsTo reports whether an entrant may take the place over. A guest may take only one that is empty.
func (p *participant) belongsTo(e Entrant) bool {
	return p.Token == e.Token && (!e.Guest || p.state == away)
}

func (r *room) now() time.Time { return r.all.Engine.Clock.Now() }

func (r *room) host() *participant {
	if i := slices.IndexFunc(r.participants, func(p *participant) bool { return p.state != away }); i >= 0 {
		return r.participants[i]
	}
	return nil
}

// runOf returns a participant's run in the latest round, or nil.
func (r *room) runOf(p *participant) *live.Run {
	if e := r.round.entryOf(p); e != nil {
		return e.run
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
	p.Entrant, p.state = e, ready
	if run := r.runOf(p); run != nil {
		run.HandTo(e.Client)
	}
	r.noteAbsence()
	r.subscribers.Add(e.Client.Signal)
	r.subscribers.Notify()
	return &Racer{Code: r.code, room: r, participant: p, client: e.Client}
}

// leave keeps the place for as long as its run lasts, and passes the host's role on.
func (r *room) leave(p *participant) {
	p.Client, p.state = nil, away
	if run := r.runOf(p); run != nil {
		run.HandTo(nil)
	}
	others := slices.DeleteFunc(r.participants, func(other *participant) bool { return other == p })
	r.participants = append(slices.Clip(others), p)
	r.sweep()
	r.noteAbsence()
	r.subscribers.Notify()
	if r.host() != nil {
		return
	}
	r.emptied = r.now()
	r.all.Engine.Clock.AfterFunc(emptyRoomLife, func() {
		r.all.mu.Lock()
		defer r.all.unlock()
		if r.host() == nil && r.now().Sub(r.emptied) >= emptyRoomLife {
			r.all.end(r)
		}
	})
}

// sweep frees the places of those who are away and have nothing to come back to.
func (r *room) sweep() {
	r.participants = slices.DeleteFunc(r.participants, func(p *participant) bool {
		gone := p.state == away && !r.round.entryOf(p).playing()
		if gone {
			r.all.later(p.Release)
		}
		return gone
	})
}
