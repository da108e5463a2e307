// Package timing reads from a record how its moves were made: by a hand, or
// as no hand would.
package timing

import (
	"maps"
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

// Even reports whether the moves of a run without a timer are spaced more evenly than a
// practised hand's, whose gaps vary by an eighth or more. It goes by the median, so a wait
// hides nothing. A short run can be even by chance, so it must be more so.
func Even(record games.Record) bool {
	gaps := spans(record, 1)
	if len(gaps) < 6 {
		return false
	}
	median := gaps[len(gaps)/2]
	if len(gaps) < 20 {
		return median > 0 && fit(gaps, 0.08*median, 0)
	}
	// OpenSSH sends keys every 20 ms. That spreads a steady gap over two values, but unlike a hand's unevenness it does not add up.
	const grid = 22
	onGrid := fit(gaps, grid, len(gaps)/40) && fit(spans(record, 8), grid, len(gaps)/10)
	steady := fit(gaps, 0.12*median, len(gaps)/6) && scatter(gaps, median) <= max(1.5, 0.03*median)
	return median > 0 && (steady || median > 3*grid && onGrid)
}

// spans returns the milliseconds from each event to the nth after it, sorted.
func spans(record games.Record, n int) (ms []float64) {
	for i := n; i < len(record.Events); i++ {
		ms = append(ms, float64(record.Events[i].At-record.Events[i-n].At))
	}
	slices.Sort(ms)
	return ms
}

// scatter returns how far values lie from their median on average, leaving out the furthest sixth.
func scatter(values []float64, median float64) (mean float64) {
	var distances []float64
	for _, v := range values {
		distances = append(distances, math.Abs(v-median))
	}
	slices.Sort(distances)
	distances = distances[:len(distances)-len(distances)/6]
	for _, d := range distances {
		mean += d / float64(len(distances))
	}
	return mean
}

// fit reports whether all but so many of some sorted values lie in a band of a width.
func fit(sorted []float64, width float64, strays int) bool {
	for low := range strays + 1 {
		if sorted[low+len(sorted)-1-strays]-sorted[low] <= max(4, width) {
			return true
		}
	}
	return false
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
