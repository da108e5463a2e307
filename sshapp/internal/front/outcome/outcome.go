// Package outcome puts into words what has become of a run that has just been played: whether it is ranked and saved,
// and what it has earned. The screens show these phrases as lines, and the text mode joins them into sentences.
//
// The words for a run's own figures are in package results, which the back end and the commands use too.
package outcome

import (
	"strings"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend/results"
	"github.com/arcade/arcade/sshapp/internal/backend/runs"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/backend/verdict"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

// These phrases need no figures.
const (
	NotRanked    = "Not ranked"
	PersonalBest = "Personal best!"
	OverLimit    = "Your address has played all that can be saved today."
)

// WhyUnranked lists the reasons why a run is not ranked. It returns "" for a ranked run.
func WhyUnranked(rules verdict.Rules, v verdict.Verdict) string {
	return strings.Join(rules.Reasons(v), "; ")
}

// SelfEvident reports whether the way in which a run ended already tells the player that the run is not ranked.
func SelfEvident(v verdict.Verdict) bool { return v.Has(verdict.Lost | verdict.Abandoned) }

// Saving says whether a run has reached the store. The warning is "" unless something has gone wrong.
func Saving(r *runs.Report) (warning, detail string) {
	switch r.Saving {
	case runs.NotKept:
		return "", "Guests' results are not kept."
	case runs.Pending:
		return "", "Saving…"
	case runs.Failing:
		return "Not saved yet", "The server keeps trying."
	case runs.Lost:
		return "Not saved", "The server cannot write, and has given this result up."
	case runs.OverLimit:
		return "Not saved", OverLimit
	default:
		return "", "Saved as run " + r.Run.ID.String()
	}
}

// Earns says what the first try at a daily adds to the player's season. The phrase begins with a small letter.
func Earns(mode *games.Mode, run persist.Run) string {
	return "earns " + words.Count(season.Points(mode, run), "season points")
}

// Duel says who won a race against the ghost of another run.
func Duel(mode *games.Mode, duel runs.Duel, ghost persist.Run) string {
	switch {
	case duel.Won:
		return "You beat the ghost: " + results.Text(mode, ghost)
	case duel.Lost:
		return "The ghost wins: " + results.Text(mode, ghost)
	case duel.Spoilt != "":
		return "No win: " + duel.Spoilt
	default:
		return "Neither you nor the ghost wins"
	}
}
