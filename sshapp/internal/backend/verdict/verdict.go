// Package verdict defines the reasons for which a run is not ranked, and the words in which they are shown and stored.
package verdict

import (
	"fmt"

	"github.com/arcade/arcade/persist"
)

// Verdict is a set of the things that keep a run from being ranked.
type Verdict uint16

// Ranked is the empty verdict: nothing keeps the run from being ranked.
const Ranked Verdict = 0

// These are the parts of a verdict. If a run has several, the first in this list is the reason that is stored.
const (
	Broken        Verdict = 1 << iota // its game panicked
	TooLong                           // it reached the limit of moves
	Lost                              // it was lost, in a mode where only a win ranks
	Abandoned                         // it was given up
	Unsaved                           // its address is past the daily limit on stored bytes
	Race                              // it was played in a race
	Repeat                            // it was played against the ghost of the same player
	Ghost                             // it was played against the ghost of another player
	Practice                          // it was not the first try at a daily
	PastDay                           // it was played on the deal of a day that has closed
	Helped                            // the coach gave a tip
	TooManyPauses                     // it exceeded Rules.MaxPauses
	TooFast                           // it exceeded Rules.MaxPace
	AllAtOnce                         // its moves arrived in bursts, as if pasted
)

// Unfair is the set of parts that keep a run from winning a challenge, whether the run set the challenge or answers it.
const Unfair = Helped | TooManyPauses | TooFast | AllAtOnce

// Has reports whether the verdict includes any of the given parts.
func (v Verdict) Has(parts Verdict) bool { return v&parts != 0 }

// Status returns the stored status of a finished run with this verdict.
func (v Verdict) Status() persist.Status {
	switch {
	case v == Ranked:
		return persist.Ranked
	case v.Has(Broken | Abandoned):
		return persist.Abandoned
	default:
		return persist.Unranked
	}
}

// Rules are the limits of a ranked run.
type Rules struct {
	MaxMoves    int
	MaxPace     int // strokes a second
	MaxTogether int // the percentage of strokes that may lie in long bursts; 0 is no limit
	MaxPauses   int
}

// Reasons returns a phrase for each part of a verdict, except Abandoned. Most of the phrases are also stored and exported, so change them
// with care.
func (r Rules) Reasons(v Verdict) (reasons []string) {
	for part := Broken; part <= v && part <= AllAtOnce; part <<= 1 {
		if v.Has(part) && part != Abandoned {
			reasons = append(reasons, r.reason(part))
		}
	}
	return reasons
}

func (r Rules) reason(part Verdict) string {
	switch part {
	case Broken:
		return "the game failed"
	case TooLong:
		return fmt.Sprintf("it reached the limit of %d moves", r.MaxMoves)
	case Lost:
		return "lost"
	case Unsaved:
		return "it will not be saved"
	case Race:
		return "a race"
	case Repeat:
		return "practice: the same deal again"
	case Ghost:
		return "a race against a ghost"
	case Practice:
		return "practice: not the day's first attempt"
	case PastDay:
		return "practice: an earlier day's deal"
	case Helped:
		return "the coach helped"
	case TooManyPauses:
		return fmt.Sprintf("more than %d pauses", r.MaxPauses)
	case TooFast:
		return fmt.Sprintf("faster than %d strokes a second", r.MaxPace)
	default:
		return "most moves arrived all at once"
	}
}

// Stored returns the one reason that the store keeps. A run that was simply given up has none.
// Reasons that are read back later come from the store's format, and not from the words that people are shown.
func (r Rules) Stored(v Verdict) string {
	if v == Ranked || v.Has(Abandoned) {
		return ""
	}
	switch first := v & -v; first { // The lowest bit is the first part.
	case TooLong:
		return persist.MoveLimit(r.MaxMoves)
	case Lost:
		return persist.Lost
	case Practice:
		return persist.Practice
	default:
		return r.reason(first)
	}
}

// EndOf returns Lost, TooLong or Abandoned if a stored run ended in that way, and otherwise 0.
func EndOf(run persist.Run) Verdict {
	switch {
	case run.Status == persist.Abandoned:
		return Abandoned
	case run.WasLost():
		return Lost
	case run.ReachedMoveLimit():
		return TooLong
	default:
		return 0
	}
}
