package live

import (
	"context"
	"runtime"
	"time"

	"github.com/arcade/arcade/games"
)

// Coaches shares the machine between everyone's questions and everyone's games.
type Coaches struct {
	byGame   map[*games.Game]games.Coach
	deadline time.Duration
	searches chan struct{}
	guesses  chan struct{}
}

// NewCoaches allows a search on every core but one. Waiting counts towards the deadline.
func NewCoaches(all []*games.Game, cacheDir string, deadline time.Duration) *Coaches {
	c := &Coaches{
		byGame:   map[*games.Game]games.Coach{},
		deadline: deadline,
		searches: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1)),
		guesses:  make(chan struct{}, 1),
	}
	for _, game := range all {
		if game.NewCoach != nil {
			c.byGame[game] = game.NewCoach(cacheDir)
		}
	}
	return c
}

// Of returns a game's coach, or nil. Searches go through Solve.
func (c *Coaches) Of(game *games.Game) games.Coach { return c.byGame[game] }

// Budget is who pays for a search.
type Budget interface {
	AwaitSearch(context.Context) error
	ChargeSearch(time.Duration)
}

// Solve returns the best way that can be found in time. It fails only if ctx ends.
func (c *Coaches) Solve(ctx context.Context, budget Budget, game *games.Game, position []byte) (games.Solution, error) {
	coach := c.byGame[game]
	if _, instant := coach.Distance(position); instant {
		return coach.Solve(ctx, position), ctx.Err()
	}
	timed, cancel := context.WithTimeout(ctx, c.deadline)
	defer cancel()
	searches := c.searches
	if budget.AwaitSearch(timed) != nil {
		searches = nil
	}
	select {
	case searches <- struct{}{}:
		defer func() { <-c.searches }()
	case <-timed.Done():
		// Quick answers take turns too, or a crowd's would all come at once.
		c.guesses <- struct{}{}
		defer func() { <-c.guesses }()
	}
	if ctx.Err() != nil {
		return games.Solution{}, ctx.Err()
	}
	defer func(began time.Time) { budget.ChargeSearch(time.Since(began)) }(time.Now())
	return coach.Solve(timed, position), ctx.Err()
}
