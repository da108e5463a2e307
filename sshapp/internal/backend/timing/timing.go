// Package timing analyses when the moves of a record were made. It finds a run's splits and pauses, and the signs that a program, and
// not a person, made the moves.
package timing

import (
	"maps"
	"slices"
	"time"

	"github.com/arcade/arcade/games"
)

// Strokes that are less than togetherWithin apart arrived together. No hand makes two strokes that quickly.
const togetherWithin = 5 * time.Millisecond

// Stroke is one motion of the hand, from its first move to its last.
type Stroke struct{ From, To time.Duration }

// Strokes returns the strokes of a run without a timer. The game's opening, marks and notes are not strokes.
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

// Burst is a group of strokes that arrived together.
type Burst struct {
	Strokes int
	After   time.Duration // the time since the previous burst, or since the start of the run
}

// Bursts groups strokes into bursts. A stroke that arrived alone is a burst of its own.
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

// TypedAsLines reports whether a person could have typed each burst as one line of play by text, since the previous burst.
func TypedAsLines(bursts []Burst) bool {
	const quickestWord = 200 * time.Millisecond
	return !slices.ContainsFunc(bursts, func(b Burst) bool {
		return b.Strokes > games.MovesInALine || b.Strokes > 1 && time.Duration(b.Strokes)*quickestWord > b.After
	})
}

// LongestBatch is the most strokes that a mobile connection is assumed to hold back and deliver at once.
const LongestBatch = 15

// Pasted reports whether most strokes arrived in bursts that a slow connection cannot explain. When a connection delivers a person's
// keys in batches, the batches vary in size, and each is small enough to have been typed since the previous batch.
func Pasted(strokes []Stroke) bool {
	const quickestHand = 40 * time.Millisecond
	bursts, sizes, overfull := Bursts(strokes), map[int]int{}, 0
	if 2*len(bursts) >= len(strokes) || TypedAsLines(bursts) {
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

// Loop looks for a cycle of moves that a run on a timer repeats with exactly the same timing. It returns how many moves in a row
// repeat the cycle, or 0 unless they are at least 40 moves and two whole repeats.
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
