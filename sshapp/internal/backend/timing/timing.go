// Package timing reads from a record how its moves were made: by a hand, or
// as no hand would.
package timing

import (
	"maps"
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
	for _, e := range game.OwnEvents(record) {
		if !game.IsCounted(e.Move) {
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

// Burst is some strokes that arrived together.
type Burst struct {
	Strokes int
	After   time.Duration // the one before
}

// Bursts groups strokes. One that arrived alone is a burst of one.
func Bursts(strokes []Stroke) (bursts []Burst) {
	var previous time.Duration
	for i, s := range strokes {
		if gap := s.From - previous; i == 0 || gap >= togetherWithin {
			bursts = append(bursts, Burst{After: gap})
		}
		bursts[len(bursts)-1].Strokes++
		previous = s.To
	}
	return bursts
}

// LongestBatch is the most strokes that a mobile line is taken to deliver at once.
const LongestBatch = 15

// Pasted reports whether most strokes arrived with the one before, and not as a line that
// delivers a hand's keys in batches would bring them: those vary, and fit the time between them.
func Pasted(strokes []Stroke) bool {
	const quickestHand = 40 * time.Millisecond
	bursts, sizes, overfull := Bursts(strokes), map[int]int{}, 0
	if 2*len(bursts) >= len(strokes) {
		return false
	}
	for _, b := range bursts {
		sizes[b.Strokes]++
		if b.Strokes > LongestBatch || time.Duration(b.Strokes-1)*quickestHand > b.After {
			overfull += b.Strokes
		}
	}
	odd := len(bursts) - slices.Max(slices.Collect(maps.Values(sizes)))
	return 4*overfull > len(strokes) || odd <= 1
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
