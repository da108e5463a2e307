package snake

import (
	"errors"
	"slices"

	"github.com/arcade/arcade/games"
)

const (
	startLength = 3
	maxQueued   = 3

	hitWall = "Hit the wall"
	bitTail = "Bit your own tail"
)

var (
	errNoTurn   = errors.New("that is no turn")
	errTooQuick = errors.New("too many turns in one step")
)

type point struct{ x, y int8 }

func (p point) towards(d games.Direction) point {
	dx, dy := d.Delta()
	return point{p.x + int8(dx), p.y + int8(dy)}
}

func (p point) distance(q point) int { return int(max(p.x-q.x, q.x-p.x)) + int(max(p.y-q.y, q.y-p.y)) }

type field struct{ w, h int }

func (f field) holds(p point) bool { return p.x >= 0 && int(p.x) < f.w && p.y >= 0 && int(p.y) < f.h }

func (f field) draw(r *games.Rand) point {
	cell := r.IntN(f.w * f.h)
	return point{int8(cell % f.w), int8(cell / f.w)}
}

// body is one snake: where it lies, and the turns that it has yet to make.
type body struct {
	cells   []point // head first
	heading games.Direction
	turns   []games.Direction
	vacated point // the cell that the tail last left; the tail is drawn as if it were still joined to that cell
}

func newBody(head point, heading games.Direction) body {
	b := body{heading: heading}
	for p := head; len(b.cells) < startLength; p = p.towards(heading.Opposite()) {
		b.cells = append(b.cells, p)
	}
	return b
}

// turn queues a turn. It compares the turn with the last turn in the queue, so two quick turns make a U-turn, while a reversal or the
// repeat of a held key is refused.
func (b *body) turn(m games.Move) error {
	d, last := games.Direction(m), b.heading
	if len(b.turns) > 0 {
		last = b.turns[len(b.turns)-1]
	}
	if d > games.Left || d == last || d == last.Opposite() {
		return errNoTurn
	}
	if len(b.turns) == maxQueued {
		return errTooQuick
	}
	b.turns = append(b.turns, d)
	return nil
}

// aim makes the next queued turn and returns the cell that the head will enter.
func (b *body) aim() point {
	if len(b.turns) > 0 {
		b.heading = b.turns[0]
		b.turns = slices.Delete(b.turns, 0, 1)
	}
	return b.cells[0].towards(b.heading)
}

// blocks reports whether the body will still lie on p after this step.
func (b *body) blocks(p point, growing bool) bool {
	if growing {
		return slices.Contains(b.cells, p)
	}
	return slices.Contains(b.cells[:len(b.cells)-1], p)
}

func (b *body) advance(head point, growing bool) {
	if growing {
		b.cells = append(b.cells, point{})
	} else {
		b.vacated = b.cells[len(b.cells)-1]
	}
	copy(b.cells[1:], b.cells)
	b.cells[0] = head
}

func (b *body) eaten() int { return len(b.cells) - startLength }
