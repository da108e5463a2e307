package live

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/arcade/arcade/games"
)

// Rooms holds the worlds of the shared modes, and opens more as they fill.
type Rooms struct {
	Venue *Venue

	mu   sync.Mutex
	open []*room
}

type room struct {
	mode *games.Mode

	mu     sync.Mutex
	world  games.World
	places []*Place // by seat; nil for a bot or nobody
	steps  metronome
	closed bool
}

// Place is a person's seat in a room.
type Place struct {
	rooms  *Rooms
	room   *room
	number int
	name   string
	seat   *Seat
}

// Enter seats a person in the oldest room with space, or in a new one made from the seed.
func (rs *Rooms) Enter(mode *games.Mode, seed games.Seed, name string, seat *Seat) *Place {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	p := &Place{rooms: rs, name: name, seat: seat}
	for _, r := range rs.open {
		if r.mode == mode && r.admit(p) {
			return p
		}
	}
	r := &room{mode: mode, world: mode.NewWorld(seed)}
	r.places = make([]*Place, r.world.Seats())
	r.steps = metronome{venue: rs.Venue, beat: r.beat}
	r.admit(p)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps.start(mode.Step)
	rs.open = append(rs.open, r)
	return p
}

func (r *room) admit(p *Place) (ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return false
	}
	if p.number, ok = r.world.Join(); ok {
		p.room, r.places[p.number] = r, p
	}
	return ok
}

func (r *room) beat() {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			r.close()
			r.steps.venue.Panicked(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
		}
		for _, p := range r.places {
			if p != nil {
				p.seat.Refresh()
			}
		}
	}()
	if !r.closed && r.steps.advance(r.mode.Step) {
		r.world.Step()
	}
}

func (r *room) close() {
	r.closed = true
	r.steps.stop()
}

// Leave gives the seat up. The last person to leave closes the room.
func (p *Place) Leave() {
	p.rooms.mu.Lock()
	defer p.rooms.mu.Unlock()
	r := p.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.places[p.number] != p {
		return
	}
	r.places[p.number] = nil
	r.world.Leave(p.number)
	if !slices.ContainsFunc(r.places, func(other *Place) bool { return other != nil }) {
		r.close()
		p.rooms.open = slices.DeleteFunc(p.rooms.open, func(other *room) bool { return other == r })
	}
}

// Handle passes an input to the world.
func (p *Place) Handle(in games.Input) {
	p.room.mu.Lock()
	defer p.room.mu.Unlock()
	p.room.world.Handle(p.number, in)
}

// Score is a line of a room's scoreboard.
type Score struct {
	games.Contender
	Name string
	Mine bool
}

// Paint draws the world as seen from the place, and appends the scoreboard,
// best first. It appends nothing if the room has closed.
func (p *Place) Paint(c games.Canvas, board []Score) []Score {
	r := p.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed || r.places[p.number] != p {
		return board
	}
	r.world.Paint(c, p.number)
	for number, person := range r.places {
		if contender, taken := r.world.Contender(number); taken {
			score := Score{Contender: contender, Name: "bot", Mine: person == p}
			if person != nil {
				score.Name = person.name
			}
			board = append(board, score)
		}
	}
	slices.SortStableFunc(board, func(a, b Score) int { return b.Score - a.Score })
	return board
}
