package live

import (
	"slices"
	"sync"
	"time"

	"github.com/arcade/arcade/games"
)

// Rooms holds the worlds of the shared modes, and opens more as they fill.
type Rooms struct {
	Engine *Engine

	mu   sync.Mutex
	open []*room
}

type room struct {
	mode *games.Mode

	mu     sync.Mutex
	world  games.World
	seats  []*Seat // by seat; nil for a bot or nobody
	steps  ticker
	seed   games.Seed
	round  int
	age    time.Duration // of the round
	podium []Score       // set between rounds
	closed bool
}

// Seat is a person's seat in a room.
type Seat struct {
	rooms  *Rooms
	room   *room
	number int
	name   string
	client *Client
}

// Enter seats a person in the oldest room with space, or in a new one made from the seed.
func (rs *Rooms) Enter(mode *games.Mode, seed games.Seed, name string, client *Client) *Seat {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	p := &Seat{rooms: rs, name: name, client: client}
	for _, r := range rs.open {
		if r.mode == mode && r.admit(p) {
			return p
		}
	}
	r := &room{mode: mode, world: mode.NewWorld(seed), seed: seed, round: 1}
	r.seats = make([]*Seat, r.world.Seats())
	r.steps = ticker{engine: rs.Engine, tick: r.tick}
	r.admit(p)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps.start(mode.Step)
	rs.open = append(rs.open, r)
	return p
}

func (r *room) admit(p *Seat) (ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return false
	}
	p.number, ok = r.world.Join()
	if ok {
		p.room, r.seats[p.number] = r, p
	}
	return ok
}

func (r *room) tick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed && r.steps.advance(r.mode.Step) && !r.steps.engine.try(r.step) {
		r.close()
	}
	for _, seat := range r.seats {
		if seat != nil {
			seat.client.Refresh()
		}
	}
}

// podiumTime is the break between two rounds.
const podiumTime = 8 * time.Second

func (r *room) step() {
	r.age += r.mode.Step
	switch length := r.mode.Round; {
	case length == 0 || r.age < length:
		r.stepWorld()
	case r.podium == nil:
		r.podium = r.scores(nil, nil, games.Size{})
		slices.SortStableFunc(r.podium, func(a, b Score) int { return b.Best - a.Best })
	case r.age >= length+podiumTime:
		r.nextRound()
	}
}

func (r *room) nextRound() {
	people := r.seats
	r.round, r.age, r.podium = r.round+1, 0, nil
	r.world, r.seats = r.mode.NewWorld(r.seed.Derive(uint64(r.round))), make([]*Seat, len(people))
	for _, p := range people {
		if p != nil {
			p.number, _ = r.world.Join() // it has as many seats as the last
			r.seats[p.number] = p
		}
	}
}

func (r *room) stepWorld() {
	if world, forgives := r.world.(games.ForgivingWorld); forgives {
		for number, seat := range r.seats {
			if seat != nil {
				world.Forgive(number, stepsIn(r.steps.engine.delayOf(seat.client), r.mode.Step))
			}
		}
	}
	r.world.Step()
}

func (r *room) close() {
	r.closed = true
	r.steps.stop()
}

// Leave gives the seat up. The last person to leave closes the room.
func (p *Seat) Leave() {
	p.rooms.mu.Lock()
	defer p.rooms.mu.Unlock()
	r := p.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seats[p.number] != p {
		return
	}
	r.seats[p.number] = nil
	r.world.Leave(p.number)
	if !slices.ContainsFunc(r.seats, func(other *Seat) bool { return other != nil }) {
		r.close()
		p.rooms.open = slices.DeleteFunc(p.rooms.open, func(other *room) bool { return other == r })
	}
}

// Handle passes an input to the world.
func (p *Seat) Handle(in games.Input) {
	p.room.mu.Lock()
	defer p.room.mu.Unlock()
	p.room.world.Handle(p.number, in)
}

// Score is a line of a room's scoreboard.
type Score struct {
	games.Contender
	Name   string
	Mine   bool
	person *Seat
	// LabelX and LabelY are where the name belongs on the field, if Labelled.
	LabelX, LabelY int
	Labelled       bool
}

// Paint draws the world as seen from the seat, and appends the scoreboard, best
// first. Between rounds it draws nothing, and the board is the podium's. It
// appends nothing if the room has closed.
func (p *Seat) Paint(c games.Canvas, board []Score) (_ []Score, round RoomRound) {
	r := p.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed || r.seats[p.number] != p {
		return board, round
	}
	if r.mode.Round > 0 {
		round = RoomRound{Number: r.round, Left: r.mode.Round - r.age}
	}
	if r.podium != nil {
		round.Left, round.Podium = round.Left+podiumTime, true
		for _, score := range r.podium {
			score.Mine = score.person == p
			board = append(board, score)
		}
		return board, round
	}
	r.world.Paint(c, p.number)
	board = r.scores(board, p, c.Size)
	slices.SortStableFunc(board, func(a, b Score) int { return b.Score - a.Score })
	return board, round
}

// RoomRound is where a room's round stands.
type RoomRound struct {
	Number int           // 0 in a world without rounds
	Left   time.Duration // of the round, or of the podium
	Podium bool
}

// scores takes a nil viewer for a board that is nobody's.
func (r *room) scores(board []Score, viewer *Seat, size games.Size) []Score {
	for number, person := range r.seats {
		contender, taken := r.world.Contender(number)
		if !taken {
			continue
		}
		score := Score{Contender: contender, Name: "bot", Mine: person != nil && person == viewer, person: person}
		if person != nil {
			score.Name = person.name
		} else if contender.Name != "" {
			score.Name = contender.Name + " bot"
		}
		if world, labels := r.world.(games.LabelledWorld); labels && viewer != nil {
			score.LabelX, score.LabelY, score.Labelled = world.Label(size, viewer.number, number)
		}
		board = append(board, score)
	}
	return board
}
