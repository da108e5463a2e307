// Package solver finds the way home from a sliding puzzle's board.
package solver

import (
	"context"
	"sync"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/games/fifteen/internal/board"
)

// Solver is safe for concurrent use.
type Solver struct {
	cacheDir string
	prepare  sync.Once
	ready    chan struct{}
	guide    guide
}

// New leaves all work until it is asked. It keeps its tables in cacheDir, unless that is empty.
func New(cacheDir string) *Solver { return &Solver{cacheDir: cacheDir, ready: make(chan struct{})} }

// awaitGuide starts building on first need. The work goes on for the next
// question even if this one cannot wait.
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

// Solve takes a solvable board. When ctx ends it settles for a way that may not
// be the shortest. A long search calls progress now and then, unless that is nil.
func (s *Solver) Solve(ctx context.Context, b *board.Board, progress func(string)) games.Solution {
	if b.Side == 4 && b.Manhattan() > 0 && s.awaitGuide(ctx) {
		if way, found := s.guide.shortest(ctx, b, progress); found {
			return games.Solution{Moves: way, Optimal: true}
		}
	}
	way := byStages(b)
	return games.Solution{Moves: way, Optimal: b.Side == 3 || b.Side == 4 && len(way) == 0}
}
