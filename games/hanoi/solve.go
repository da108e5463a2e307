package hanoi

import (
	"context"
	"fmt"
	"strings"

	"github.com/arcade/arcade/games"
)

type coach struct{}

func (coach) Solve(_ context.Context, position []byte) games.Solution {
	return games.Solution{Moves: gather(position, goalPeg), Optimal: true}
}

// gather returns the fewest moves that bring the given rings to one peg.
func gather(position []byte, peg byte) (way []games.Move) {
	pegOf := append([]byte(nil), position...)
	var bring func(rings int, to byte)
	bring = func(rings int, to byte) {
		for ring := rings - 1; ring >= 0; ring-- {
			if from := pegOf[ring]; from != to {
				bring(ring, pegs-from-to)
				way, pegOf[ring] = append(way, move(int(from), int(to))), to
			}
		}
	}
	bring(len(pegOf), peg)
	return way
}

func (coach) Distance(position []byte) (moves int, known bool) { return distance(position), true }

func (coach) Describe(_ []byte, m games.Move) string {
	from, to := ends(m)
	return fmt.Sprintf("peg %d to peg %d", from+1, to+1)
}

type answer struct {
	Rings    int         `json:"rings"`
	Position [pegs][]int `json:"position"` // each peg's rings, from the bottom
	Solvable bool        `json:"solvable"`
	Optimal  bool        `json:"optimal"`
	Length   int         `json:"length"`
	Moves    string      `json:"moves"`
}

func (coach) Answer(_ context.Context, position []byte, _ func(string)) games.Answer {
	way := gather(position, goalPeg)
	a := answer{Rings: len(position), Position: [pegs][]int{{}, {}, {}}, Solvable: true, Optimal: true, Length: len(way)}
	for ring := len(position); ring > 0; ring-- {
		a.Position[position[ring-1]] = append(a.Position[position[ring-1]], ring)
	}
	var moves []byte
	for _, m := range way {
		from, to := ends(m)
		moves = append(moves, ' ', '1'+byte(from), '1'+byte(to))
	}
	a.Moves = strings.TrimSpace(string(moves))
	return a
}

func (a answer) String() string {
	position := strings.NewReplacer("] [", "/", "[", "", "]", "", " ", ",").Replace(fmt.Sprint(a.Position))
	switch a.Length {
	case 0:
		return position + ": 0 moves: it is solved"
	case 1:
		return position + ": 1 move, the shortest: " + a.Moves
	default:
		return fmt.Sprintf("%s: %d moves, the shortest: %s", position, a.Length, a.Moves)
	}
}
