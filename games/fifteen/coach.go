package fifteen

import (
	"context"
	"fmt"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
	"github.com/arcade/arcade/games/fifteen/internal/solver"
	"github.com/arcade/arcade/games/internal/speech"
)

type coach struct {
	solver   *solver.Solver
	gapFirst bool // whether Answer aims for the goal with the gap first: 0 1 2 …
}

func newCoach(cacheDir string) games.Coach { return &coach{solver: solver.New(cacheDir)} }

func (c *coach) Solve(ctx context.Context, position []byte) games.Solution {
	b, err := board.Load(position)
	if err != nil || !b.Solvable() {
		return games.Solution{}
	}
	return c.solver.Solve(ctx, b, nil)
}

func (*coach) Distance(position []byte) (moves int, known bool) {
	b, err := board.Load(position)
	if err != nil || b.Side != 3 || !b.Solvable() {
		return 0, false
	}
	return solver.Distance3x3(b), true
}

func (*coach) Describe(position []byte, m games.Move) string {
	b, _ := board.Load(position)
	from, _ := board.Source(b.Side, b.Gap, games.Direction(m))
	return fmt.Sprintf("slide %d %s", b.Tiles[from], speech.Way(games.Direction(m)))
}
