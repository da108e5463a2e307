// Package solver finds the moves that solve a sliding puzzle.
package solver

import (
	"context"
	"sync"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// Solver solves boards of every size. It is safe for concurrent use.
type Solver struct {
	cacheDir string
	prepare  sync.Once
	ready    chan struct{}
	guide    guide
}

// New returns a Solver that builds its tables when a search first needs them. It caches the tables in cacheDir, unless cacheDir is
// empty.
func New(cacheDir string) *Solver { return &Solver{cacheDir: cacheDir, ready: make(chan struct{})} }

// awaitGuide waits for the search's tables, and reports whether they were ready before ctx ended. The first call starts building them.
// The building goes on even if ctx ends, so that a later search finds them ready.
func (s *Solver) awaitGuide(ctx context.Context) bool {
	s.prepare.Do(func() {
		go func() {
			s.guide = guide{patterns: obtainPatterns(s.cacheDir), detours: findDetours()}
			close(s.ready)
		}()
	})
	select {
	case <-s.ready:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// Solve returns a solution for a solvable board. It is the shortest on 3×3, and on 4×4 unless ctx ends first. A long search calls
// progress now and then, unless progress is nil.
func (s *Solver) Solve(ctx context.Context, b *board.Board, progress func(string)) games.Solution {
	if b.Side == 4 && b.Manhattan() > 0 && s.awaitGuide(ctx) {
		if way, found := s.guide.shortest(ctx, b, progress); found {
			return games.Solution{Moves: way, Optimal: true}
		}
	}
	way := byStages(b)
	return games.Solution{Moves: way, Optimal: b.Side == 3 || b.Side == 4 && len(way) == 0}
}
