package text

import (
	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/live"
)

func (g *game) teacher() games.Teacher {
	teacher, _ := g.Coaches.Of(g.mode.Game).(games.Teacher)
	return teacher
}

// acceptHelp marks the run as helped, which makes it practice, and reports whether help may be given. It reports false if the player must
// first confirm that.
func (g *game) acceptHelp(word string) bool {
	if g.warnsOfForfeit(word, "with help it earns nothing") {
		return false
	}
	ranked := g.attempt.Verdict(g.attempt.Snapshot()) == verdict.Ranked
	if g.complain(g.attempt.Apply(g.visitor.Client, games.MarkTip)) {
		return false
	}
	if ranked {
		g.say("This run is now practice.")
	}
	return true
}

func (g *game) tip() {
	coach := g.Coaches.Of(g.mode.Game)
	switch {
	case coach == nil && !g.attempt.Advises():
		g.say(g.mode.Game.Title + " has no tips.")
	case !g.acceptHelp("tip"):
	case coach == nil:
		g.move([]string{"tip"})
	default:
		if moves := g.nextMoves(); len(moves) > 0 {
			g.say(words.Sentence(coach.Describe(g.attempt.Position(), moves[0])))
		}
	}
}

// nextMoves returns the coach's next moves: those for the method's current goal if the method is on, and otherwise a solution.
func (g *game) nextMoves() []games.Move {
	if g.goal != "" {
		return g.teacher().Goal(g.attempt.Position()).Moves
	}
	if len(g.plan) == 0 {
		g.wait(func() {
			// This fails only when the conversation is ending.
			found, _ := g.Coaches.Solve(g.ctx, g.visitor.Budget, g.mode.Game, g.attempt.Position())
			g.plan = found.Moves
		})
	}
	return g.plan
}

func (g *game) method() {
	if g.teacher() == nil {
		g.say(g.mode.Game.Title + " has no method to teach.")
	} else if g.acceptHelp("method") {
		goal := g.teacher().Goal(g.attempt.Position())
		g.goal = goal.Text
		g.say(goal.Text + ". " + goal.Why)
	}
}

// follow updates the coach's plan after the player's moves. If the method is on, it says the next goal when the goal has changed.
func (g *game) follow(made live.Made) {
	g.plan, _ = made.Follow(g.mode.Game, g.plan)
	if g.goal == "" || len(made) == 0 {
		return
	}
	if goal := g.teacher().Goal(g.attempt.Position()); goal.Text != g.goal {
		g.goal = goal.Text
		g.say("Next goal: " + goal.Text)
	}
}
