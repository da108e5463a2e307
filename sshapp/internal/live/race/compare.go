package race

import (
	"cmp"

	"github.com/arcade/arcade/games"
)

// Finished reports whether a run achieved a result: a win, or a score above zero in a mode that ranks by score.
func Finished(mode *games.Mode, r games.Result) bool {
	return r.Outcome == games.Won || mode.Scored() && r.Score > 0
}

// Beats reports whether the result mine beats the result theirs on the same deal, in a race or against a ghost. A tie is no win.
func Beats(mode *games.Mode, mine, theirs games.Result) bool {
	return Finished(mode, mine) && Compare(mode, mine, theirs) < 0
}

// Compare orders two runs of the same deal, the leader first. Either run may still be in progress.
func Compare(mode *games.Mode, a, b games.Result) int {
	byTime, byMoves := cmp.Compare(a.Time, b.Time), a.Moves-b.Moves
	aWon, bWon := a.Outcome == games.Won, b.Outcome == games.Won
	switch {
	case mode.Scored() && (a.Outcome == games.Playing || b.Outcome == games.Playing):
		return b.Score - a.Score
	case mode.Scored():
		return cmp.Or(b.Score-a.Score, byTime)
	case aWon && bWon && mode.Tables[0] == games.ByMoves:
		return cmp.Or(byMoves, byTime)
	case aWon && bWon:
		return cmp.Or(byTime, byMoves)
	case aWon:
		return -1
	case bWon:
		return 1
	default:
		return b.Done - a.Done
	}
}
