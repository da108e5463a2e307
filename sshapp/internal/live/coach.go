package live

import (
	"context"
	"runtime"
	"time"

	"github.com/arcade/arcade/games"
)

// Coaches holds each game's coach. It limits how many searches run at once, so that they do not slow down the games.
type Coaches struct {
	byGame   map[*games.Game]games.Coach
	deadline time.Duration
	searches chan struct{}
	guesses  chan struct{}
}

// NewCoaches creates the coaches of the games. It allows one search for each core but one. deadline is how long a search may take,
// including the time that it waits for its turn.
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

// Of returns a game's coach, or nil. To search for a solution, use Coaches.Solve, which applies the limits.
func (c *Coaches) Of(game *games.Game) games.Coach { return c.byGame[game] }

// Budget limits the time that one visitor's searches may take.
type Budget interface {
	AwaitSearch(context.Context) error
	ChargeSearch(time.Duration)
}

// Solve returns the best solution that the coach can find before the deadline. It fails only if ctx ends.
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
		// The deadline has passed, so the coach will give a quick answer without a search. Even those are worked out one at a time, or a
		// crowd whose deadlines pass together would take every core.
		c.guesses <- struct{}{}
		defer func() { <-c.guesses }()
	}
	if ctx.Err() != nil {
		return games.Solution{}, ctx.Err()
	}
	defer func(began time.Time) { budget.ChargeSearch(time.Since(began)) }(time.Now())
	return coach.Solve(timed, position), ctx.Err()
}
