package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/words"
	"github.com/arcade/arcade/sshapp/internal/front/outcome"
)

// spokenTime writes a time in words, to the second.
func spokenTime(d time.Duration) string {
	seconds := words.Count(int(d/time.Second%60), "seconds")
	if d < time.Minute {
		return seconds
	}
	return words.Count(int(d/time.Minute), "minutes") + " " + seconds
}

func (g *game) sayStatus() {
	s, game := g.attempt.Snapshot(), g.mode.Game
	parts := []string{words.Count(s.Moves, results.MoveUnit(game)), spokenTime(s.Time)}
	if g.mode.Scored() {
		parts = slices.Insert(parts, 0, words.Count(s.Score, results.ScoreUnit(game)))
	}
	if s.Par > 0 {
		parts = append(parts, fmt.Sprint("the fewest moves are ", s.Par))
	}
	for _, f := range game.FiguresIn(games.InPlay) {
		parts = append(parts, f.Name+" "+f.Of(s.Result))
	}
	if s.Goal > 0 {
		parts = append(parts, fmt.Sprint(100*s.Done/s.Goal, " percent done"))
	}
	g.say(strings.Join(parts, ", "), g.whyUnranked(g.attempt.Verdict(s)))
}

func (g *game) whyUnranked(v verdict.Verdict) string {
	if v == verdict.Ranked || outcome.SelfEvident(v) {
		return ""
	}
	return outcome.NotRanked + ". " + words.Sentence(outcome.WhyUnranked(g.Runs.Rules(), v))
}

// sayResult tells the player the result of a run that has ended, once, and reports whether it did. The answer is the game's reply to the
// last move, which may say why the run ended.
func (g *game) sayResult(answer string) bool {
	if g.playing() || g.told {
		return false
	}
	g.told = true
	s, report := g.attempt.Snapshot(), g.attempt.Report()
	switch result := results.Text(g.mode, report.Run); {
	case s.Outcome == games.Won:
		g.say("Solved in " + result)
	case g.mode.Scored():
		g.say(answer, cmp.Or(s.Reason, "The run has ended")+". You have "+result)
	case s.Outcome == games.Lost:
		g.say("Lost. " + cmp.Or(answer, s.Reason))
	default:
		g.say("The run has ended.")
	}
	g.wait(g.awaitSave)
	if g.rival != nil {
		g.say(outcome.Duel(g.mode, g.attempt.Report().Duel, g.rival.Run))
	}
	g.say(g.whyUnranked(report.Verdict), g.standing(g.attempt.Report()), "Type start to play again, or back.")
	return true
}

// challenge says the command with which a friend can play the deal of the run that has just ended.
func (g *game) challenge() {
	switch {
	case g.o.Commands.Connect == "":
		g.say("A challenge needs an arcade that a friend can reach.")
	case g.attempt == nil || g.playing() || g.attempt.Report().Saving != runs.Saved || g.attempt.Report().Run.Status == persist.Abandoned:
		g.say("After a finished run that was saved, this word gives a line to send to a friend. To take up a challenge, add its run.")
	default:
		id := g.attempt.Report().Run.ID
		g.Runs.Offer(id)
		g.say("A friend can play the same deal against you with: " + g.o.Commands.WithTerminal("challenge "+id.String()))
	}
}

func (g *game) awaitSave() {
	for g.attempt.Report().Saving == runs.Pending && g.ctx.Err() == nil && g.attempt.Snapshot().Client == g.visitor.Client {
		select {
		case <-g.changed:
			g.announce()
		case <-g.ctx.Done():
		}
	}
}

func (g *game) standing(r *runs.Report) string {
	warning, detail := outcome.Saving(r)
	if warning != "" {
		return warning + ". " + detail
	}
	if r.Saving != runs.Saved {
		return detail
	}
	var text string
	if r.Best() && r.Before.ID != 0 {
		text = outcome.PersonalBest + " "
	}
	if r.Run.Status == persist.Ranked && g.attempt.FirstTry() {
		among, err := g.Answers.AmongThem(g.Clubs.Nearest(g.visitor.ID(), g.visitor.Settings().Club), g.visitor.ID(), g.mode, g.attempt.Day)
		g.complain(err)
		text += strings.Join(append(among, ""), ". ")
	} else if r.Run.Status == persist.Ranked {
		text += words.Rank(r.Mine.Rank, r.Total) + ". "
	}
	if g.attempt.FirstTry() {
		card, err := g.Season.Card(g.visitor.ID(), g.attempt.Day)
		g.complain(err)
		text += "It " + outcome.Earns(g.mode, r.Run) + ". " + card.SpareNote() + " "
	}
	return strings.Join(strings.Fields(text+detail), " ")
}
