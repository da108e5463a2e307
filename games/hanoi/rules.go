package hanoi

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/arcade/arcade/games"
)

const (
	pegs     = 3
	goalPeg  = 2
	maxRings = 10

	dailyRings    = 7
	dailyDistance = 64
	mixedRings    = 5
	mixedDistance = 20
)

// towers is a position: the peg of each ring, smallest first. The rings on a
// peg can lie in only one order, so every such list is legal.
type towers struct {
	pegOf []byte
	par   int
}

func move(from, to int) games.Move { return games.Move(from*pegs + to) }

func ends(m games.Move) (from, to int) { return int(m) / pegs, int(m) % pegs }

func load(position []byte) (*towers, error) {
	if len(position) < 1 || len(position) > maxRings {
		return nil, fmt.Errorf("a tower has 1 to %d rings, not %d", maxRings, len(position))
	}
	if peg := slices.Max(position); peg >= pegs {
		return nil, fmt.Errorf("there is no peg %d", int(peg)+1)
	}
	return &towers{pegOf: slices.Clone(position), par: distance(position)}, nil
}

// scatter deals rings onto more than one peg, in a position that is at least the given number of moves from the goal.
func scatter(r *games.Rand, rings, moves int) []byte {
	pegOf := make([]byte, rings)
	for slices.Min(pegOf) == slices.Max(pegOf) || distance(pegOf) < moves {
		for ring := range pegOf {
			pegOf[ring] = byte(r.IntN(pegs))
		}
	}
	return pegOf
}

// Position returns the peg of each ring, smallest first.
func (t *towers) Position() []byte { return slices.Clone(t.pegOf) }

// top returns the size of the top ring on a peg, where 1 is the smallest, or 0 if the peg is empty.
func (t *towers) top(peg int) int { return slices.Index(t.pegOf, byte(peg)) + 1 }

func errEmpty(peg int) error { return fmt.Errorf("peg %d is empty", peg+1) }

func (t *towers) Apply(m games.Move) error {
	from, to := ends(m)
	if from >= pegs || from == to {
		return errors.New("a ring moves from one peg to another")
	}
	ring, below := t.top(from), t.top(to)
	if ring == 0 {
		return errEmpty(from)
	}
	if below != 0 && below < ring {
		return fmt.Errorf("ring %d cannot lie on the smaller %d", ring, below)
	}
	t.pegOf[ring-1] = byte(to)
	return nil
}

func (t *towers) Status() games.Status {
	left := distance(t.pegOf)
	status := games.Status{Par: t.par, Goal: t.par, Done: max(0, t.par-left)}
	if left == 0 {
		status.Outcome = games.Won
	}
	return status
}

// distance returns the fewest moves to the goal. A ring that is off its target
// moves once, after the smaller ones have gathered on the third peg.
func distance(pegOf []byte) int {
	moves, target := 0, byte(goalPeg)
	for ring, peg := range slices.Backward(pegOf) {
		if peg != target {
			moves += 1 << ring
			target = pegs - peg - target
		}
	}
	return moves
}

// Stage implements games.Staged. A stage ends when the largest ring that is not on the goal peg gets there. The three smallest rings
// share the last stage.
func (t *towers) Stage() (n int, name string) {
	for ring := len(t.pegOf); ring >= min(4, len(t.pegOf)); ring-- {
		if t.pegOf[ring-1] != goalPeg {
			return n, "Ring " + strconv.Itoa(ring) + " home"
		}
		n++
	}
	return n, "The rest"
}
