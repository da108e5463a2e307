package snake

import (
	"errors"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
)

// solo is a game of one snake. A move is the games.Direction to turn to.
type solo struct {
	field
	snake   body
	seed    games.Seed
	rabbit  point
	started bool
	outcome games.Outcome
	reason  string
}

// load reads a position of four bytes: the field's width and height, and the head's column and row. The snake faces right.
func load(position []byte, seed games.Seed) (*solo, error) {
	if len(position) != 4 || slices.Max(position) > 100 {
		return nil, errors.New("a deal of Snake is a field and a place on it")
	}
	s := &solo{
		field: field{int(position[0]), int(position[1])},
		snake: newBody(point{int8(position[2]), int8(position[3])}, games.Right),
		seed:  seed,
	}
	if !s.holds(s.snake.cells[0]) || !s.holds(s.snake.cells[startLength-1]) {
		return nil, errors.New("the snake lies outside the field")
	}
	s.placeRabbit()
	return s, nil
}

// placeRabbit puts the next rabbit on a free cell. Each rabbit has a random sequence of its own. So if one player's snake happens to
// cover a rabbit's first choice of cell, the later rabbits still appear where they do for everyone else.
func (s *solo) placeRabbit() {
	if len(s.snake.cells) == s.w*s.h {
		s.outcome = games.Won
		return
	}
	r := games.NewRand(s.seed.Derive(uint64(s.snake.eaten())))
	for s.rabbit = s.draw(r); slices.Contains(s.snake.cells, s.rabbit); {
		s.rabbit = s.draw(r)
	}
}

func (s *solo) Apply(m games.Move) error {
	// Going straight ahead is not a turn, but it is accepted as the move that starts the run.
	if s.started || games.Direction(m) != s.snake.heading {
		if err := s.snake.turn(m); err != nil {
			return err
		}
	}
	s.started = true
	return nil
}

func (s *solo) Step() {
	s.started = true
	head := s.snake.aim()
	eats := head == s.rabbit
	switch {
	case !s.holds(head):
		s.outcome, s.reason = games.Lost, hitWall
	case s.snake.blocks(head, eats):
		s.outcome, s.reason = games.Lost, bitTail
	default:
		s.snake.advance(head, eats)
		if eats {
			s.placeRabbit()
		}
	}
}

func (s *solo) Status() games.Status {
	return games.Status{Outcome: s.outcome, Reason: s.reason, Score: s.snake.eaten()}
}

// Stage implements games.Staged. Each stage is ten rabbits.
func (s *solo) Stage() (n int, name string) {
	n = s.snake.eaten() / 10
	return n, "Rabbits " + strconv.Itoa(10*n+1) + "-" + strconv.Itoa(10*n+10)
}

func (s *solo) Clone() games.Cloner {
	clone := *s
	clone.snake.cells, clone.snake.turns = slices.Clone(s.snake.cells), slices.Clone(s.snake.turns)
	return &clone
}
