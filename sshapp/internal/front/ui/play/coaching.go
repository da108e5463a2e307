package play

import (
	"context"
	"fmt"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/ui/screen"
	"github.com/arcade/arcade/sshapp/internal/front/ui/widget"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// coachPace returns how long the coach takes over each of n moves.
func coachPace(n int) time.Duration {
	if n > 100 {
		return 200 * time.Millisecond
	}
	return 400 * time.Millisecond
}

// coaching is the state of the coach's help in one run: a tip that is on show, or the coach finishing the run.
type coaching struct {
	// plan leads from the present position to the goal. It is kept for as long as the player follows it. The coach's solutions are not
	// always the shortest, so asking afresh after each move could lead in circles.
	plan      games.Solution
	showing   bool
	finishing bool
	nextMove  time.Time
	search    search
}

func (c *coaching) dismiss() {
	c.search.stop()
	*c = coaching{}
}

// follow keeps the plan in step with the player's moves.
func (c *coaching) follow(game *games.Game, made live.Made) {
	if rest, kept := made.Follow(game, c.plan.Moves); !kept {
		c.dismiss()
	} else if len(made) > 0 {
		c.plan.Moves, c.showing = rest, false
	}
}

// consult records in the run that the player had help. It then shows the coach's next move, or has the coach finish the run.
func (c *coaching) consult(s *playingScreen, finish bool) {
	if s.attempt.Apply(s.Player.Client, games.MarkTip) != nil {
		return
	}
	c.showing, c.finishing = true, finish
	c.nextMove = s.Now.Add(coachPace(0))
	if finish {
		s.field.View = s.mode.Game.NewView() // a new view drops any piece that the player has lifted
	}
	if len(c.plan.Moves) > 0 || c.search.running() {
		return
	}
	c.search.start(s.setup, s.attempt.Position(), func(found games.Solution) { c.plan = found })
}

// search is a coach's search for a solution, which runs in the background.
type search struct{ cancel context.CancelFunc }

func (q *search) running() bool { return q.cancel != nil }

// stop ends the search, and drops its answer.
func (q *search) stop() {
	if q.running() {
		q.cancel()
	}
	q.cancel = nil
}

func (q *search) start(s *setup, position []byte, then func(games.Solution)) {
	ctx, cancel := context.WithCancel(s.Context)
	q.cancel = cancel
	s.Send(screen.Work(func() func() {
		found, err := s.Coaches.Solve(ctx, s.Player.Budget, s.mode.Game, position)
		return func() {
			if err == nil && ctx.Err() == nil {
				q.stop()
				then(found)
			}
		}
	}))
}

// piece is a widget.Pointer that highlights the piece which the present tip names.
func (c *coaching) piece(view games.LightingView, s games.State) games.Goal {
	if !c.showing || c.finishing || len(c.plan.Moves) == 0 {
		return games.Goal{}
	}
	return games.Goal{Piece: view.Piece(s, c.plan.Moves[0])}
}

// moveIfDue makes the coach's next move when it is due, while the coach is finishing the run.
func (c *coaching) moveIfDue(s *playingScreen) {
	if !c.finishing || len(c.plan.Moves) == 0 || s.Now.Before(c.nextMove) {
		return
	}
	c.nextMove = s.Now.Add(coachPace(len(c.plan.Moves)))
	if s.Complain(s.attempt.Apply(s.Player.Client, c.plan.Moves[0])) {
		c.dismiss()
		return
	}
	c.plan.Moves = c.plan.Moves[1:]
}

func (c *coaching) paint(s *playingScreen, p *widget.Page) {
	left := len(c.plan.Moves)
	switch {
	case c.search.running():
		p.Suggest("The coach is thinking…", games.Accent)
	case left == 0:
	case c.finishing:
		p.ExpireAt(c.nextMove)
		p.Suggest(fmt.Sprintf("Coach: %d to go. Any key stops.", left), games.Accent)
	case c.showing:
		move := words.Sentence(s.Coaches.Of(s.mode.Game).Describe(s.attempt.Position(), c.plan.Moves[0]))
		if c.plan.Optimal {
			p.Suggest(fmt.Sprintf("Best: %s · %d to go", move, left), games.Accent)
		} else {
			p.Suggest(fmt.Sprintf("Good: %s · about %d to go", move, left), games.Accent)
		}
	}
}

// askForHelp calls help. If the run could still be ranked, it first asks the player to confirm, since help makes the run practice.
func (s *playingScreen) askForHelp(g live.Snapshot, help func()) {
	if s.attempt.Verdict(g) != verdict.Ranked {
		help()
		return
	}
	text := "A run with help is practice, and is never ranked."
	if s.attempt.FirstTry() {
		text = "This is your ranked try at the daily, and with help it earns nothing."
	}
	s.ask("Ask the coach?", text, help)
}
