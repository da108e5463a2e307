package fifteen

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/arcade/arcade/games"
)

type coach struct {
	cacheDir string
	prepare  sync.Once
	ready    chan struct{}
	guide    guide
}

func newCoach(cacheDir string) games.Coach {
	return &coach{cacheDir: cacheDir, ready: make(chan struct{})}
}

// awaitGuide starts building on first need. The work goes on for the next
// question even if this one cannot wait.
func (c *coach) awaitGuide(ctx context.Context) bool {
	c.prepare.Do(func() {
		go func() {
			c.guide = guide{patterns: obtainPatterns(c.cacheDir), detours: findDetours()}
			close(c.ready)
		}()
	})
	select {
	case <-c.ready:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

func (c *coach) Solve(ctx context.Context, position []byte) games.Solution {
	b, err := load(position)
	if err != nil || !b.solvable() {
		return games.Solution{}
	}
	return c.solve(ctx, b, nil)
}

func (c *coach) solve(ctx context.Context, b *board, progress func(string)) games.Solution {
	if b.side == 4 && b.manhattan() > 0 && c.awaitGuide(ctx) {
		if way, found := c.guide.shortest(ctx, b, progress); found {
			return games.Solution{Moves: way, Optimal: true}
		}
	}
	way := byStages(b)
	return games.Solution{Moves: way, Optimal: b.side == 3 || b.side == 4 && len(way) == 0}
}

func (*coach) Distance(position []byte) (moves int, known bool) {
	b, err := load(position)
	if err != nil || b.side != 3 || !b.solvable() {
		return 0, false
	}
	return smallDistance(b), true
}

func (*coach) Describe(position []byte, m games.Move) string {
	b, _ := load(position)
	from, _ := source(b.side, b.gap, games.Direction(m))
	return fmt.Sprintf("slide %d %s", b.tiles[from], [...]string{"up", "right", "down", "left"}[m])
}

type answer struct {
	Board    []int `json:"board"`
	Solvable bool  `json:"solvable"`
	*solutionJSON

	board *board
}

type solutionJSON struct {
	Optimal bool   `json:"optimal"`
	Length  int    `json:"length"`
	Moves   string `json:"moves"`
}

func (c *coach) Answer(ctx context.Context, position []byte, progress func(string)) games.Answer {
	b, _ := load(position)
	a := answer{Solvable: b.solvable(), board: b}
	for _, tile := range position {
		a.Board = append(a.Board, int(tile))
	}
	if a.Solvable {
		found := c.solve(ctx, b, func(text string) { progress(a.tiles() + ": " + text) })
		letters := make([]byte, len(found.Moves))
		for i, m := range found.Moves {
			letters[i] = "URDL"[m]
		}
		a.solutionJSON = &solutionJSON{Optimal: found.Optimal, Length: len(letters), Moves: string(letters)}
	}
	return a
}

func (a answer) tiles() string { return strings.Trim(fmt.Sprint(a.Board), "[]") }

func (a answer) String() string {
	switch {
	case !a.Solvable:
		return a.tiles() + ": cannot be solved. " + a.board.explainParity()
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

// explainParity names a swap of two tiles in the wrong order; any swap would do.
func (b *board) explainParity() string {
	parity := fmt.Sprintf("pairs of tiles in the wrong order: %d", b.inversions())
	if b.side%2 == 0 {
		parity += fmt.Sprintf(", plus the gap's row %d, makes %d", b.gap/b.side+1, b.inversions()+b.gap/b.side+1)
	}
	tiles := slices.DeleteFunc(b.Position(), func(tile byte) bool { return tile == 0 })
	i := len(tiles) - 1
	for i > 1 && tiles[i-1] < tiles[i] {
		i--
	}
	return fmt.Sprintf("Its parity is odd (%s), and no move changes that. Swap %d and %d to mend it.", parity, min(tiles[i], tiles[i-1]), max(tiles[i], tiles[i-1]))
}
