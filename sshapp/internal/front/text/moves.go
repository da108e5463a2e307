package text

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/live"
)

// movesIn returns the words of each move in a line. A line that is not made of several moves stays whole.
func (g *game) movesIn(said []string) [][]string {
	if view, chains := g.view.(games.ChainingView); chains {
		if moves := view.Split(said); len(moves) > 1 {
			return moves
		}
	}
	return [][]string{said}
}

// move passes a line to the game, and reports whether the line was meant for it. Of several moves, it stops at the first that is refused.
func (g *game) move(said []string) (known bool) {
	moves := g.movesIn(said)
	if len(moves) > games.MovesInALine {
		g.say(fmt.Sprintf("A line takes up to %d moves, so none was made.", games.MovesInALine))
		return true
	}
	before := g.attempt.Snapshot().Result
	answers, made, err := g.makeMoves(moves)
	if errors.Is(err, games.ErrUnheard) && len(moves) == 1 {
		known = g.meantForGame(said)
		if known {
			g.say("That is no move. Type help to hear them.")
		}
		return known
	}
	if !g.playing() {
		g.sayResult(strings.Join(answers[max(0, len(answers)-1):], ""))
		return true
	}
	if len(answers) > 0 {
		g.say(g.cheerSince(before) + cmp.Or(strings.Join(strings.Fields(strings.Join(answers, " ")), " "), "OK."))
	}
	if err != nil && len(moves) > 1 {
		err = fmt.Errorf("stopped at move %d, %s: %w", len(answers)+1, strings.Join(moves[len(answers)], " "), words.ForPlayer(err))
	}
	g.complain(err)
	g.follow(made)
	return true
}

// makeMoves returns an answer for each move, up to the end of the run or the first move that is refused.
func (g *game) makeMoves(moves [][]string) (answers []string, all live.Made, err error) {
	for _, move := range moves {
		answer, made, err := g.attempt.Hear(g.visitor.Client, g.view, move, g.visitor.Settings().Brief)
		if all = append(all, made...); err != nil {
			return answers, all, err
		}
		if answers = append(answers, answer); !g.playing() {
			break
		}
	}
	return answers, all, nil
}

// cheerSince returns the cheers for the milestones that the run has reached since an earlier result, each followed by a space.
func (g *game) cheerSince(before games.Result) (cheers string) {
	for _, m := range g.mode.Milestones {
		if m.Cheer != "" && !m.Reached(before) && m.Reached(g.attempt.Snapshot().Result) {
			cheers += m.Cheer + " "
		}
	}
	return cheers
}

func (c *conversation) setBrief(brief bool) {
	c.visitor.ChangeSettings(func(s *persist.Settings) { s.Brief = brief })
	if brief {
		c.say("Moves now get a word or two. The word full ends that.")
	} else {
		c.say("Moves now get full answers.")
	}
}
