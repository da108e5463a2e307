package fifteen

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
	"github.com/arcade/arcade/games/fifteen/internal/notation"
)

type answer struct {
	Board    []int `json:"board"`
	Solvable bool  `json:"solvable"`
	*solutionJSON

	board    *board.Board
	gapFirst bool
}

type solutionJSON struct {
	Optimal bool   `json:"optimal"`
	Length  int    `json:"length"`
	Moves   string `json:"moves"`
}

func (c *coach) Answer(ctx context.Context, position []byte, progress func(string)) games.Answer {
	b, _ := board.Load(position)
	a, directions := answer{board: b, gapFirst: c.gapFirst}, "URDL"
	if c.gapFirst {
		b, directions = upsideDown(position), "DLUR"
	}
	a.Solvable = b.Solvable()
	for _, tile := range position {
		a.Board = append(a.Board, int(tile))
	}
	if a.Solvable {
		found := c.solver.Solve(ctx, b, func(text string) { progress(a.tiles() + ": " + text) })
		letters := make([]byte, len(found.Moves))
		for i, m := range found.Moves {
			letters[i] = directions[m]
		}
		a.solutionJSON = &solutionJSON{Optimal: found.Optimal, Length: len(letters), Moves: string(letters)}
	}
	return a
}

func (a answer) tiles() string { return strings.Trim(fmt.Sprint(a.Board), "[]") }

func (a answer) String() string {
	switch {
	case !a.Solvable:
		return a.tiles() + ": cannot be solved. " + a.explainParity()
	case a.Length == 0:
		return a.tiles() + ": 0 moves: it is solved"
	case a.Length == 1 && a.Optimal:
		return a.tiles() + ": 1 move, the shortest: " + a.Moves
	case a.Optimal:
		return fmt.Sprintf("%s: %d moves, the shortest: %s", a.tiles(), a.Length, a.Moves)
	default:
		return fmt.Sprintf("%s: %d moves, and there may be a shorter way: %s", a.tiles(), a.Length, a.Moves)
	}
}

// explainParity says why the board cannot be solved. Swapping any two tiles would mend it, so it suggests two that are in the wrong
// order.
func (a answer) explainParity() string {
	b, row, otherGoal := a.board, a.board.Gap/a.board.Side+1, " Or, if it is meant to end with the gap first, add --gap-first."
	rowIs := "the gap's row"
	if a.gapFirst {
		row, rowIs, otherGoal = row-1, "the rows above the gap,", " Or, if it is meant to end with the gap last, leave out --gap-first."
	}
	parity := fmt.Sprintf("pairs of tiles in the wrong order: %d", b.Inversions())
	if b.Side%2 == 0 {
		parity += fmt.Sprintf(", plus %s %d, makes %d", rowIs, row, b.Inversions()+row)
	} else {
		// When the side is odd, a board that cannot reach one goal cannot reach the other either.
		otherGoal = ""
	}
	tiles := slices.DeleteFunc(b.Position(), func(tile byte) bool { return tile == 0 })
	i := len(tiles) - 1
	for i > 1 && tiles[i-1] < tiles[i] {
		i--
	}
	return fmt.Sprintf("Its parity is odd (%s), and no move changes that. Swap %d and %d to mend it.",
		parity, min(tiles[i], tiles[i-1]), max(tiles[i], tiles[i-1])) + otherGoal
}

func (*coach) Usage() string {
	return `a board of 9, 16 or 25 tiles, row by row: "1 2 3 4 5 6 0 7 8", a grid of lines, 123456078 or 123456789abcde0f.
The gap is 0, _, ., x, an empty cell or the highest number. Each letter of the answer is the way that a tile slides.`
}

func (*coach) Read(lines iter.Seq[games.Line]) iter.Seq2[[]byte, error] { return notation.Read(lines) }

func (c *coach) Variants() []games.Variant {
	return []games.Variant{
		{Name: "gap-first", Usage: "aim for the goal with the gap first: 0 1 2 …", Solver: &coach{solver: c.solver, gapFirst: true}},
	}
}

// upsideDown rotates the board by half a turn and numbers its tiles backwards. That turns the goal with the gap first into the usual
// goal with the gap last.
func upsideDown(position []byte) *board.Board {
	turned := make([]byte, len(position))
	for cell, tile := range position {
		turned[len(position)-1-cell] = byte((len(position) - int(tile)) % len(position))
	}
	b, _ := board.Load(turned)
	return b
}
