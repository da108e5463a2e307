// Package arena runs the shared fields, which players can join and leave at any time, round after round.
package arena

import (
	"slices"
	"sync"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// Fields holds the worlds of the shared modes, and opens more as they fill.
type Fields struct {
	Engine *live.Engine

	mu    sync.Mutex
	open  []*field
	seats map[*live.Client]*Seat
}

type field struct {
	engine *live.Engine
	mode   *games.Mode

	mu     sync.Mutex
	world  games.World
	seats  []*Seat // by seat; nil for a bot or nobody
	steps  live.Ticker
	seed   games.Seed
	round  int
	age    time.Duration // how long ago the round began
	podium []Score       // set between rounds
	closed bool
}

// Seat is a person's seat in a field.
type Seat struct {
	fields *Fields
	field  *field
	number int
	player uint64 // 0 for a guest
	name   string
	client *live.Client
}

// Enter seats a person in the oldest field with space, or in a new one made from the seed. A player has one seat at a time, so the
// seat that they hold in another window is given up. The player is 0 for a guest.
func (fs *Fields) Enter(mode *games.Mode, seed games.Seed, player uint64, name string, client *live.Client) *Seat {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	for _, other := range fs.seats {
		if other.player == player && player != 0 {
			other.leave()
			other.client.Refresh()
		}
	}
	s := &Seat{fields: fs, player: player, name: name, client: client}
	if fs.seats == nil {
		fs.seats = map[*live.Client]*Seat{}
	}
	fs.seats[client] = s
	for _, f := range fs.open {
		if f.mode == mode && f.admit(s) {
			return s
		}
	}
	f := &field{engine: fs.Engine, mode: mode, world: mode.NewWorld(seed), seed: seed, round: 1}
	f.seats = make([]*Seat, f.world.Seats())
	f.steps = fs.Engine.NewTicker(f.tick)
	f.admit(s)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.steps.Start(mode.Step)
	fs.open = append(fs.open, f)
	return s
}

// SeatOf returns the seat that a client holds, or nil.
func (fs *Fields) SeatOf(client *live.Client) *Seat {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	return fs.seats[client]
}

func (f *field) admit(s *Seat) (ok bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return false
	}
	s.number, ok = f.world.Join()
	if ok {
		s.field, f.seats[s.number] = f, s
	}
	return ok
}

func (f *field) tick() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.closed && f.steps.Advance(f.mode.Step) && !f.engine.Try(f.step) {
		f.close()
	}
	for _, seat := range f.seats {
		if seat != nil {
			seat.client.Refresh()
		}
	}
}

// podiumTime is the break between two rounds.
const podiumTime = 8 * time.Second

func (f *field) step() {
	f.age += f.mode.Step
	switch length := f.mode.Round; {
	case length == 0 || f.age < length:
		f.stepWorld()
	case f.podium == nil:
		f.podium = f.scores(nil, nil, games.Size{})
		slices.SortStableFunc(f.podium, func(a, b Score) int { return b.Best - a.Best })
	case f.age >= length+podiumTime:
		f.nextRound()
	}
}

func (f *field) nextRound() {
	people := f.seats
	f.round++
	f.age, f.podium = 0, nil
	f.world = f.mode.NewWorld(f.seed.Derive(uint64(f.round)))
	f.seats = make([]*Seat, len(people))
	for _, s := range people {
		if s != nil {
			s.number, _ = f.world.Join() // This cannot fail: the new world has as many seats as the old world.
			f.seats[s.number] = s
		}
	}
}

func (f *field) stepWorld() {
	if world, forgives := f.world.(games.ForgivingWorld); forgives {
		for number, seat := range f.seats {
			if seat != nil {
				world.Forgive(number, f.engine.StepsOfDelay(seat.client, f.mode.Step))
			}
		}
	}
	f.world.Step()
}

func (f *field) close() {
	f.closed = true
	f.steps.Stop()
}

// Leave gives the seat up. The last person to leave closes the field.
func (s *Seat) Leave() {
	s.fields.mu.Lock()
	defer s.fields.mu.Unlock()
	s.leave()
}

// leave is Leave for a caller who holds the lock of the Fields.
func (s *Seat) leave() {
	f := s.field
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.seats[s.number] != s {
		return
	}
	f.seats[s.number] = nil
	if s.fields.seats[s.client] == s {
		delete(s.fields.seats, s.client)
	}
	f.world.Leave(s.number)
	if !slices.ContainsFunc(f.seats, func(other *Seat) bool { return other != nil }) {
		f.close()
		s.fields.open = slices.DeleteFunc(s.fields.open, func(other *field) bool { return other == f })
	}
}

// Handle passes an input to the world.
func (s *Seat) Handle(in games.Input) {
	s.field.mu.Lock()
	defer s.field.mu.Unlock()
	if s.field.seats[s.number] == s {
		s.field.world.Handle(s.number, in)
	}
}

// Score is a line of a field's scoreboard.
type Score struct {
	games.Contender
	Name   string
	Mine   bool
	person *Seat
	// LabelX and LabelY are where the name belongs on the field, if Labelled.
	LabelX, LabelY int
	Labelled       bool
}

// Paint draws the world as seen from the seat, and appends the scoreboard to board, best first. Between rounds it draws nothing, and
// appends the final scores of the round. If the field has closed, it draws and appends nothing.
func (s *Seat) Paint(c games.Canvas, board []Score) (_ []Score, round Round) {
	f := s.field
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed || f.seats[s.number] != s {
		return board, round
	}
	if f.mode.Round > 0 {
		round = Round{Number: f.round, Left: f.mode.Round - f.age}
	}
	if f.podium != nil {
		round.Left, round.Podium = round.Left+podiumTime, true
		for _, score := range f.podium {
			score.Mine = score.person == s
			board = append(board, score)
		}
		return board, round
	}
	f.world.Paint(c, s.number)
	board = f.scores(board, s, c.Size)
	slices.SortStableFunc(board, func(a, b Score) int { return b.Score - a.Score })
	return board, round
}

// Round is where a field's round stands.
type Round struct {
	Number int           // 0 in a world without rounds
	Left   time.Duration // the time left in the round, or in the break after it
	Podium bool
}

// scores appends a Score for each taken seat to board. If viewer is nil, no score is marked as Mine and none has a label.
func (f *field) scores(board []Score, viewer *Seat, size games.Size) []Score {
	for number, person := range f.seats {
		contender, taken := f.world.Contender(number)
		if !taken {
			continue
		}
		score := Score{Contender: contender, Name: "bot", Mine: person != nil && person == viewer, person: person}
		if person != nil {
			score.Name = person.name
		} else if contender.Name != "" {
			score.Name = contender.Name + " bot"
		}
		if world, labels := f.world.(games.LabelledWorld); labels && viewer != nil {
			score.LabelX, score.LabelY, score.Labelled = world.Label(size, viewer.number, number)
		}
		board = append(board, score)
	}
	return board
}
