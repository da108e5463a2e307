// Package timing reads from a record how its moves were made: by a hand, or
// as no hand would.
package timing

import (
	"math"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
)

// togetherWithin is less than any finger or hand needs between two strokes.
const togetherWithin = 5 * time.Millisecond

// Stroke is one motion of the hand, from its first move to its last.
type Stroke struct{ From, To time.Duration }

// Strokes returns those of a run without a timer.
func Strokes(game *games.Game, record games.Record) (strokes []Stroke) {
	var previous games.Event
	for _, e := range record.Events {
		if e.Move.IsMark() {
			continue
		}
		at := time.Duration(e.At) * time.Millisecond
		if game.SlidesInLine && len(strokes) > 0 && e.Move == previous.Move {
			strokes[len(strokes)-1].To = at
		} else {
			strokes = append(strokes, Stroke{at, at})
		}
		previous = e
	}
	return strokes
}

// Together counts the strokes that arrived with the one before.
func Together(strokes []Stroke) (n int) {
	for i := 1; i < len(strokes); i++ {
		if strokes[i].From-strokes[i-1].To < togetherWithin {
			n++
		}
	}
	return n
}

// Even reports whether the moves of a run without a timer are spaced more evenly
// than a person's, whose gaps vary by a fifth or more. It goes by the median, so
// a wait hides nothing. A short run can be even by chance, so it must be more so.
func Even(record games.Record) bool {
	var gaps []float64
	for i := 1; i < len(record.Events); i++ {
		gaps = append(gaps, float64(record.Events[i].At-record.Events[i-1].At))
	}
	if len(gaps) < 6 {
		return false
	}
	slices.Sort(gaps)
	median, tolerance, strays := gaps[len(gaps)/2], 0.15, len(gaps)/6
	if len(gaps) < 20 {
		tolerance, strays = 0.07, 0
	}
	others := slices.DeleteFunc(gaps, func(gap float64) bool { return math.Abs(gap-median) <= max(2, tolerance*median) })
	return median > 0 && len(others) <= strays
}

// Loop returns how many moves in a row of a run on a timer repeat an earlier
// round, step for step, if that is at least two more rounds and 40 moves.
func Loop(record games.Record) (moves int) {
	const shortest, longest, least = 4, 256, 40
	events := record.Events
	for period := shortest; period <= longest; period++ {
		repeated := 0
		for i := period + 1; i < len(events); i++ {
			now, then := events[i], events[i-period]
			if now.Move != then.Move || now.At-events[i-1].At != then.At-events[i-period-1].At {
				repeated = 0
				continue
			}
			repeated++
			if repeated >= max(least, 2*period) {
				moves = max(moves, repeated)
			}
		}
	}
	return moves
}
